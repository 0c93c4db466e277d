/* SPDX-License-Identifier: GPL-2.0-only */
/* What a function's driver creates in firmware. Objects refer to each other by id only. */
#ifndef CX_MLX5_OBJECT_H
#define CX_MLX5_OBJECT_H

#include "../../core/bits.h"

#define MLX5_LOG_OBJECTS	14
#define MLX5_LOG_EQS		6
#define MLX5_LOG_MULTICASTS	10
#define MLX5_UAR_SIZE		4096
#define MLX5_FIRST_UAR		16

enum mlx5_object_type {
	OBJ_NONE,
	OBJ_UAR,
	OBJ_PD,
	OBJ_TRANSPORT_DOMAIN,
	OBJ_XRCD,
	OBJ_MKEY,
	OBJ_EQ,
	OBJ_CQ,
	OBJ_QP,
	OBJ_SQ,
	OBJ_RQ,
	OBJ_RMP,
	OBJ_XRC_SRQ,
	OBJ_TIS,
	OBJ_TIR,
	OBJ_RQT,
	OBJ_Q_COUNTER,
	OBJ_FLOW_TABLE,
	OBJ_FLOW_GROUP,
	OBJ_FLOW_COUNTER,
	OBJ_MODIFY_HEADER,
	OBJ_MATCH_DEFINER,
	OBJ_MULTICAST,
	OBJ_TYPES
};

/* A circular buffer in the guest's pages */
struct mlx5_ring {
	const u8 *pages;	/* their big-endian addresses */
	unsigned int log_page_size;
	u64 start;		/* from the beginning of the first page */
	unsigned int log_entries;
	unsigned int log_stride;
	u32 next;		/* the first entry that the card has not used; never wrapped */
};

struct mlx5_object {
	enum mlx5_object_type type;
	u32 id;
	u64 serial;		/* the order of creation */
	/* Both are freed with the object. The floor that creates it knows the type of @state. */
	u8 *memory;
	void *state;
	struct mlx5_ring ring;
	union {
		struct {
			unsigned int vector;
			u64 events;
		} eq;
		struct {	/* an SQ, an RQ, a shared RQ, or a QP's send side */
			unsigned int state;
			unsigned int service;
			u32 cqn;
			u32 pd;
			u32 user_index;
			u64 doorbell_record;
			u32 domain;	/* of transport, or of XRC */
			u16 head;	/* of a shared RQ's list */
			u16 limit;	/* a shared RQ raises an event when it has fewer WQEs */
		} wq;
		struct {	/* a TIR or a TIS */
			u32 domain;
			u32 target;
			bool direct;
			u8 loopback;
		} transport;
		struct {
			u32 size;
		} rqt;
		struct {
			u32 qpn;
			u8 gid[16];
		} multicast;
		struct {
			unsigned int type;
			u32 size;
			u32 rules;
			u32 miss;
		} table;
		struct {
			u32 table;
			u32 first;
			u32 last;
		} group;
	};
};

struct mlx5_objects {
	struct mlx5_object **slots[OBJ_TYPES];
	u32 next_slot[OBJ_TYPES];
	u64 created;
};

const char *mlx5_object_name(enum mlx5_object_type type);
struct mlx5_object *mlx5_object_create(struct mlx5_objects *all, enum mlx5_object_type type);
struct mlx5_object *mlx5_object_find(struct mlx5_objects *all, enum mlx5_object_type type, u32 id);
struct mlx5_object *mlx5_object_next(struct mlx5_objects *all, enum mlx5_object_type type,
				     const struct mlx5_object *previous);
void mlx5_object_destroy(struct mlx5_objects *all, struct mlx5_object *object);
void mlx5_objects_clear(struct mlx5_objects *all);

#endif
