// SPDX-License-Identifier: GPL-2.0-only
/* What only an Ethernet port has. */
#include <string.h>

#include "port.h"

#define PDDR_TROUBLESHOOTING	1
#define PDDR_NO_PARTNER		2
#define PDDR_CABLE_UNPLUGGED	1024

static u32 data_rate(const struct mlx5_port *port)
{
	return port->data_rate_forced ? port->data_rate_mbps : mlx5_eth_mbps(port);
}

void mlx5_eth_read_ptys(const struct mlx5_port *port, u8 *out)
{
	struct mlx5_eth_mode mode;
	u32 allowed, operational = 0;

	if (mlx5_negotiate(port, &mode) &&
	    (mlx5_link_up(port) || port->functions->card->stale_ptys)) {
		operational = cx_bit(mode.bit);
		SET(ptys_reg, out, data_rate_oper, data_rate(port) / MLX5_SPEED_UNIT);
	}
	SET(ptys_reg, out, an_disable_cap, 1);
	SET(ptys_reg, out, an_disable_admin, port->autoneg_off);
	SET(ptys_reg, out, eth_proto_capability, mlx5_supported_modes(port, true));
	if (!port->partner.legacy)
		SET(ptys_reg, out, ext_eth_proto_capability, mlx5_supported_modes(port, false));

	allowed = mlx5_supported_modes(port, mode.legacy) & ~port->excluded_modes;
	if (mode.legacy) {
		SET(ptys_reg, out, eth_proto_admin, allowed);
		SET(ptys_reg, out, eth_proto_oper, operational);
	} else {
		SET(ptys_reg, out, ext_eth_proto_admin, allowed);
		SET(ptys_reg, out, ext_eth_proto_oper, operational);
	}
}

static int refuse_unless_pf(struct mlx5_cmd *cmd)
{
	if (cmd->fn->kind != KIND_PF)
		return mlx5_refuse(cmd, STATUS_BAD_OP, "only a PF may write it");
	return STATUS_OK;
}

int mlx5_eth_write_ptys(struct mlx5_cmd *cmd)
{
	struct mlx5_port *port = cmd->fn->port;
	u32 extended = GET(ptys_reg, cmd->in, ext_eth_proto_admin);
	u32 allowed = extended ? extended : GET(ptys_reg, cmd->in, eth_proto_admin);
	u32 supported = mlx5_supported_modes(port, !extended);
	u32 old_mbps = mlx5_eth_mbps(port);
	int status = refuse_unless_pf(cmd);

	if (status)
		return status;
	if (extended && (port->partner.legacy || GET(ptys_reg, cmd->in, eth_proto_admin)))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "extended modes beside legacy ones");
	if (!allowed || (allowed & ~supported))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "modes %#x are not among %#x", allowed,
				   supported);
	port->legacy_admin = !extended;
	port->excluded_modes = supported & ~allowed;
	port->autoneg_off = GET(ptys_reg, cmd->in, an_disable_admin);
	if (mlx5_eth_mbps(port) != old_mbps)
		mlx5_announce_new_rate(port);
	return STATUS_OK;
}

static int read_pfcc(struct mlx5_cmd *cmd)
{
	SET(pfcc_reg, cmd->out, pptx, cmd->fn->port->pause_tx);
	SET(pfcc_reg, cmd->out, pprx, cmd->fn->port->pause_rx);
	return STATUS_OK;
}

static int write_pfcc(struct mlx5_cmd *cmd)
{
	int status = refuse_unless_pf(cmd);

	if (status)
		return status;
	cmd->fn->port->pause_tx = GET(pfcc_reg, cmd->in, pptx);
	cmd->fn->port->pause_rx = GET(pfcc_reg, cmd->in, pprx);
	return STATUS_OK;
}

/* ethtool asks why a link is down. */
static int read_pddr(struct mlx5_cmd *cmd)
{
	u8 *page = AT(pddr_reg, cmd->out, page_data);
	u8 *status = AT(pddr_troubleshooting_page, page, status_opcode);
	const struct mlx5_port *port = cmd->fn->port;

	if (GET(pddr_reg, cmd->in, page_select) != PDDR_TROUBLESHOOTING)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "only troubleshooting is modelled");
	if (!mlx5_link_up(port))
		SET(pddr_monitor_opcode, status, monitor_opcode,
		    port->cable_in ? PDDR_NO_PARTNER : PDDR_CABLE_UNPLUGGED);
	return STATUS_OK;
}

static bool parse_mode(const char *text, const char *prefix, unsigned int *bit)
{
	u64 number;

	if (strncmp(text, prefix, strlen(prefix)) != 0 ||
	    !cx_parse_number(text + strlen(prefix), 31, &number))
		return false;
	*bit = number;
	return true;
}

static bool serve_mode(struct mlx5_function *fn, struct cx_request *req)
{
	struct mlx5_eth_mode *mode = &fn->port->partner;

	if (mlx5_is_ib(fn))
		return cx_reject(req, "needs an Ethernet port");
	if (!req->value)
		return cx_reply(req, "%s:%u", mode->legacy ? "legacy" : "ext", mode->bit);
	if (parse_mode(req->value, "ext:", &mode->bit))
		mode->legacy = false;
	else if (parse_mode(req->value, "legacy:", &mode->bit))
		mode->legacy = true;
	else
		return cx_reject(req, "expected ext:BIT or legacy:BIT, with a bit from 0 to 31");
	mlx5_allow_all_modes(fn->port);
	mlx5_announce_new_rate(fn->port);
	return true;
}

static bool serve_data_rate(struct mlx5_function *fn, struct cx_request *req)
{
	u32 mbps = data_rate(fn->port);

	if (mlx5_is_ib(fn))
		return cx_reject(req, "needs an Ethernet port");
	if (!cx_serve_u32(req, &mbps, UINT16_MAX * MLX5_SPEED_UNIT))
		return false;
	if (mbps % MLX5_SPEED_UNIT)
		return cx_reject(req, "expected a multiple of %d", MLX5_SPEED_UNIT);
	if (req->value) {
		fn->port->data_rate_forced = mbps != mlx5_mode_mbps(fn->port->partner);
		fn->port->data_rate_mbps = mbps;
		mlx5_announce_new_rate(fn->port);
	}
	return true;
}

static const struct mlx5_register registers[] = {
	{ REGISTER(PFCC, 0x5007, BYTES(pfcc_reg)), NEEDS(port_type), .per_port = true,
	  .read = read_pfcc, .write = write_pfcc },
	{ REGISTER(PDDR, 0x5031, BYTES(pddr_reg)), NEEDS(port_type), .per_port = true,
	  .read = read_pddr },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "mode", .serve = serve_mode },
	{ "data_rate", .serve = serve_data_rate },
	{ NULL }
};

const struct mlx5_feature mlx5_ethernet_feature = { .registers = registers, .keys = keys };
