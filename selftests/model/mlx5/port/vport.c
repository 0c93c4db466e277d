// SPDX-License-Identifier: GPL-2.0-only
/* A function's vport on the e-switch: its state and its max_tx_speed. */
#include <string.h>

#include "port.h"

enum { OP_MOD_VNIC, OP_MOD_ESWITCH, OP_MOD_UPLINK };

#define UPLINK		0xffff

void mlx5_vport_reset(struct mlx5_function *fn)
{
	u8 *context = fn->vport.nic_context;

	fn->vport = (struct mlx5_vport){
		.admin = ADMIN_AUTO,
		.announced_up = fn->vport.announced_up,
		.node_description = "ConnectX model",
	};
	mlx5_vport_start_speed(fn);
	SET(nic_vport_context, context, mtu, MLX5_DEFAULT_MTU);
	SET(nic_vport_context, context, system_image_guid, mlx5_system_guid(fn));
	SET(nic_vport_context, context, node_guid, mlx5_guid(fn));
	SET(nic_vport_context, context, port_guid, mlx5_guid(fn));
	ifc_set(context, MLX5_PERMANENT_MAC, mlx5_mac(fn));
}

/* Every command that can name a vport does so in the same place. The uplink gives NULL. */
int mlx5_addressed_vport_or_uplink(struct mlx5_cmd *cmd, struct mlx5_function **target)
{
	u32 number = GET(query_vport_state_in, cmd->in, vport_number);

	*target = cmd->fn;
	if (!GET(query_vport_state_in, cmd->in, other_vport)) {
		if (number)
			return mlx5_refuse(cmd, STATUS_BAD_PARAM, "vport %#x without other_vport",
					   number);
		return STATUS_OK;
	}
	if (!CAP(cmd->fn, vport_group_manager))
		return mlx5_refuse_without(cmd, "other_vport", "vport_group_manager");
	*target = mlx5_function_in_use(cmd->fn->port, number);
	if (!*target && number != UPLINK)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "it has no vport %#x", number);
	return STATUS_OK;
}

int mlx5_addressed_vport(struct mlx5_cmd *cmd, struct mlx5_function **target)
{
	int status = mlx5_addressed_vport_or_uplink(cmd, target);

	if (status || *target)
		return status;
	mlx5_refuse(cmd, STATUS_BAD_PARAM, "it does not apply to the uplink");
	return STATUS_BAD_PARAM;
}

static int state_target(struct mlx5_cmd *cmd, struct mlx5_function **target)
{
	*target = NULL;
	if (cmd->op_mod > OP_MOD_UPLINK)
		return mlx5_refuse(cmd, STATUS_BAD_OP, "unknown op_mod %u", cmd->op_mod);
	if (cmd->op_mod != OP_MOD_VNIC && !CAP(cmd->fn, eswitch_manager))
		return mlx5_refuse_without(cmd, "this op_mod", "eswitch_manager");
	if (cmd->op_mod == OP_MOD_UPLINK)
		return STATUS_OK;
	return mlx5_addressed_vport_or_uplink(cmd, target);
}

static bool can_set_speed(const struct mlx5_function *fn)
{
	return mlx5_cap(fn, CAPS_ESWITCH, IFC(e_switch_cap, esw_vport_state_max_tx_speed));
}

static int query_state(struct mlx5_cmd *cmd)
{
	const struct mlx5_port *port = cmd->fn->port;
	struct mlx5_function *fn;
	int status = state_target(cmd, &fn);

	if (status)
		return status;
	SET(query_vport_state_out, cmd->out, admin_state,
	    fn ? fn->vport.admin : port->uplink_admin);
	SET(query_vport_state_out, cmd->out, state, fn ? mlx5_vport_up(fn) : mlx5_link_up(port));
	if (fn && fn->provisioned && can_set_speed(mlx5_pf(fn)))
		SET(query_vport_state_out, cmd->out, max_tx_speed, fn->vport.max_tx_speed);
	return STATUS_OK;
}

static void write_speed(struct mlx5_function *fn, u16 speed)
{
	/* 0 means "not given". */
	if (!speed)
		return;
	fn->vport.speed_written = true;
	if (speed == fn->vport.max_tx_speed)
		return;
	fn->vport.max_tx_speed = speed;
	if (fn->card->speed_event)
		mlx5_announce(fn);
}

static int modify_state(struct mlx5_cmd *cmd)
{
	unsigned int admin = GET(modify_vport_state_in, cmd->in, admin_state);
	u16 speed = GET(modify_vport_state_in, cmd->in, max_tx_speed);
	struct mlx5_port *port = cmd->fn->port;
	struct mlx5_function *fn;
	int status = state_target(cmd, &fn);

	if (status)
		return status;
	if (cmd->op_mod == OP_MOD_VNIC)
		return mlx5_refuse(cmd, STATUS_BAD_OP, "only the e-switch sets a vport's state");
	if (cmd->op_mod == OP_MOD_UPLINK && !CAP(cmd->fn, uplink_follow))
		return mlx5_refuse_without(cmd, "this op_mod", "uplink_follow");
	if (admin > ADMIN_AUTO)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown admin_state %u", admin);
	if (speed && !can_set_speed(cmd->fn))
		return mlx5_refuse_without(cmd, "max_tx_speed", "esw_vport_state_max_tx_speed");
	if (speed && !fn)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "the uplink has no max_tx_speed");

	if (fn) {
		fn->vport.admin = admin;
		write_speed(fn, speed);
	} else {
		port->uplink_admin = admin;
	}
	return STATUS_OK;
}

static bool serve_speed_follows(struct mlx5_function *fn, struct cx_request *req)
{
	static const char *const names[] = {
		[FOLLOW_NEVER] = "never",
		[FOLLOW_UNWRITTEN] = "unwritten",
		[FOLLOW_ALWAYS] = "always",
	};

	if (!req->value)
		return cx_reply(req, "%s", names[fn->card->speed_follows]);
	for (unsigned int i = 0; i < CX_COUNT(names); i++) {
		if (strcmp(req->value, names[i]) != 0)
			continue;
		fn->card->speed_follows = i;
		return true;
	}
	return cx_reject(req, "expected never, unwritten or always");
}

static bool serve_speed_event(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_switch(req, &fn->card->speed_event, "0", "1");
}

static bool serve_max_tx_speed(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, (u64)fn->vport.max_tx_speed * MLX5_SPEED_UNIT);
}

static const struct mlx5_command commands[] = {
	{ COMMAND(QUERY_VPORT_STATE, 0x750, query_vport_state), .run = query_state },
	{ COMMAND(MODIFY_VPORT_STATE, 0x751, modify_vport_state), .run = modify_state },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "speed_follows", .serve = serve_speed_follows },
	{ "speed_event", .serve = serve_speed_event },
	{ "max_tx_speed", .serve = serve_max_tx_speed },
	{ NULL }
};

const struct mlx5_feature mlx5_vport_feature = { .commands = commands, .keys = keys };
