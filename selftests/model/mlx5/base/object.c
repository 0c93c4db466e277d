// SPDX-License-Identifier: GPL-2.0-only
/* Allocates and finds objects by their ids. */
#include <stdlib.h>

#include "../mlx5.h"
#include "object.h"

#define MANY	((u32)1 << MLX5_LOG_OBJECTS)
#define UARS	(MLX5_AREA_SIZE / MLX5_UAR_SIZE - MLX5_FIRST_UAR)

/* No id is 0. QPs and SQs ring the same doorbell, so their ids must not meet. */
static const struct {
	const char *name;
	u32 first_id;
	u32 slots;
} types[OBJ_TYPES] = {
	[OBJ_UAR]		= { "UAR", MLX5_FIRST_UAR, UARS },
	[OBJ_PD]		= { "PD", 1, MANY },
	[OBJ_TRANSPORT_DOMAIN]	= { "transport domain", 1, MANY },
	[OBJ_XRCD]		= { "XRC domain", 1, MANY },
	[OBJ_MKEY]		= { "memory key", 0x10, MANY },
	[OBJ_EQ]		= { "EQ", 0x10, 1 << MLX5_LOG_EQS },
	[OBJ_CQ]		= { "CQ", 0x400, MANY },
	[OBJ_QP]		= { "QP", 0x100, MANY },
	[OBJ_SQ]		= { "SQ", 0x10000, MANY },
	[OBJ_RQ]		= { "RQ", 0x20000, MANY },
	[OBJ_RMP]		= { "RMP", 0x30000, MANY },
	[OBJ_XRC_SRQ]		= { "XRC SRQ", 0x40000, MANY },
	[OBJ_TIS]		= { "TIS", 1, MANY },
	[OBJ_TIR]		= { "TIR", 1, MANY },
	[OBJ_RQT]		= { "RQ table", 1, MANY },
	[OBJ_Q_COUNTER]		= { "Q counter", 1, UINT8_MAX },
	[OBJ_FLOW_TABLE]	= { "flow table", 1, MANY },
	[OBJ_FLOW_GROUP]	= { "flow group", 1, MANY },
	[OBJ_FLOW_COUNTER]	= { "flow counter", 1, MANY },
	[OBJ_MODIFY_HEADER]	= { "modify-header context", 1, MANY },
	[OBJ_MATCH_DEFINER]	= { "match definer", 1, MANY },
	[OBJ_MULTICAST]		= { "multicast attachment", 1, 1 << MLX5_LOG_MULTICASTS },
};

const char *mlx5_object_name(enum mlx5_object_type type)
{
	return types[type].name;
}

/* Ids go round, so that a stale one stays invalid for as long as possible. */
struct mlx5_object *mlx5_object_create(struct mlx5_objects *all, enum mlx5_object_type type)
{
	struct mlx5_object *object;

	if (!all->slots[type])
		all->slots[type] = calloc(types[type].slots, sizeof(struct mlx5_object *));
	if (!all->slots[type])
		return NULL;

	for (u32 tries = types[type].slots; tries; tries--) {
		u32 slot = all->next_slot[type]++ % types[type].slots;

		if (all->slots[type][slot])
			continue;
		object = calloc(1, sizeof(*object));
		if (!object)
			return NULL;
		object->type = type;
		object->id = types[type].first_id + slot;
		object->serial = all->created++;
		all->slots[type][slot] = object;
		return object;
	}
	return NULL;
}

struct mlx5_object *mlx5_object_find(struct mlx5_objects *all, enum mlx5_object_type type, u32 id)
{
	u32 slot = id - types[type].first_id;

	return all->slots[type] && slot < types[type].slots ? all->slots[type][slot] : NULL;
}

/* The object that follows @previous, or the first one if that is NULL. */
struct mlx5_object *mlx5_object_next(struct mlx5_objects *all, enum mlx5_object_type type,
				     const struct mlx5_object *previous)
{
	u32 slot = previous ? previous->id - types[type].first_id + 1 : 0;

	for (; all->slots[type] && slot < types[type].slots; slot++)
		if (all->slots[type][slot])
			return all->slots[type][slot];
	return NULL;
}

void mlx5_object_destroy(struct mlx5_objects *all, struct mlx5_object *object)
{
	all->slots[object->type][object->id - types[object->type].first_id] = NULL;
	free(object->memory);
	free(object->state);
	free(object);
}

void mlx5_objects_clear(struct mlx5_objects *all)
{
	for (unsigned int type = 0; type < OBJ_TYPES; type++) {
		for (u32 slot = 0; all->slots[type] && slot < types[type].slots; slot++)
			if (all->slots[type][slot])
				mlx5_object_destroy(all, all->slots[type][slot]);
		free(all->slots[type]);
		all->slots[type] = NULL;
		all->next_slot[type] = 0;
	}
}
