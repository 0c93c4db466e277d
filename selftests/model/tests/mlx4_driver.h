/* SPDX-License-Identifier: GPL-2.0-only */
/* Just enough of a driver for the mlx4 model. Its numbers are its own, not the model's. */
#ifndef CX_TESTS_MLX4_DRIVER_H
#define CX_TESTS_MLX4_DRIVER_H

#include "../mlx4/mlx4.h"
#include "harness.h"
#include "machine.h"

enum {
	CX3_QUERY_DEV_CAP = 0x3, CX3_QUERY_FW = 0x4, CX3_INIT_HCA = 0x7, CX3_CLOSE_HCA = 0x8,
	CX3_INIT_PORT = 0x9, CX3_QUERY_HCA = 0xb, CX3_SET_PORT = 0xc, CX3_SW2HW_MPT = 0xd,
	CX3_HW2SW_MPT = 0xf, CX3_MAP_EQ = 0x12, CX3_SW2HW_EQ = 0x13, CX3_SW2HW_CQ = 0x16,
	CX3_RST2INIT_QP = 0x19, CX3_INIT2RTR_QP = 0x1a, CX3_RTR2RTS_QP = 0x1b, CX3_NOP = 0x31,
	CX3_QUERY_PORT = 0x43, CX3_RUN_FW = 0xff6, CX3_MAP_ICM = 0xffa, CX3_UNMAP_ICM_AUX = 0xffb,
	CX3_MAP_ICM_AUX = 0xffc, CX3_SET_ICM_SIZE = 0xffd, CX3_MAP_FA = 0xfff,
};

/* Flags of an opcode */
#define CX3_MODIFIER(n)	((n) << 12)
#define CX3_EVENT	0x00400000

#define CX3_HCR		0x80680
#define CX3_TOKEN	0x1234
/* What cx3_run() returns while the command register is busy */
#define CX3_BUSY	0x100
/* Where the inbox of cx3_run() is */
#define CX3_INBOX	0x1000

/* cx3_open() makes one of each, with four entries and a page of its own. */
enum { CX3_EQ = 4, CX3_CQ = 5, CX3_QP = 6, CX3_ENTRIES = 4 };

extern struct cx3 {
	struct mlx4_card *card;
	u8 *in;
	u8 *out;
	u8 *eq;
	u8 *cq;
	u8 *sq;
} cx3;

void cx3_plug(u32 cmd_rev, bool infiniband);
void cx3_open(void);
/* Returns the status, and clears the inbox. */
u32 cx3_run(u32 opcode, u32 in_modifier, u64 in_param);
/* Returns the reply, or the message if @served is expected to be false. */
const char *cx3_control(unsigned int port, const char *text, bool served);

#endif
