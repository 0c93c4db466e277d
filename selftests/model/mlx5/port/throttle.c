// SPDX-License-Identifier: GPL-2.0-only
/* Finds a vport that a driver's max_tx_speed would slow down, if firmware enforces that. */
#include "port.h"

static bool sends_on(const struct mlx5_function *fn, const struct mlx5_port *port)
{
	const struct mlx5_card *card = fn->card;

	if (!card->lag_owner)
		return port == fn->port;
	return card->lag.multiport || mlx5_lag_uses(card, port);
}

static u32 capacity_mbps(const struct mlx5_function *fn)
{
	const struct mlx5_card *card = fn->card;
	u32 mbps = 0;

	for (const struct mlx5_port *port = card->ports; port < card->ports + card->config.ports;
	     port++)
		if (sends_on(fn, port) && mlx5_uplink_up(port))
			mbps += mlx5_eth_mbps(port);
	/* Without a link it still sends to its neighbours, as fast as firmware would let it. */
	if (!mbps)
		mbps = cx_min(mlx5_eth_mbps(fn->port), card->config.mbps[fn->port->index]);
	return card->config.pcie_mbps ? cx_min(mbps, card->config.pcie_mbps) : mbps;
}

static bool serve_throttled(struct mlx5_function *asked, struct cx_request *req)
{
	const struct mlx5_card *card = asked->card;

	if (req->value)
		return cx_reject(req, "it is read only");
	for (unsigned int i = 0; i < card->config.ports; i++) {
		const struct mlx5_function *fn = card->ports[i].functions;

		for (unsigned int j = 0; j < card->functions_per_port; j++, fn++) {
			u32 held = fn->vport.max_tx_speed * MLX5_SPEED_UNIT;

			if (fn->vport.speed_written && mlx5_vport_up(fn) &&
			    held < capacity_mbps(fn))
				return cx_reply(req, "vport %u of PF %u at %u of %u", fn->number, i,
						held, capacity_mbps(fn));
		}
	}
	return cx_reply(req, "none");
}

static const struct mlx5_key keys[] = {
	{ "throttled", .serve = serve_throttled },
	{ NULL }
};

const struct mlx5_feature mlx5_throttle_feature = { .keys = keys };
