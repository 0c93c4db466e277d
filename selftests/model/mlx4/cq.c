// SPDX-License-Identifier: GPL-2.0-only
/* Completion queues. */
#include "command.h"

enum { CQC_LOG_SIZE = 0x0c, CQC_EQN = 0x17, CQC_PAGES = 0x18, CQC_SIZE = 0x40 };
enum { EQE_CQN = 0x04 };
enum { MODIFY_MODERATION = 1 };

static void notify(struct mlx4_card *card, struct mlx4_object *cq)
{
	struct mlx4_object *eq = mlx4_find(card, MLX4_EQ, cq->cq.eqn);
	u8 eqe[MLX4_ENTRY_SIZE] = { [MLX4_EQE_TYPE] = MLX4_EVENT_COMPLETION };

	cq->armed = false;
	cx_store(eqe + EQE_CQN, 4, cq->number);
	if (eq)
		mlx4_eq_post(card, eq, eqe);
	else
		mlx4_report(card, "CQ %#x has lost its EQ", cq->number);
}

void mlx4_complete(struct mlx4_card *card, u32 cqn, u8 *cqe)
{
	struct mlx4_object *cq = mlx4_find(card, MLX4_CQ, cqn);

	if (!cq) {
		mlx4_report(card, "completion: there is no CQ %#x", cqn);
		return;
	}
	mlx4_ring_post(card, &cq->ring, cqe);
	if (cq->armed)
		notify(card, cq);
}

/* mlx4_en may still be polling a CQ that it has taken back, so a stray doorbell is no fault. */
void mlx4_cq_doorbell(struct mlx4_card *card, u32 cqn, u32 consumed)
{
	struct mlx4_object *cq = mlx4_find(card, MLX4_CQ, cqn);

	if (!cq)
		return;
	cq->armed = true;
	if ((cq->ring.produced - consumed) & MLX4_COUNTER_MASK)
		notify(card, cq);
}

static int sw2hw_cq(struct mlx4_cmd *cmd)
{
	unsigned int log_size = cmd->in[CQC_LOG_SIZE], eqn = cmd->in[CQC_EQN];
	struct mlx4_object *cq;
	struct mlx4_ring ring;
	int status;

	if (log_size > MLX4_LOG_CQES)
		return mlx4_refuse(cmd, MLX4_EXCEED_LIMIT, "2^%u entries", log_size);
	if (!mlx4_find(cmd->card, MLX4_EQ, eqn))
		return mlx4_refuse(cmd, MLX4_BAD_RESOURCE, "there is no EQ %#x", eqn);

	ring = mlx4_ring_parse(cmd->in + CQC_PAGES, log_size);
	status = mlx4_create_queue(cmd, MLX4_CQ, ring, &cq);
	if (!status)
		cq->cq.eqn = eqn;
	return status;
}

static int hw2sw_cq(struct mlx4_cmd *cmd)
{
	return mlx4_release(cmd, MLX4_CQ);
}

static int modify_cq(struct mlx4_cmd *cmd)
{
	struct mlx4_object *cq;

	return mlx4_resolve(cmd, MLX4_CQ, &cq);
}

const struct mlx4_command mlx4_cq_commands[] = {
	{ "SW2HW_CQ", 0x16, MLX4_OPEN, sw2hw_cq, .in_size = CQC_SIZE },
	{ "HW2SW_CQ", 0x17, MLX4_OPEN, hw2sw_cq, .op_modifiers = MLX4_WITHOUT_OUTBOX },
	{ "MODIFY_CQ", 0x2c, MLX4_OPEN, modify_cq, 1 << MODIFY_MODERATION, .in_size = CQC_SIZE },
	{ 0 }
};
