// SPDX-License-Identifier: GPL-2.0-only
/* QUERY_DEV_CAP */
#include "command.h"

enum {
	MTU_WIDTH = 0x36, VLS_PORTS = 0x37, LOG_GIDS = 0x3b, LOG_PKEYS = 0x3f, FLAGS = 0x40,
	QP_SIZE = 0x82, EQ_SIZE = 0x88, CQ_SIZE = 0x8a, SRQ_SIZE = 0x8c, MPT_SIZE = 0x92,
	MEMORY_FLAGS = 0x94,
};

/* RC, UC, UD, SRQ, and the P_Key and Q_Key violation counters */
#define BASIC_FLAGS		0x347
#define FLAG_ROCE		cx_bit(30)
#define FLAG_UDP_RSS		cx_bit(40)
#define MEMORY_FLAG_PORT_REMAP	cx_bit(24)

/* Counts are logarithms, unless their name says otherwise. */
static const struct {
	u8 offset;
	u8 bytes;
	u64 value;
} fixed[] = {
	{ 0x10, 1, 14 },		/* WQEs of an SRQ */
	{ 0x11, 1, 14 },		/* WQEs of a QP */
	{ 0x12, 1, 6 },			/* reserved QPs */
	{ 0x13, 1, 24 },		/* QPs */
	{ 0x14, 1, 6 << 4 },		/* reserved SRQs */
	{ 0x15, 1, 23 },		/* SRQs */
	{ 0x19, 1, MLX4_LOG_CQES },
	{ 0x1a, 1, 7 },			/* reserved CQs */
	{ 0x1b, 1, 24 },		/* CQs */
	{ 0x1d, 1, 24 },		/* MPTs */
	{ 0x1e, 1, 2 },			/* reserved EQs */
	{ 0x1f, 1, 4 },			/* EQs */
	{ 0x20, 1, 4 << 4 },		/* reserved MTTs */
	{ 0x22, 1, 8 },			/* reserved MPTs */
	{ 0x29, 1, 7 },			/* RDMA reads in flight, as requester */
	{ 0x2b, 1, 7 },			/* and as responder */
	{ 0x2e, 1, 0x30 | 7 },		/* both RSS hashes, and RSS table entries */
	{ 0x35, 1, 15 },		/* ACK delay */
	{ 0x38, 1, 30 },		/* bytes of a message */
	{ 0x3e, 1, 0x80 },		/* time stamps */
	{ 0x48, 1, 1 << 4 },		/* number of reserved UARs */
	{ 0x49, 1, MLX4_LOG_UAR_MIB },
	{ 0x4b, 1, MLX4_PAGE_SHIFT },
	{ 0x51, 1, 62 },		/* number of send SGEs */
	{ 0x52, 2, 1008 },		/* number of bytes in a send WQE */
	{ 0x55, 1, 32 },		/* number of receive SGEs */
	{ 0x56, 2, 512 },		/* number of bytes in a receive WQE */
	{ 0x64, 1, 4 << 4 },		/* number of reserved PDs */
	{ 0x65, 1, 23 },		/* PDs */
	{ 0x80, 2, 32 },		/* number of bytes in ICM for: an RDMA read */
	{ 0x84, 2, 128 },		/* an auxiliary QP context */
	{ 0x86, 2, 64 },		/* an alternate path */
	{ 0x8e, 2, 64 },		/* a control MPT */
	{ 0x90, 2, MLX4_MTT_SIZE },
	{ 0xa0, 8, MLX4_ICM_SIZE },
	{ 0xc1, 1, 0x80 },		/* users may map the clock */
};

static int query_dev_cap(struct mlx4_cmd *cmd)
{
	const struct mlx4_card *card = cmd->card;
	u64 flags = BASIC_FLAGS;
	u8 *out = cmd->out;

	for (size_t i = 0; i < CX_COUNT(fixed); i++)
		cx_store(out + fixed[i].offset, fixed[i].bytes, fixed[i].value);
	cx_store(out + QP_SIZE, 2, mlx4_context_size(MLX4_QP));
	cx_store(out + EQ_SIZE, 2, mlx4_context_size(MLX4_EQ));
	cx_store(out + CQ_SIZE, 2, mlx4_context_size(MLX4_CQ));
	cx_store(out + SRQ_SIZE, 2, mlx4_context_size(MLX4_SRQ));
	cx_store(out + MPT_SIZE, 2, mlx4_context_size(MLX4_MPT));

	if (!card->infiniband) {
		flags |= FLAG_ROCE | FLAG_UDP_RSS;
		cx_store(out + MEMORY_FLAGS, 4, MEMORY_FLAG_PORT_REMAP);
	}
	cx_store(out + FLAGS, 8, flags);

	out[VLS_PORTS] = (u8)card->firmware.ports;
	if (mlx4_old_port_commands(card)) {
		out[MTU_WIDTH] = MLX4_MTU_CODE << 4 | MLX4_WIDTHS;
		out[VLS_PORTS] |= MLX4_VLS << 4;
		out[LOG_GIDS] = MLX4_LOG_GIDS;
		out[LOG_PKEYS] = MLX4_LOG_PKEYS;
	}
	return MLX4_OK;
}

const struct mlx4_command mlx4_cap_commands[] = {
	{ "QUERY_DEV_CAP", 0x3, MLX4_RUNNING, query_dev_cap, .out_size = 0x100 },
	{ 0 }
};
