// SPDX-License-Identifier: GPL-2.0-only
/* Queue pairs. One in the reset state has no object. Datagrams are completed, and go nowhere. */
#include "command.h"

enum { STATE_INIT = 1, STATE_RTR, STATE_RTS, STATE_ERROR = 6 };
enum { SERVICE_UD = 3, SERVICE_RAW = 7 };

/* In the mailbox, where eight bytes come before the context */
enum {
	QPC_SERVICE = 0x09, QPC_RQ_SHAPE = 0x11, QPC_SQ_SHAPE = 0x12, QPC_SEND_CQN = 0x85,
	QPC_PAGES = 0xd0, QPC_SIZE = 0x100,
};

#define SHAPE_LOG_ENTRIES(shape)	((shape) >> 3 & 0xf)
#define SHAPE_STRIDE(shape)		(WQE_UNIT << ((shape) & 7))

enum { WQE_OWNER = 0, WQE_OPCODE = 3, WQE_UNITS = 7, WQE_FLAGS = 11, WQE_UNIT = 16 };
enum { CQE_QPN = 0x00, CQE_WQE_INDEX = 0x18, CQE_OPCODE = 0x1f };

#define WQE_OPCODE_MASK		0x1f
#define WQE_UNITS_MASK		0x3f
#define WQE_SIGNALED		0x0c
#define CQE_IS_SEND		0x40
#define TO_RESET_DIRECTLY	2

static int rst2init(struct mlx4_cmd *cmd)
{
	u8 rq = cmd->in[QPC_RQ_SHAPE], sq = cmd->in[QPC_SQ_SHAPE], service = cmd->in[QPC_SERVICE];
	u32 cqn = (u32)cx_load(cmd->in + QPC_SEND_CQN, 3);
	struct mlx4_object *qp;
	int status;

	if (!mlx4_find(cmd->card, MLX4_CQ, cqn))
		return mlx4_refuse(cmd, MLX4_BAD_RESOURCE, "there is no CQ %#x", cqn);
	status = mlx4_create(cmd, MLX4_QP, &qp);
	if (status)
		return status;

	qp->ring = mlx4_ring_parse(cmd->in + QPC_PAGES, SHAPE_LOG_ENTRIES(sq));
	qp->qp.state = STATE_INIT;
	qp->qp.datagrams = service == SERVICE_UD || service == SERVICE_RAW;
	qp->qp.send_cqn = cqn;
	qp->qp.stride = SHAPE_STRIDE(sq);
	/* The queue with the larger stride comes first. */
	if (SHAPE_STRIDE(rq) > SHAPE_STRIDE(sq))
		qp->qp.send_offset = SHAPE_STRIDE(rq) << SHAPE_LOG_ENTRIES(rq);
	return MLX4_OK;
}

static int move(struct mlx4_cmd *cmd, unsigned int from, unsigned int to)
{
	struct mlx4_object *qp;
	int status = mlx4_resolve(cmd, MLX4_QP, &qp);

	if (status)
		return status;
	if (qp->qp.state != from)
		return mlx4_refuse(cmd, MLX4_BAD_QP_STATE, "QP %#x is in state %u", qp->number,
				   qp->qp.state);
	qp->qp.state = to;
	return MLX4_OK;
}

static int init2init(struct mlx4_cmd *cmd)
{
	return move(cmd, STATE_INIT, STATE_INIT);
}

static int init2rtr(struct mlx4_cmd *cmd)
{
	return move(cmd, STATE_INIT, STATE_RTR);
}

static int rtr2rts(struct mlx4_cmd *cmd)
{
	return move(cmd, STATE_RTR, STATE_RTS);
}

static int rts2rts(struct mlx4_cmd *cmd)
{
	return move(cmd, STATE_RTS, STATE_RTS);
}

static int to_error(struct mlx4_cmd *cmd)
{
	struct mlx4_object *qp = mlx4_find(cmd->card, MLX4_QP, cmd->in_modifier);
	int status = qp ? MLX4_OK : mlx4_create(cmd, MLX4_QP, &qp);

	if (qp)
		qp->qp.state = STATE_ERROR;
	return status;
}

static int to_reset(struct mlx4_cmd *cmd)
{
	struct mlx4_object *qp = mlx4_find(cmd->card, MLX4_QP, cmd->in_modifier);

	if (qp)
		mlx4_destroy(cmd->card, qp);
	return MLX4_OK;
}

/* False if the driver has posted no more. */
static bool send_next(struct mlx4_card *card, struct mlx4_object *qp)
{
	struct mlx4_ring *sq = &qp->ring;
	u64 offset = qp->qp.send_offset + (u64)(sq->produced % sq->entries) * qp->qp.stride, host;
	u8 wqe[WQE_UNIT], cqe[MLX4_ENTRY_SIZE] = { 0 };
	u32 size;

	if (!mlx4_ring_address(card, sq, offset, &host)) {
		mlx4_report(card, "QP %#x has no MTT entries", qp->number);
		return false;
	}
	card->host->dma_read(card->pci, host, wqe, sizeof(wqe));
	if (wqe[WQE_OWNER] >> 7 != !!(sq->produced & sq->entries))
		return false;
	size = (wqe[WQE_UNITS] & WQE_UNITS_MASK) * WQE_UNIT;
	if (!size) {
		mlx4_report(card, "QP %#x has an empty WQE", qp->number);
		return false;
	}

	cx_store(cqe + CQE_QPN, 4, qp->number);
	cx_store(cqe + CQE_WQE_INDEX, 2, sq->produced);
	cqe[CQE_OPCODE] = CQE_IS_SEND | (wqe[WQE_OPCODE] & WQE_OPCODE_MASK);
	sq->produced += (size + qp->qp.stride - 1) / qp->qp.stride;
	if (wqe[WQE_FLAGS] & WQE_SIGNALED)
		mlx4_complete(card, qp->qp.send_cqn, cqe);
	return true;
}

void mlx4_send_doorbell(struct mlx4_card *card, u32 qpn)
{
	struct mlx4_object *qp = mlx4_find(card, MLX4_QP, qpn);

	if (!qp || qp->qp.state != STATE_RTS) {
		mlx4_report(card, "doorbell: QP %#x is not ready to send", qpn);
		return;
	}
	if (!qp->qp.datagrams) {
		mlx4_report(card, "doorbell: QP %#x is connected, and the model has no peer", qpn);
		return;
	}
	for (u32 sent = 0; sent < qp->ring.entries && send_next(card, qp); sent++)
		;
}

const struct mlx4_command mlx4_qp_commands[] = {
	{ "RST2INIT_QP", 0x19, MLX4_OPEN, rst2init, .in_size = QPC_SIZE },
	{ "INIT2INIT_QP", 0x2d, MLX4_OPEN, init2init, .in_size = QPC_SIZE },
	{ "INIT2RTR_QP", 0x1a, MLX4_OPEN, init2rtr, .in_size = QPC_SIZE },
	{ "RTR2RTS_QP", 0x1b, MLX4_OPEN, rtr2rts, .in_size = QPC_SIZE },
	{ "RTS2RTS_QP", 0x1c, MLX4_OPEN, rts2rts, .in_size = QPC_SIZE },
	{ "2ERR_QP", 0x1e, MLX4_OPEN, .run = to_error },
	{ "2RST_QP", 0x21, MLX4_OPEN, to_reset, .op_modifiers = 1 << TO_RESET_DIRECTLY },
	{ "CONF_SPECIAL_QP", 0x23, .phase = MLX4_OPEN },
	{ 0 }
};
