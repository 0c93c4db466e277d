// SPDX-License-Identifier: GPL-2.0-only
/* Which links and vports are up, and the port-change events that say so. */
#include "port.h"

enum { SUBTYPE_DOWN = 1, SUBTYPE_ACTIVE = 4 };

#define EVENT_PORT	8	/* in the high nibble of this byte */

bool mlx5_link_up(const struct mlx5_port *port)
{
	bool kept_up = port->functions->card->keep_link_up && !mlx5_is_ib(port->functions);
	struct mlx5_eth_mode mode;

	return port->cable_in && (kept_up || !port->disabled) && mlx5_negotiate(port, &mode);
}

bool mlx5_uplink_up(const struct mlx5_port *port)
{
	return mlx5_link_up(port) && port->uplink_admin != ADMIN_DOWN;
}

bool mlx5_vport_up(const struct mlx5_function *fn)
{
	const struct mlx5_card *card = fn->card;

	if (!fn->provisioned)
		return false;
	if (fn->vport.admin != ADMIN_AUTO)
		return fn->vport.admin == ADMIN_UP;
	/* A PF must show its own link, or the bond could not tell which member failed. */
	if (fn->kind == KIND_PF || !card->lag_owner)
		return mlx5_uplink_up(fn->port);
	for (unsigned int i = 0; i < card->config.ports; i++)
		if (mlx5_uplink_up(&card->ports[i]))
			return true;
	return false;
}

/* Whether firmware may give the vport a max_tx_speed of its own */
static bool follows_link(const struct mlx5_function *fn)
{
	return fn->card->speed_follows == FOLLOW_ALWAYS ||
	       (fn->card->speed_follows == FOLLOW_UNWRITTEN && !fn->vport.speed_written);
}

/* The lesser of the port's speed and the PCIe bandwidth */
void mlx5_vport_start_speed(struct mlx5_function *fn)
{
	u32 mbps = mlx5_is_ib(fn) ? 0 : mlx5_eth_mbps(fn->port);

	if (fn->card->config.pcie_mbps)
		mbps = cx_min(mbps, fn->card->config.pcie_mbps);
	fn->vport.max_tx_speed = mbps / MLX5_SPEED_UNIT;
}

static void follow_link(struct mlx5_port *port)
{
	u32 mbps = mlx5_link_up(port) ? mlx5_eth_mbps(port) : 0;
	struct mlx5_function *fn = port->functions;
	const struct mlx5_card *card = fn->card;
	bool was_down = !port->followed_mbps;

	if (mbps == port->followed_mbps)
		return;
	port->followed_mbps = mbps;
	if (!mlx5_link_up(port))
		return;
	for (unsigned int i = 0; i < card->functions_per_port; i++, fn++) {
		u16 old = fn->vport.max_tx_speed;

		if (follows_link(fn))
			mlx5_vport_start_speed(fn);
		/* A vport that stayed up gets no event for the link's return. */
		if (was_down && fn->vport.announced_up && fn->vport.max_tx_speed != old &&
		    card->speed_event)
			mlx5_announce(fn);
	}
}

void mlx5_announce(struct mlx5_function *fn)
{
	bool up = mlx5_vport_up(fn);
	struct mlx5_event event = {
		.type = EVENT_PORT_CHANGE,
		.subtype = up ? SUBTYPE_ACTIVE : SUBTYPE_DOWN,
		.data[EVENT_PORT] = 1 << 4,
	};

	fn->vport.announced_up = up;
	mlx5_raise(fn, &event);
}

/* Follows every command and nicctl request, so that none of them has to work out whom it hit. */
void mlx5_announce_changes(struct mlx5_card *card)
{
	for (unsigned int i = 0; i < card->config.ports; i++) {
		struct mlx5_function *fn = card->ports[i].functions;

		follow_link(fn->port);
		for (unsigned int j = 0; j < card->functions_per_port; j++, fn++)
			if (fn->vport.announced_up != mlx5_vport_up(fn))
				mlx5_announce(fn);
	}
}

void mlx5_announce_new_rate(struct mlx5_port *port)
{
	if (!mlx5_link_up(port))
		return;
	for (unsigned int i = 0; i < port->functions->card->functions_per_port; i++)
		if (mlx5_vport_up(&port->functions[i]))
			mlx5_announce(&port->functions[i]);
}
