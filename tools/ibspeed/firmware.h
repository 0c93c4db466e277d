/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Commands to the firmware of an mlx5 function, through the debugfs files that
 * every kernel has. Only those that ask: lab.c has the others.
 */
#ifndef IBSPEED_FIRMWARE_H
#define IBSPEED_FIRMWARE_H

#include "sysfs.h"

#define MLX5_DEBUGFS		"/sys/kernel/debug/mlx5"

#define QUERY_HCA_CAP		0x100
#define QUERY_VPORT_STATE	0x750
#define ACCESS_REG		0x805
#define PTYS			0x5004
#define PAOS			0x5006
#define COMMAND_SIZE		16
#define CAPABILITY_SIZE		4096
#define PTYS_SIZE		64
#define PAOS_SIZE		16

enum { CAP_GENERAL = 0, CAP_ESWITCH = 9, CAP_GENERAL_2 = 0x20 };
enum { REGISTER_WRITE, REGISTER_READ };
enum { OWN_VPORT, ESWITCH_VPORT };
enum { PROTO_INFINIBAND = 1, PROTO_ETHERNET = 4 };
enum { PORT_UP = 1, PORT_DOWN = 2 };

/* The offset and width in bits, as in include/linux/mlx5/mlx5_ifc.h */
#define FIELD(offset, width)	((offset) << 8 | (width))

enum field {
	OPCODE = FIELD(0, 16),
	OP_MOD = FIELD(0x30, 16),
	OTHER_VPORT = FIELD(0x40, 1),
	VPORT_NUMBER = FIELD(0x50, 16),
	REGISTER_ID = FIELD(0x50, 16),
	MAX_TX_SPEED = FIELD(0x60, 16),
	VPORT_ADMIN_STATE = FIELD(0x78, 4),
	VPORT_STATE = FIELD(0x7c, 4),

	HCA_CAP_2 = FIELD(0x20, 1),
	ROCE_ACCL = FIELD(0x149, 1),
	ESWITCH_MANAGER = FIELD(0x1a7, 1),
	PORT_TYPE = FIELD(0x1b6, 2),
	LAG_MASTER = FIELD(0x27b, 1),
	NUM_LAG_PORTS = FIELD(0x27c, 4),
	DEVICE_FREQUENCY_KHZ = FIELD(0x4e0, 32),
	MULTIPLANE = FIELD(0xd8, 1),
	ESW_MAX_TX_SPEED = FIELD(0xb, 1),
	MERGED_ESWITCH = FIELD(0x1d, 1),

	LOCAL_PORT = FIELD(0x8, 8),
	AN_DISABLE_ADMIN = FIELD(0x1, 1),
	PROTO_MASK = FIELD(0x1d, 3),
	DATA_RATE_OPER = FIELD(0x30, 16),
	EXT_ETH_CAPABILITY = FIELD(0x40, 32),
	ETH_CAPABILITY = FIELD(0x60, 32),
	EXT_ETH_ADMIN = FIELD(0xa0, 32),
	ETH_ADMIN = FIELD(0xc0, 32),
	EXT_ETH_OPER = FIELD(0x100, 32),
	ETH_OPER = FIELD(0x120, 32),
	IB_WIDTH_OPER = FIELD(0x140, 16),
	IB_PROTO_OPER = FIELD(0x150, 16),
	ADMIN_STATUS = FIELD(0x14, 4),
	OPER_STATUS = FIELD(0x1c, 4),
	ADMIN_STATUS_ENABLE = FIELD(0x20, 1),
};

struct box {
	uint8_t bytes[COMMAND_SIZE + CAPABILITY_SIZE];
};

struct firmware {
	struct word address;
	/* Of the first command that failed. No more is sent after it, and all reads as 0. */
	int err;
};

uint32_t get(const struct box *box, enum field field);

/* In a box that has 0 there. */
void set(struct box *box, enum field field, uint32_t value);

struct box execute(struct firmware *fw, const struct box *in, size_t in_size, size_t out_size);
struct box query_capabilities(struct firmware *fw, unsigned int type);
struct box access_register(struct firmware *fw, unsigned int op_mod, unsigned int id,
			   struct box *data, size_t size);
struct box read_ptys(struct firmware *fw, bool ethernet);
struct box read_paos(struct firmware *fw);

/* Vport 0 is the function's own; the others are its VFs'. */
struct box vport_command(unsigned int opcode, unsigned int vport);

struct box query_vport(struct firmware *fw, unsigned int vport);
long vport_speed(struct firmware *fw, unsigned int vport);

#endif
