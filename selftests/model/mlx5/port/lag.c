// SPDX-License-Identifier: GPL-2.0-only
/* Link aggregation. A card has one LAG, of all its ports; link.c has its effect on vports. */
#include <string.h>

#include "port.h"

enum { SELECT_BY_AFFINITY, SELECT_BY_TABLE, SELECT_MPESW };

#define GOLDEN_RATIO	0x9e3779b1U

/* What the driver chose: by the queue's affinity, if it has one, or by the buckets of a table. */
struct mlx5_port *mlx5_lag_select(struct mlx5_card *card, u32 flow, unsigned int affinity)
{
	const struct mlx5_lag *lag = &card->lag;
	u32 hash = flow * GOLDEN_RATIO >> 16;

	if (lag->by_table)
		return &card->ports[lag->buckets[lag->bucket_count ? hash % lag->bucket_count : 0]];
	affinity = affinity ? affinity - 1 : hash;
	return &card->ports[lag->affinities[affinity % CX_COUNT(lag->affinities)]];
}

bool mlx5_lag_uses(const struct mlx5_card *card, const struct mlx5_port *port)
{
	const struct mlx5_lag *lag = &card->lag;

	if (lag->by_table)
		return memchr(lag->buckets, (int)port->index, lag->bucket_count);
	return memchr(lag->affinities, (int)port->index, sizeof(lag->affinities));
}

/* The driver has a table for each type of traffic, and gives all of them the same entries. */
void mlx5_lag_set_bucket(struct mlx5_card *card, u32 index, const struct mlx5_port *port)
{
	struct mlx5_lag *lag = &card->lag;

	if (index >= MLX5_LAG_BUCKETS)
		return;
	lag->buckets[index] = port->index;
	if (index >= lag->bucket_count)
		lag->bucket_count = index + 1;
}

static void set_affinities(struct mlx5_card *card, const u8 *lagc)
{
	u32 ports[] = { GET(lagc, lagc, tx_remap_affinity_1),
			GET(lagc, lagc, tx_remap_affinity_2) };

	for (size_t i = 0; i < CX_COUNT(ports); i++)
		card->lag.affinities[i] = ports[i] ? ports[i] - 1 : 0;
}

static int check_affinity(struct mlx5_cmd *cmd, const u8 *lagc)
{
	u32 first = GET(lagc, lagc, tx_remap_affinity_1);
	u32 second = GET(lagc, lagc, tx_remap_affinity_2);
	u32 ports = cmd->fn->card->config.ports;

	if (first > ports || second > ports)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "an affinity names no port");
	return STATUS_OK;
}

/* A driver cannot know which VFs are in use, so it is no refusal when it meets this. */
static int check_vfs_unbound(struct mlx5_cmd *cmd)
{
	const struct mlx5_card *card = cmd->fn->card;

	for (unsigned int i = 0; i < card->config.ports; i++)
		for (unsigned int vf = 1; vf <= card->config.vfs; vf++)
			if (card->ports[i].functions[vf].phase != PHASE_DISABLED)
				return mlx5_decline(cmd, STATUS_BAD_SYS_STATE);
	return STATUS_OK;
}

static int create_lag(struct mlx5_cmd *cmd)
{
	const u8 *lagc = AT(create_lag_in, cmd->in, ctx);
	unsigned int mode = GET(lagc, lagc, port_select_mode);
	struct mlx5_function *fn = cmd->fn;
	int status = check_affinity(cmd, lagc);

	if (status)
		return status;
	/* It may be one that firmware has declined to destroy. */
	if (fn->card->lag_owner)
		return mlx5_decline(cmd, STATUS_BAD_RES_STATE);
	if (mode > SELECT_MPESW)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown port_select_mode %u", mode);
	if (mode != SELECT_BY_AFFINITY &&
	    !mlx5_cap(fn, CAPS_PORT_SELECTION, IFC(port_selection_cap, port_select_flow_table)))
		return mlx5_refuse_without(cmd, "this port_select_mode", "port_select_flow_table");
	if (GET(lagc, lagc, fdb_selection_mode) && !CAP(fn, lag_native_fdb_selection))
		return mlx5_refuse_without(cmd, "fdb_selection_mode", "lag_native_fdb_selection");
	status = check_vfs_unbound(cmd);
	if (status)
		return status;
	fn->card->lag_owner = fn;
	fn->card->lag.multiport = mode == SELECT_MPESW;
	fn->card->lag.by_table = mode == SELECT_BY_TABLE;
	set_affinities(fn->card, lagc);
	return STATUS_OK;
}

static int check_owner(struct mlx5_cmd *cmd)
{
	if (cmd->fn->card->lag_owner != cmd->fn)
		return mlx5_refuse(cmd, STATUS_BAD_RES_STATE, "this PF has created no LAG");
	return STATUS_OK;
}

static int modify_lag(struct mlx5_cmd *cmd)
{
	const u8 *lagc = AT(modify_lag_in, cmd->in, ctx);
	int status = check_owner(cmd);

	if (!status)
		status = check_affinity(cmd, lagc);
	if (!status)
		set_affinities(cmd->fn->card, lagc);
	return status;
}

static int destroy_lag(struct mlx5_cmd *cmd)
{
	int status = check_owner(cmd);

	if (!status)
		status = check_vfs_unbound(cmd);
	if (!status)
		cmd->fn->card->lag_owner = NULL;
	return status;
}

static int create_vport_lag(struct mlx5_cmd *cmd)
{
	if (!cmd->fn->card->lag_owner)
		return mlx5_refuse(cmd, STATUS_BAD_RES_STATE, "the card has no LAG");
	cmd->fn->vport.in_lag = true;
	return STATUS_OK;
}

static int destroy_vport_lag(struct mlx5_cmd *cmd)
{
	if (!cmd->fn->vport.in_lag)
		return mlx5_refuse(cmd, STATUS_BAD_RES_STATE, "the vport is in no LAG");
	cmd->fn->vport.in_lag = false;
	return STATUS_OK;
}

static bool serve_lag(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, !!fn->card->lag_owner);
}

static const struct mlx5_command commands[] = {
	{ COMMAND(CREATE_LAG, 0x840, create_lag), NEEDS(lag_master), .run = create_lag },
	{ COMMAND(MODIFY_LAG, 0x841, modify_lag), NEEDS(lag_master), .run = modify_lag },
	{ COMMAND(DESTROY_LAG, 0x843, destroy_lag), NEEDS(lag_master), .run = destroy_lag },
	{ COMMAND(CREATE_VPORT_LAG, 0x844, create_vport_lag), NEEDS(lag_master),
	  .run = create_vport_lag },
	{ COMMAND(DESTROY_VPORT_LAG, 0x845, destroy_vport_lag), NEEDS(lag_master),
	  .run = destroy_vport_lag },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "lag", .serve = serve_lag },
	{ NULL }
};

const struct mlx5_feature mlx5_lag_feature = { .commands = commands, .keys = keys };
