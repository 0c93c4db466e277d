// SPDX-License-Identifier: GPL-2.0-only
/* The objects that firmware owns. The driver numbers them, and maps ICM for their contexts. */
#include <stdlib.h>

#include "command.h"

/* @base and @log_count are places in INIT_HCA's mailbox; @base has 5 bits of no address. */
static const struct {
	const char *name;
	unsigned int context_size;
	unsigned int base;
	unsigned int log_count;
} tables[MLX4_TABLES] = {
	[MLX4_QP] = { "QP", 256, 0x30, 0x37 },
	[MLX4_SRQ] = { "SRQ", 128, 0x48, 0x4f },
	[MLX4_CQ] = { "CQ", 128, 0x50, 0x57 },
	[MLX4_EQ] = { "EQ", 128, 0x80, 0x87 },
	[MLX4_MPT] = { "MPT", 64, 0xf0, 0xfb },
};

#define LOG_COUNT_MASK	0x1f

unsigned int mlx4_context_size(enum mlx4_table table)
{
	return tables[table].context_size;
}

static struct mlx4_object **link_to(struct mlx4_card *card, enum mlx4_table table, u32 number)
{
	struct mlx4_object **link = &card->hca.objects[number % MLX4_BUCKETS];

	while (*link && ((*link)->table != table || (*link)->number != number))
		link = &(*link)->next;
	return link;
}

struct mlx4_object *mlx4_find(struct mlx4_card *card, enum mlx4_table table, u32 number)
{
	return *link_to(card, table, number);
}

void mlx4_destroy(struct mlx4_card *card, struct mlx4_object *object)
{
	for (unsigned int type = 0; type < MLX4_EVENT_TYPES; type++)
		if (card->hca.eq_of_event[type] == object)
			card->hca.eq_of_event[type] = NULL;
	*link_to(card, object->table, object->number) = object->next;
	free(object);
}

void mlx4_destroy_all(struct mlx4_card *card)
{
	for (unsigned int i = 0; i < MLX4_BUCKETS; i++) {
		struct mlx4_object *object = card->hca.objects[i], *next;

		for (; object; object = next) {
			next = object->next;
			mlx4_destroy(card, object);
		}
	}
}

int mlx4_create(struct mlx4_cmd *cmd, enum mlx4_table table, struct mlx4_object **object)
{
	u32 number = cmd->in_modifier & MLX4_COUNTER_MASK;
	struct mlx4_object **link = link_to(cmd->card, table, number);
	const u8 *init = cmd->card->hca.init;
	u64 base = cx_load(init + tables[table].base, 8) & ~(u64)LOG_COUNT_MASK, host;
	const char *name = tables[table].name;

	if (number >> (init[tables[table].log_count] & LOG_COUNT_MASK))
		return mlx4_refuse(cmd, MLX4_BAD_INDEX, "%s %#x is beyond its table", name, number);
	if (*link)
		return mlx4_refuse(cmd, MLX4_BAD_RES_STATE, "%s %#x exists", name, number);
	if (!mlx4_icm_to_host(cmd->card, base + (u64)number * tables[table].context_size, &host))
		return mlx4_refuse(cmd, MLX4_ICM_ERROR, "%s %#x has no ICM", name, number);

	*link = calloc(1, sizeof(**link));
	if (!*link)
		return mlx4_refuse(cmd, MLX4_EXCEED_LIMIT, "out of memory");
	(*link)->table = table;
	(*link)->number = number;
	*object = *link;
	return MLX4_OK;
}

/* An EQ or a CQ */
int mlx4_create_queue(struct mlx4_cmd *cmd, enum mlx4_table table, struct mlx4_ring ring,
		      struct mlx4_object **object)
{
	int status = mlx4_create(cmd, table, object);

	if (status)
		return status;
	if (!mlx4_ring_claim(cmd->card, &ring)) {
		mlx4_destroy(cmd->card, *object);
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "no MTT entries at %#llx", ring.mtt);
	}
	(*object)->ring = ring;
	return MLX4_OK;
}

int mlx4_resolve(struct mlx4_cmd *cmd, enum mlx4_table table, struct mlx4_object **object)
{
	u32 number = cmd->in_modifier & MLX4_COUNTER_MASK;

	*object = mlx4_find(cmd->card, table, number);
	if (*object)
		return MLX4_OK;
	mlx4_refuse(cmd, MLX4_BAD_RES_STATE, "there is no %s %#x", tables[table].name, number);
	return MLX4_BAD_RES_STATE;
}

int mlx4_release(struct mlx4_cmd *cmd, enum mlx4_table table)
{
	struct mlx4_object *object;
	int status = mlx4_resolve(cmd, table, &object);

	if (!status)
		mlx4_destroy(cmd->card, object);
	return status;
}
