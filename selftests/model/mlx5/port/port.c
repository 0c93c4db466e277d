// SPDX-License-Identifier: GPL-2.0-only
/* The physical port: what Ethernet and InfiniBand have in common. */
#include "port.h"

enum { PROTOCOL_IB = 1 << 0, PROTOCOL_ETH = 1 << 2 };
enum { PORT_UP = 1, PORT_DOWN = 2 };

#define ETH_MAX_MTU		10000
#define IB_MTU			4096

static unsigned int max_mtu(const struct mlx5_port *port)
{
	return mlx5_is_ib(port->functions) ? IB_MTU : ETH_MAX_MTU;
}

void mlx5_port_reset(struct mlx5_port *port)
{
	port->disabled = false;
	port->autoneg_off = false;
	mlx5_allow_all_modes(port);
	port->mtu = mlx5_is_ib(port->functions) ? IB_MTU : MLX5_DEFAULT_MTU;
	port->pause_tx = true;
	port->pause_rx = true;
	port->uplink_admin = ADMIN_AUTO;
}

bool mlx5_port_set_speed(struct mlx5_port *port, u32 mbps)
{
	if (mlx5_is_ib(port->functions))
		return cx_ib_rate_from_mbps(mbps, &port->ib_rate);
	if (!mlx5_mode_from_mbps(mbps, port->legacy_firmware, &port->partner))
		return false;
	mlx5_allow_all_modes(port);
	port->data_rate_forced = false;
	return true;
}

/* Follows a PF's new capabilities: firmware without the extended masks has only legacy modes. */
void mlx5_port_adapt(struct mlx5_port *port)
{
	bool legacy = !mlx5_has_extended_modes(port->functions);

	if (legacy != port->legacy_firmware)
		mlx5_mode_from_mbps(mlx5_mode_mbps(port->partner), legacy, &port->partner);
	port->legacy_firmware = legacy;
}

static int check_protocol(struct mlx5_cmd *cmd)
{
	unsigned int protocol = GET(ptys_reg, cmd->in, proto_mask);

	if (protocol != (mlx5_is_ib(cmd->fn) ? PROTOCOL_IB : PROTOCOL_ETH))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "proto_mask %#x is not the port's",
				   protocol);
	return mlx5_check_plane(cmd, GET(ptys_reg, cmd->in, plane_ind));
}

static int read_ptys(struct mlx5_cmd *cmd)
{
	int status = check_protocol(cmd);

	if (status)
		return status;
	SET(ptys_reg, cmd->out, proto_mask, GET(ptys_reg, cmd->in, proto_mask));
	if (mlx5_is_ib(cmd->fn))
		mlx5_ib_read_ptys(cmd->fn, GET(ptys_reg, cmd->in, plane_ind), cmd->out);
	else
		mlx5_eth_read_ptys(cmd->fn->port, cmd->out);
	return STATUS_OK;
}

static int write_ptys(struct mlx5_cmd *cmd)
{
	int status;

	if (mlx5_is_ib(cmd->fn))
		return mlx5_refuse(cmd, STATUS_BAD_OP, "writing is not modelled on InfiniBand");
	status = check_protocol(cmd);
	return status ? status : mlx5_eth_write_ptys(cmd);
}

static int read_paos(struct mlx5_cmd *cmd)
{
	SET(paos_reg, cmd->out, admin_status, cmd->fn->port->disabled ? PORT_DOWN : PORT_UP);
	SET(paos_reg, cmd->out, oper_status, mlx5_link_up(cmd->fn->port) ? PORT_UP : PORT_DOWN);
	return STATUS_OK;
}

static int write_paos(struct mlx5_cmd *cmd)
{
	unsigned int status = GET(paos_reg, cmd->in, admin_status);

	if (!GET(paos_reg, cmd->in, ase))
		return STATUS_OK;
	if (status != PORT_UP && status != PORT_DOWN)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown admin_status %u", status);
	/* The driver of a VF or SF writes it too, when its netdev opens and closes. */
	if (cmd->fn->kind == KIND_PF)
		cmd->fn->port->disabled = status == PORT_DOWN;
	return STATUS_OK;
}

static int read_pmtu(struct mlx5_cmd *cmd)
{
	SET(pmtu_reg, cmd->out, max_mtu, max_mtu(cmd->fn->port));
	SET(pmtu_reg, cmd->out, admin_mtu, cmd->fn->port->mtu);
	SET(pmtu_reg, cmd->out, oper_mtu, cmd->fn->port->mtu);
	return STATUS_OK;
}

static int write_pmtu(struct mlx5_cmd *cmd)
{
	unsigned int mtu = GET(pmtu_reg, cmd->in, admin_mtu);

	if (mtu > max_mtu(cmd->fn->port))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "an MTU of %u is too large", mtu);
	if (cmd->fn->kind == KIND_PF)
		cmd->fn->port->mtu = mtu;
	return STATUS_OK;
}

static int read_pcam(struct mlx5_cmd *cmd)
{
	u8 *registers = AT(pcam_reg, cmd->out, port_access_reg_cap_mask);
	u8 *features = AT(pcam_reg, cmd->out, feature_cap_mask);

	if (GET(pcam_reg, cmd->in, feature_group) || GET(pcam_reg, cmd->in, access_reg_group))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "only the first groups exist");
	SET(pcam_regs_5000_to_507f, registers, ppcnt, 1);
	SET(pcam_enhanced_features, features, ptys_extended_ethernet,
	    mlx5_has_extended_modes(cmd->fn) && !cmd->fn->port->partner.legacy);
	return STATUS_OK;
}

static bool serve_cable(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_switch(req, &fn->port->cable_in, "out", "in");
}

static bool serve_speed(struct mlx5_function *fn, struct cx_request *req)
{
	struct mlx5_port *port = fn->port;
	u32 mbps = mlx5_is_ib(fn) ? cx_ib_rate_mbps(port->ib_rate) : mlx5_mode_mbps(port->partner);

	if (!cx_serve_u32(req, &mbps, UINT32_MAX))
		return false;
	if (!req->value)
		return true;
	if (!mlx5_port_set_speed(port, mbps))
		return cx_reject(req, "the link layer has no speed of %u Mb/s", mbps);
	mlx5_announce_new_rate(port);
	return true;
}

static bool serve_stale_ptys(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_switch(req, &fn->card->stale_ptys, "0", "1");
}

static bool serve_keep_link_up(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_switch(req, &fn->card->keep_link_up, "0", "1");
}

static const struct mlx5_register registers[] = {
	{ REGISTER(PMTU, 0x5003, BYTES(pmtu_reg)), .per_port = true,
	  .read = read_pmtu, .write = write_pmtu },
	{ REGISTER(PTYS, 0x5004, BYTES(ptys_reg)), .per_port = true,
	  .read = read_ptys, .write = write_ptys },
	{ REGISTER(PAOS, 0x5006, BYTES(paos_reg)), .per_port = true,
	  .read = read_paos, .write = write_paos },
	{ REGISTER(PCAM, 0x507f, BYTES(pcam_reg)), NEEDS(pcam_reg), .read = read_pcam },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "cable", .serve = serve_cable },
	{ "speed", .serve = serve_speed },
	{ "stale_ptys", .serve = serve_stale_ptys },
	{ "keep_link_up", .serve = serve_keep_link_up },
	{ NULL }
};

const struct mlx5_feature mlx5_port_feature = { .registers = registers, .keys = keys };
