// SPDX-License-Identifier: GPL-2.0-only
/* Puts a card together. */
#include <stdlib.h>

#include "device.h"

#define FUNCTIONS_ON_A_BUS	256

const struct mlx5_feature *const mlx5_features[] = {
	&mlx5_register_feature,
	&mlx5_vport_feature,
	&mlx5_vport_context_feature,
	&mlx5_port_feature,
	&mlx5_ethernet_feature,
	&mlx5_infiniband_feature,
	&mlx5_agent_feature,
	&mlx5_route_feature,
	&mlx5_port_counters_feature,
	&mlx5_q_counters_feature,
	&mlx5_steering_feature,
	&mlx5_hca_feature,
	&mlx5_caps_feature,
	&mlx5_resources_feature,
	&mlx5_key_feature,
	&mlx5_tir_feature,
	&mlx5_eq_feature,
	&mlx5_cq_feature,
	&mlx5_wq_feature,
	&mlx5_srq_feature,
	&mlx5_qp_feature,
	&mlx5_multicast_feature,
	&mlx5_lag_feature,
	&mlx5_throttle_feature,
	&mlx5_sf_feature,
	&mlx5_firmware_feature,
	&mlx5_reset_feature,
	&mlx5_control_feature,
	NULL
};

static const char *check_config(const struct mlx5_config *config)
{
	if (config->ports < 1 || config->ports > MLX5_MAX_PORTS)
		return "a card has 1 to 4 ports";
	if (config->vfs >= FUNCTIONS_ON_A_BUS / config->ports)
		return "a card has at most 256 PFs and VFs";
	if (config->planes > (config->infiniband ? UINT8_MAX : 0))
		return "only an InfiniBand card has planes, and at most 255";
	return NULL;
}

static void init_function(struct mlx5_card *card, struct mlx5_port *port, unsigned int index)
{
	struct mlx5_function *fn = &port->functions[index];

	fn->card = card;
	fn->port = port;
	if (index > card->config.vfs) {
		fn->kind = KIND_SF;
		fn->number = MLX5_SF_BASE_ID + index - card->config.vfs - 1;
	} else {
		fn->kind = index ? KIND_VF : KIND_PF;
		fn->number = index;
	}
	fn->provisioned = fn->kind == KIND_PF;
	fn->khz = card->config.khz;
	mlx5_vport_reset(fn);

	for (size_t i = 0; mlx5_command_at(mlx5_features, i); i++)
		cx_ledger_add(&fn->ledger, mlx5_command_at(mlx5_features, i)->name);
	for (size_t i = 0; mlx5_register_at(mlx5_features, i); i++)
		cx_ledger_add(&fn->ledger, mlx5_register_at(mlx5_features, i)->name);
}

static const char *init_port(struct mlx5_card *card, unsigned int index)
{
	struct mlx5_port *port = &card->ports[index];

	port->index = index;
	port->cable_in = true;
	port->functions = calloc(card->functions_per_port, sizeof(*port->functions));
	if (!port->functions)
		return "out of memory";
	for (unsigned int i = 0; i < card->functions_per_port; i++)
		init_function(card, port, i);
	mlx5_port_reset(port);
	if (!mlx5_port_set_speed(port, card->config.mbps[index]))
		return "the link layer has no such speed";
	return NULL;
}

struct mlx5_card *mlx5_card_create(const struct mlx5_config *config, const struct cx_host *host,
				   const char **error)
{
	static unsigned int cards;
	struct mlx5_card *card;

	*error = check_config(config);
	if (*error)
		return NULL;
	card = calloc(1, sizeof(*card));
	if (!card) {
		*error = "out of memory";
		return NULL;
	}
	card->host = host;
	card->features = mlx5_features;
	card->config = *config;
	card->serial = ++cards;
	card->functions_per_port = 1 + config->vfs + (config->infiniband ? 0 : MLX5_SFS);
	card->speed_follows = FOLLOW_UNWRITTEN;
	card->speed_event = true;
	card->stale_ptys = true;
	card->keep_link_up = true;

	for (unsigned int i = 0; !*error && i < config->ports; i++)
		*error = init_port(card, i);
	if (!*error && config->wire) {
		card->wire = cx_wire_join(config->wire, card);
		if (!card->wire)
			*error = "a wire has a name of 1 to 32 characters, and at most 8 cards";
	}
	if (*error) {
		mlx5_card_destroy(card);
		return NULL;
	}
	card->timer = host->timer_new(mlx5_resume_work, card);
	return card;
}

void mlx5_card_destroy(struct mlx5_card *card)
{
	if (card->wire)
		cx_wire_leave(card->wire, card);
	for (unsigned int i = 0; i < card->config.ports; i++) {
		struct mlx5_function *functions = card->ports[i].functions;

		for (unsigned int j = 0; functions && j < card->functions_per_port; j++)
			mlx5_objects_clear(&functions[j].objects);
		free(functions);
	}
	free(card);
}

struct mlx5_function *mlx5_attach(struct mlx5_card *card, unsigned int port, unsigned int number,
				  void *pci)
{
	struct mlx5_function *fn;

	if (port >= card->config.ports || number > card->config.vfs)
		return NULL;
	fn = &card->ports[port].functions[number];
	fn->pci = pci;
	for (unsigned int i = 0; fn->kind == KIND_PF && mlx5_sf_at(fn->port, i); i++)
		mlx5_sf_at(fn->port, i)->pci = pci;
	return fn;
}

void mlx5_pci_reset(struct mlx5_function *fn)
{
	mlx5_function_reset(fn);
	mlx5_halt(fn);
	mlx5_announce_changes(fn->card);
}
