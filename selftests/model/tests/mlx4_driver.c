// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "mlx4_driver.h"

#define GO		0x00800000
#define OUTBOX		0x2000
#define MTT		0x3000
#define QUEUES		0x4000
#define CONTEXTS	0x10000
#define LOG_16_PAGES	4
/* In ICM, after the contexts */
#define MTT_BASE	0x10000

struct cx3 cx3;

void cx3_plug(u32 cmd_rev, bool infiniband)
{
	struct mlx4_config config = { 2, infiniband, { 40000, 56000 }, 427000, cmd_rev, 0 };
	const char *error;

	cx3.card = mlx4_card_create(&config, &machine_host, &cx3, &error);
	EXPECT(cx3.card);
	cx3.in = machine.memory + CX3_INBOX;
	cx3.out = machine.memory + OUTBOX;
	cx3.eq = machine.memory + QUEUES;
	cx3.cq = cx3.eq + MACHINE_PAGE;
	cx3.sq = cx3.cq + MACHINE_PAGE;
}

u32 cx3_run(u32 opcode, u32 in_modifier, u64 in_param)
{
	u32 hcr[] = {
		in_param >> 32, (u32)in_param, in_modifier, 0, OUTBOX, CX3_TOKEN << 16, GO | opcode,
	};
	u32 control;

	for (size_t i = 0; i < CX_COUNT(hcr); i++)
		mlx4_bar_write(cx3.card, MLX4_CONTROL_BAR, CX3_HCR + 4 * i, hcr[i]);
	control = mlx4_bar_read(cx3.card, MLX4_CONTROL_BAR, CX3_HCR + 0x18);
	memset(cx3.in, 0, MACHINE_PAGE);
	return control & GO ? CX3_BUSY : control >> 24;
}

static void succeed(u32 opcode, u32 in_modifier, u64 in_param)
{
	EXPECT_EQ(cx3_run(opcode, in_modifier, in_param), 0);
}

static void map(u32 opcode, u64 icm, u64 host_and_log_pages)
{
	cx_store(cx3.in, 8, icm);
	cx_store(cx3.in + 8, 8, host_and_log_pages);
	succeed(opcode, 1, CX3_INBOX);
}

static void create_queues(void)
{
	for (size_t i = 0; i < 3; i++)
		cx_store(machine.memory + MTT + 8 * i, 8, (QUEUES + i * MACHINE_PAGE) | 1);

	cx3.in[0x0c] = 2;
	succeed(CX3_SW2HW_EQ, CX3_EQ, CX3_INBOX);
	succeed(CX3_MAP_EQ, CX3_EQ, UINT64_MAX);

	cx3.in[0x0c] = 2;
	cx3.in[0x17] = CX3_EQ;
	cx3.in[0x1f] = 8;
	succeed(CX3_SW2HW_CQ, CX3_CQ, CX3_INBOX);

	/* Raw Ethernet, with WQEs of 64 bytes */
	memset(cx3.sq, 0xff, MACHINE_PAGE);
	cx3.in[0x09] = 7;
	cx3.in[0x12] = 2 << 3 | 2;
	cx3.in[0x87] = CX3_CQ;
	cx3.in[0xd7] = 16;
	succeed(CX3_RST2INIT_QP, CX3_QP, CX3_INBOX);
	succeed(CX3_INIT2RTR_QP, CX3_QP, CX3_INBOX);
	succeed(CX3_RTR2RTS_QP, CX3_QP, CX3_INBOX);
}

/* Every table has 4096 entries and starts at 0, but only 64 KiB of it are mapped. */
void cx3_open(void)
{
	static const u8 log_counts[] = { 0x37, 0x4f, 0x57, 0x87, 0xfb };

	map(CX3_MAP_FA, 0, CONTEXTS | LOG_16_PAGES);
	succeed(CX3_RUN_FW, 0, 0);
	succeed(CX3_SET_ICM_SIZE, 0, cx_bit(32));
	map(CX3_MAP_ICM_AUX, 0, CONTEXTS | LOG_16_PAGES);
	map(CX3_MAP_ICM, 0, CONTEXTS | LOG_16_PAGES);
	map(CX3_MAP_ICM, MTT_BASE, MTT);

	cx3.in[0] = 2;
	for (size_t i = 0; i < CX_COUNT(log_counts); i++)
		cx3.in[log_counts[i]] = 12;
	cx_store(cx3.in + 0x100, 8, MTT_BASE);
	succeed(CX3_INIT_HCA, 0, CX3_INBOX);
	create_queues();
}

const char *cx3_control(unsigned int port, const char *text, bool served)
{
	static struct cx_request req;

	cx_request_init(&req, port, text);
	EXPECT_EQ(mlx4_control(cx3.card, &req), served);
	return req.reply;
}
