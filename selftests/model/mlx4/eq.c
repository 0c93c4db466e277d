// SPDX-License-Identifier: GPL-2.0-only
/* Event queues. */
#include "command.h"

enum { EQC_LOG_SIZE = 0x0c, EQC_VECTOR = 0x17, EQC_PAGES = 0x18, EQC_SIZE = 0x40 };

#define MAX_LOG_SIZE	22
#define DOORBELL_ARM	0x80000000U
#define MAP_EQ_UNMAP	0x80000000U

static u32 pending(const struct mlx4_object *eq)
{
	return (eq->ring.produced - eq->eq.consumed) & MLX4_COUNTER_MASK;
}

static void fire(struct mlx4_card *card, struct mlx4_object *eq)
{
	if (!eq->armed || !pending(eq))
		return;
	eq->armed = false;
	card->host->interrupt(card->pci, eq->eq.vector);
}

void mlx4_eq_post(struct mlx4_card *card, struct mlx4_object *eq, u8 *eqe)
{
	if (pending(eq) >= eq->ring.entries) {
		mlx4_report(card, "EQ %#x overflows", eq->number);
		return;
	}
	mlx4_ring_post(card, &eq->ring, eqe);
	fire(card, eq);
}

/* An event that no EQ is mapped to is lost. */
void mlx4_raise(struct mlx4_card *card, u8 *eqe)
{
	struct mlx4_object *eq = card->hca.eq_of_event[eqe[MLX4_EQE_TYPE]];

	if (eq)
		mlx4_eq_post(card, eq, eqe);
}

void mlx4_eq_doorbell(struct mlx4_card *card, u32 eqn, u32 value)
{
	struct mlx4_object *eq = mlx4_find(card, MLX4_EQ, eqn);

	if (!eq) {
		mlx4_report(card, "doorbell: there is no EQ %#x", eqn);
		return;
	}
	eq->eq.consumed = value & MLX4_COUNTER_MASK;
	if (value & DOORBELL_ARM)
		eq->armed = true;
	fire(card, eq);
}

static int sw2hw_eq(struct mlx4_cmd *cmd)
{
	unsigned int log_size = cmd->in[EQC_LOG_SIZE], vector = cmd->in[EQC_VECTOR];
	struct mlx4_object *eq;
	struct mlx4_ring ring;
	int status;

	if (log_size > MAX_LOG_SIZE)
		return mlx4_refuse(cmd, MLX4_EXCEED_LIMIT, "2^%u entries", log_size);
	if (vector >= MLX4_VECTORS)
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "there is no vector %u", vector);

	ring = mlx4_ring_parse(cmd->in + EQC_PAGES, log_size);
	status = mlx4_create_queue(cmd, MLX4_EQ, ring, &eq);
	if (status)
		return status;
	eq->eq.vector = vector;
	eq->armed = true;
	return MLX4_OK;
}

static int hw2sw_eq(struct mlx4_cmd *cmd)
{
	return mlx4_release(cmd, MLX4_EQ);
}

static int map_eq(struct mlx4_cmd *cmd)
{
	bool unmap = cmd->in_modifier & MAP_EQ_UNMAP;
	struct mlx4_object *eq;
	int status = mlx4_resolve(cmd, MLX4_EQ, &eq);

	for (unsigned int type = 0; !status && type < MLX4_EVENT_TYPES; type++)
		if (cmd->in_param & cx_bit(type))
			cmd->card->hca.eq_of_event[type] = unmap ? NULL : eq;
	return status;
}

const struct mlx4_command mlx4_eq_commands[] = {
	{ "SW2HW_EQ", 0x13, MLX4_OPEN, sw2hw_eq, .in_size = EQC_SIZE },
	{ "HW2SW_EQ", 0x14, MLX4_OPEN, hw2sw_eq, .op_modifiers = MLX4_WITHOUT_OUTBOX },
	{ "MAP_EQ", 0x12, MLX4_OPEN, .run = map_eq },
	{ 0 }
};
