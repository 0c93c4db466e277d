// SPDX-License-Identifier: GPL-2.0-only
/* The port commands, which are where the two revisions of the command interface differ. */
#include "command.h"

#define MTU_BYTES(code)		(128U << (code))
#define ETH_MTU			9900
#define LOG_MACS		7
#define LOG_VLANS		7
#define TRAFFIC_CLASSES		8

enum {
	QUERY_TYPES = 0x00, QUERY_IB_MTU = 0x01, QUERY_ETH_MTU = 0x02, QUERY_SPEED = 0x05,
	QUERY_WIDTHS = 0x06, QUERY_GIDS_PKEYS = 0x07, QUERY_VLANS_MACS = 0x0a, QUERY_VLS = 0x0b,
	QUERY_MAC = 0x10,
};

enum { TYPE_IB = 0x01, TYPE_ETHERNET = 0x02, TYPE_SUGGEST_ETHERNET = 0x08, TYPE_LINK_UP = 0x80 };

/* Revision 2 */
enum { INIT_WIDTHS = 0x02, INIT_VLS = 0x03, INIT_MTU = 0x04, INIT_GIDS = 0x06, INIT_PKEYS = 0x0a };
enum { OLD_SET_FLAGS = 0x00, OLD_SET_RESET_QKEY = 0x40, OLD_SET_CAP_MASK = 0x08 };

/* Revision 3 */
enum { SET_FLAGS = 0x00, SET_CAP_MASK = 0x04 };
enum { SET_RESET_QKEY = 1 << 0, SET_VLS = 1 << 21, SET_MTU = 1 << 22 };

enum { SET_PORT_IB, SET_PORT_ETHERNET };

/* General, receive QPs, and the MAC, VLAN, priority and GID tables */
#define ETHERNET_SETTINGS	6

static int query_port(struct mlx4_cmd *cmd)
{
	const struct mlx4_port *port = cmd->port;
	u8 *out = cmd->out;

	if (mlx4_old_port_commands(cmd->card))
		return mlx4_refuse(cmd, MLX4_BAD_OP, "revision 2 has no such command");

	out[QUERY_TYPES] = cmd->card->infiniband ? TYPE_IB : TYPE_ETHERNET | TYPE_SUGGEST_ETHERNET;
	if (mlx4_link_up(port))
		out[QUERY_TYPES] |= TYPE_LINK_UP;
	out[QUERY_IB_MTU] = MLX4_MTU_CODE;
	cx_store(out + QUERY_ETH_MTU, 2, ETH_MTU);
	out[QUERY_SPEED] = (u8)port->speed_code;
	out[QUERY_WIDTHS] = MLX4_WIDTHS;
	out[QUERY_GIDS_PKEYS] = MLX4_LOG_GIDS << 4 | MLX4_LOG_PKEYS;
	out[QUERY_VLANS_MACS] = LOG_VLANS << 4 | LOG_MACS;
	out[QUERY_VLS] = TRAFFIC_CLASSES << 4 | MLX4_VLS;
	cx_store(out + QUERY_MAC, 8, mlx4_mac(cmd->card, port->number));
	return MLX4_OK;
}

static int set_limits(struct mlx4_cmd *cmd, u32 mtu_code, u32 vls)
{
	if (!mtu_code || mtu_code > MLX4_MTU_CODE)
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "no such MTU");
	if (!vls || vls > MLX4_VLS || (vls & (vls - 1)))
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "%u VLs", vls);
	cmd->port->mtu_code = mtu_code;
	cmd->port->vls = vls;
	return MLX4_OK;
}

static int take_old_limits(struct mlx4_cmd *cmd)
{
	int status = mlx4_read_inbox(cmd, 0x100);
	u64 gids = cx_load(cmd->in + INIT_GIDS, 2), pkeys = cx_load(cmd->in + INIT_PKEYS, 2);
	u32 widths = cmd->in[INIT_WIDTHS] & 0xf, mtu_code = MLX4_MTU_CODE;

	if (status)
		return status;
	if (!widths || (widths & ~MLX4_WIDTHS))
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "widths %#x", widths);
	if (!gids || gids > cx_bit(MLX4_LOG_GIDS) || !pkeys || pkeys > cx_bit(MLX4_LOG_PKEYS))
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "%llu GIDs and %llu P_Keys", gids, pkeys);

	while (mtu_code && MTU_BYTES(mtu_code) != cx_load(cmd->in + INIT_MTU, 2))
		mtu_code--;
	return set_limits(cmd, mtu_code, cmd->in[INIT_VLS] >> 4);
}

static int set_open(struct mlx4_cmd *cmd, bool open)
{
	cmd->port->open = open;
	mlx4_announce(cmd->card, cmd->port, false);
	return MLX4_OK;
}

static int init_port(struct mlx4_cmd *cmd)
{
	int status = MLX4_OK;

	if (mlx4_old_port_commands(cmd->card))
		status = take_old_limits(cmd);
	else if (cmd->in_param)
		status = mlx4_refuse(cmd, MLX4_BAD_PARAM, "revision 3 takes no mailbox");
	return status ? status : set_open(cmd, true);
}

static int close_port(struct mlx4_cmd *cmd)
{
	return set_open(cmd, false);
}

/* Like hardware, it ignores the bits that its revision does not define. */
static int set_ib_port(struct mlx4_cmd *cmd)
{
	u32 flags = (u32)cx_load(cmd->in + SET_FLAGS, 4);
	bool old = mlx4_old_port_commands(cmd->card);
	struct mlx4_port *port = cmd->port;

	if (!old) {
		int status = set_limits(cmd, flags & SET_MTU ? flags >> 12 & 0xf : port->mtu_code,
					flags & SET_VLS ? flags >> 4 & 0xf : port->vls);

		if (status)
			return status;
	}
	if (old ? cmd->in[OLD_SET_FLAGS] & OLD_SET_RESET_QKEY : flags & SET_RESET_QKEY)
		port->qkey_violations = 0;
	port->cap_mask = (u32)cx_load(cmd->in + (old ? OLD_SET_CAP_MASK : SET_CAP_MASK), 4);
	return MLX4_OK;
}

static int set_port(struct mlx4_cmd *cmd)
{
	u32 setting = cmd->in_modifier >> 8;

	if (cmd->op_modifier != (cmd->card->infiniband ? SET_PORT_IB : SET_PORT_ETHERNET))
		return mlx4_refuse(cmd, MLX4_BAD_OP, "the port is of the other type");
	if (setting >= (cmd->card->infiniband ? 1 : ETHERNET_SETTINGS))
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "unknown setting %#x", setting);
	return cmd->card->infiniband ? set_ib_port(cmd) : MLX4_OK;
}

static int virt_port_map(struct mlx4_cmd *cmd)
{
	for (size_t i = 0; i < 2; i++) {
		u64 port = cx_load(cmd->in + i * sizeof(u32), sizeof(u32));

		if (!port || port > cmd->card->firmware.ports)
			return mlx4_refuse(cmd, MLX4_BAD_PARAM, "there is no port %llu", port);
	}
	return MLX4_OK;
}

const struct mlx4_command mlx4_port_commands[] = {
	{ "QUERY_PORT", 0x43, MLX4_RUNNING, query_port, .out_size = 0x100, .port = true },
	{ "INIT_PORT", 0x9, MLX4_OPEN, init_port, .port = true },
	{ "CLOSE_PORT", 0xa, MLX4_OPEN, close_port, .port = true },
	{ "SET_PORT", 0xc, MLX4_OPEN, set_port, 1 << SET_PORT_IB | 1 << SET_PORT_ETHERNET,
	  .in_size = 0x100, .port = true },
	{ "SET_VLAN_FLTR", 0x47, MLX4_OPEN, .in_size = 0x200, .port = true, .ethernet = true },
	/* Add an address, disable, enable */
	{ "SET_MCAST_FLTR", 0x48, MLX4_OPEN, .op_modifiers = 0x7, .port = true, .ethernet = true },
	{ "DUMP_ETH_STATS", 0x49, MLX4_OPEN, .out_size = MLX4_MAILBOX_SIZE, .port = true,
	  .ethernet = true },
	{ "CONFIG_DEV", 0x3a, MLX4_OPEN, .in_size = 0x100, .ethernet = true },
	{ "VIRT_PORT_MAP", 0x5c, MLX4_OPEN, virt_port_map, 1 << 1, .in_size = 8, .ethernet = true },
	{ 0 }
};
