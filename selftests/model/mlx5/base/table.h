/* SPDX-License-Identifier: GPL-2.0-only */
/* A feature is one file with tables of commands, registers and nicctl keys. */
#ifndef CX_MLX5_TABLE_H
#define CX_MLX5_TABLE_H

#include "state.h"

enum mlx5_status {
	STATUS_OK		= 0x00,
	STATUS_INTERNAL_ERROR	= 0x01,
	STATUS_BAD_OP		= 0x02,
	STATUS_BAD_PARAM	= 0x03,
	STATUS_BAD_SYS_STATE	= 0x04,
	STATUS_BAD_RESOURCE	= 0x05,
	STATUS_EXCEED_LIMIT	= 0x08,
	STATUS_BAD_RES_STATE	= 0x09,
	STATUS_BAD_INDEX	= 0x0a,
	STATUS_NO_RESOURCES	= 0x0f,
	STATUS_BAD_QP_STATE	= 0x10,
	STATUS_BAD_SIZE		= 0x40,
	STATUS_BAD_INPUT_LEN	= 0x50,
	STATUS_BAD_OUTPUT_LEN	= 0x51,
};

#define MLX5_MAX_REFS		4

/* One command being run. The buffers are at least as long as its layouts; @out starts zeroed. */
struct mlx5_cmd {
	struct mlx5_function *fn;
	const char *name;
	const u8 *in;
	u8 *out;
	size_t in_size;
	size_t out_size;
	unsigned int op_mod;
	struct mlx5_object *refs[MLX5_MAX_REFS];
	struct mlx5_object *created;
	bool declined;
	bool unanswered;	/* it takes effect, but times out */
};

/* A general capability without which something is refused */
struct mlx5_need {
	const char *name;
	unsigned int field;
};

#define NEEDS(cap)	.need = { #cap, IFC(cmd_hca_cap, cap) }

/* An input field that must name an object */
struct mlx5_ref {
	enum mlx5_object_type type;
	unsigned int field;
};

/* Where nearly every command has the id of its subject, in its input or its output */
#define OBJECT_ID	IFC(destroy_cq_in, cqn)

/* command.c does all that a row describes; @run, if there is one, does the rest. */
struct mlx5_command {
	const char *name;
	u16 opcode;
	size_t in_size;
	size_t out_size;
	int (*run)(struct mlx5_cmd *cmd);
	bool before_init;	/* allowed before INIT_HCA */
	struct mlx5_need need;
	struct mlx5_ref refs[MLX5_MAX_REFS];
	enum mlx5_object_type creates;
	bool destroys;		/* its first ref */
};

#define COMMAND(title, code, layout) \
	.name = #title, .opcode = (code), \
	.in_size = BYTES(layout##_in), .out_size = BYTES(layout##_out)
#define ON(type)	.refs = { { (type), OBJECT_ID } }
#define DESTROYS(type)	ON(type), .destroys = true

/*
 * A handler's buffers are the register itself. A write is followed by a read, whose
 * result is the output. Without @read the register is all zeroes.
 */
struct mlx5_register {
	const char *name;
	u16 id;
	size_t size;
	int (*read)(struct mlx5_cmd *cmd);
	int (*write)(struct mlx5_cmd *cmd);
	bool per_port;		/* has a local_port */
	struct mlx5_need need;
};

#define REGISTER(title, code, bytes) .name = #title, .id = (code), .size = (bytes)

struct mlx5_key {
	const char *name;
	bool (*serve)(struct mlx5_function *fn, struct cx_request *req);
	bool per_plane;
};

/* Each table ends with a row that has no name. */
struct mlx5_feature {
	const struct mlx5_command *commands;
	const struct mlx5_register *registers;
	const struct mlx5_key *keys;
};

#endif
