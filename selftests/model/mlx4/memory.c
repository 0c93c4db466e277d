// SPDX-License-Identifier: GPL-2.0-only
/* Memory regions and shared receive queues. Nothing is received, so they only have to exist. */
#include "command.h"

static int sw2hw_mpt(struct mlx4_cmd *cmd)
{
	struct mlx4_object *mpt;

	return mlx4_create(cmd, MLX4_MPT, &mpt);
}

static int hw2sw_mpt(struct mlx4_cmd *cmd)
{
	return mlx4_release(cmd, MLX4_MPT);
}

static int sw2hw_srq(struct mlx4_cmd *cmd)
{
	struct mlx4_object *srq;

	return mlx4_create(cmd, MLX4_SRQ, &srq);
}

static int hw2sw_srq(struct mlx4_cmd *cmd)
{
	return mlx4_release(cmd, MLX4_SRQ);
}

const struct mlx4_command mlx4_memory_commands[] = {
	{ "SW2HW_MPT", 0xd, MLX4_OPEN, sw2hw_mpt, .in_size = 0x40 },
	{ "HW2SW_MPT", 0xf, MLX4_OPEN, hw2sw_mpt, .op_modifiers = MLX4_WITHOUT_OUTBOX },
	{ "SYNC_TPT", 0x2f, .phase = MLX4_OPEN },
	{ "SW2HW_SRQ", 0x35, MLX4_OPEN, sw2hw_srq, .in_size = 0x40 },
	{ "HW2SW_SRQ", 0x36, MLX4_OPEN, hw2sw_srq, .op_modifiers = MLX4_WITHOUT_OUTBOX },
	{ 0 }
};
