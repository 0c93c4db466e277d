// SPDX-License-Identifier: GPL-2.0-only
/* An InfiniBand port and its planes, as a subnet manager would have left them. */
#include <string.h>

#include "port.h"

#define LIDS_OF_A_CARD	1024

u16 mlx5_lid(const struct mlx5_function *fn)
{
	return MLX5_SM_LID + 1 + (fn->card->serial - 1) * LIDS_OF_A_CARD + mlx5_vhca_id(fn);
}

void mlx5_ib_gid(const struct mlx5_function *fn, u8 *gid)
{
	cx_store(gid, 8, MLX5_SUBNET_PREFIX);
	cx_store(gid + 8, 8, mlx5_guid(fn));
}

/* Planes share their port's lanes. A dead link keeps its rate. */
struct cx_ib_rate mlx5_ib_rate(const struct mlx5_function *fn, bool one_plane)
{
	struct cx_ib_rate rate = fn->port->ib_rate;

	if (one_plane && fn->planes)
		rate.lanes = rate.lanes > fn->planes ? rate.lanes / fn->planes : 1;
	return rate;
}

int mlx5_check_plane(struct mlx5_cmd *cmd, u32 plane)
{
	if (!plane)
		return STATUS_OK;
	if (!mlx5_cap(cmd->fn, CAPS_GENERAL_2, IFC(cmd_hca_cap_2, multiplane)))
		return mlx5_refuse_without(cmd, "a plane", "multiplane");
	if (plane > cmd->fn->planes || plane >= MLX5_PLANE_INDEXES)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "there is no plane %u", plane);
	return STATUS_OK;
}

/* The widest link that fits in @lanes */
static unsigned int width_bit(unsigned int lanes)
{
	static const unsigned int widths[] = { 1, 2, 4, 8, 12, 16 };
	unsigned int bit = CX_COUNT(widths) - 1;

	while (bit && widths[bit] > lanes)
		bit--;
	return bit;
}

void mlx5_ib_read_ptys(const struct mlx5_function *fn, bool one_plane, u8 *out)
{
	struct cx_ib_rate rate = mlx5_ib_rate(fn, one_plane);
	unsigned int width = width_bit(rate.lanes);

	SET(ptys_reg, out, ib_link_width_capability, cx_mask(width + 1));
	SET(ptys_reg, out, ib_link_width_admin, cx_mask(width + 1));
	SET(ptys_reg, out, ib_link_width_oper, cx_bit(width));
	SET(ptys_reg, out, ib_proto_capability, cx_mask(rate.speed + 1));
	SET(ptys_reg, out, ib_proto_admin, cx_mask(rate.speed + 1));
	SET(ptys_reg, out, ib_proto_oper, cx_bit(rate.speed));
}

static int query_context(struct mlx5_cmd *cmd)
{
	u8 *out = AT(query_hca_vport_context_out, cmd->out, hca_vport_context);
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);
	bool up;

	if (status)
		return status;
	up = mlx5_vport_up(fn);
	SET(hca_vport_context, out, has_smi, fn->kind == KIND_PF);
	SET(hca_vport_context, out, num_port_plane, fn->planes);
	SET(hca_vport_context, out, port_physical_state, up ? CX_PHYSICAL_UP : CX_PHYSICAL_POLLING);
	SET(hca_vport_context, out, port_state, up ? CX_STATE_ACTIVE : CX_STATE_DOWN);
	SET(hca_vport_context, out, vport_state, up ? CX_STATE_ACTIVE : CX_STATE_DOWN);
	SET(hca_vport_context, out, system_image_guid, mlx5_system_guid(fn));
	SET(hca_vport_context, out, port_guid, mlx5_guid(fn));
	SET(hca_vport_context, out, node_guid, mlx5_guid(fn));
	SET(hca_vport_context, out, cap_mask1, MLX5_PORT_CAPABILITIES | fn->vport.ib_capabilities);
	SET(hca_vport_context, out, cap_mask1_field_select, ~MLX5_PORT_CAPABILITIES);
	SET(hca_vport_context, out, cap_mask2, MLX5_PORT_CAPABILITIES_2);
	SET(hca_vport_context, out, lid, mlx5_lid(fn));
	SET(hca_vport_context, out, sm_lid, MLX5_SM_LID);
	SET(hca_vport_context, out, subnet_timeout, MLX5_SUBNET_TIMEOUT);
	return STATUS_OK;
}

static int modify_context(struct mlx5_cmd *cmd)
{
	const u8 *in = AT(modify_hca_vport_context_in, cmd->in, hca_vport_context);
	u32 selected = GET(hca_vport_context, in, cap_mask1_field_select);
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (status)
		return status;
	if (GET(hca_vport_context, in, field_select))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "GUIDs and policies are not modelled");
	fn->vport.ib_capabilities &= ~selected;
	fn->vport.ib_capabilities |= GET(hca_vport_context, in, cap_mask1) & selected;
	return STATUS_OK;
}

static int check_entry(struct mlx5_cmd *cmd, u32 index, u32 entries, size_t out_size)
{
	if (index >= entries)
		return mlx5_refuse(cmd, STATUS_BAD_INDEX, "there is no entry %u", index);
	return mlx5_check_sizes(cmd, 0, out_size);
}

static int query_gid(struct mlx5_cmd *cmd)
{
	u32 index = GET(query_hca_vport_gid_in, cmd->in, gid_index);
	u8 *gid = AT(query_hca_vport_gid_out, cmd->out, gid);
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status)
		status = check_entry(cmd, index, MLX5_GIDS,
				     BYTES(query_hca_vport_gid_out) + MLX5_GID_SIZE);
	if (status)
		return status;
	SET(query_hca_vport_gid_out, cmd->out, gids_num, 1);
	cx_store(gid, 8, MLX5_SUBNET_PREFIX);
	cx_store(gid + 8, 8, index ? 0 : mlx5_guid(fn));
	return STATUS_OK;
}

static int query_pkey(struct mlx5_cmd *cmd)
{
	u32 index = GET(query_hca_vport_pkey_in, cmd->in, pkey_index);
	int status = check_entry(cmd, index, MLX5_PKEYS,
				 BYTES(query_hca_vport_pkey_out) + BYTES(pkey));

	if (!status && !index)
		SET(pkey, AT(query_hca_vport_pkey_out, cmd->out, pkey), pkey, CX_DEFAULT_PKEY);
	return status;
}

static int read_pvlc(struct mlx5_cmd *cmd)
{
	SET(pvlc_reg, cmd->out, vl_hw_cap, MLX5_VL_0_TO_7);
	SET(pvlc_reg, cmd->out, vl_admin, MLX5_VL_0_TO_7);
	SET(pvlc_reg, cmd->out, vl_operational, MLX5_VL_0_TO_7);
	return STATUS_OK;
}

static int read_node_desc(struct mlx5_cmd *cmd)
{
	memcpy(cmd->out, cmd->fn->vport.node_description, MLX5_NODE_DESC_SIZE);
	return STATUS_OK;
}

static int write_node_desc(struct mlx5_cmd *cmd)
{
	memcpy(cmd->fn->vport.node_description, cmd->in, MLX5_NODE_DESC_SIZE);
	return STATUS_OK;
}

static bool serve_ib_rate(struct mlx5_function *fn, struct cx_request *req)
{
	if (!mlx5_is_ib(fn))
		return cx_reject(req, "needs an InfiniBand port");
	if (!cx_ib_rate_serve(req, &fn->port->ib_rate))
		return false;
	if (req->value)
		mlx5_announce_new_rate(fn->port);
	return true;
}

static bool serve_planes(struct mlx5_function *fn, struct cx_request *req)
{
	if (!mlx5_is_ib(fn) && req->value)
		return cx_reject(req, "needs an InfiniBand port");
	return cx_serve_u32(req, &fn->card->config.planes, UINT8_MAX);
}

static const struct mlx5_command commands[] = {
	{ COMMAND(QUERY_HCA_VPORT_CONTEXT, 0x762, query_hca_vport_context), NEEDS(ib_virt),
	  .run = query_context },
	{ COMMAND(MODIFY_HCA_VPORT_CONTEXT, 0x763, modify_hca_vport_context), NEEDS(ib_virt),
	  .run = modify_context },
	{ COMMAND(QUERY_HCA_VPORT_GID, 0x764, query_hca_vport_gid), NEEDS(ib_virt),
	  .run = query_gid },
	/* A RoCE port has a P_Key too. */
	{ COMMAND(QUERY_HCA_VPORT_PKEY, 0x765, query_hca_vport_pkey), .run = query_pkey },
	{ NULL }
};

static const struct mlx5_register registers[] = {
	{ REGISTER(PVLC, 0x500f, BYTES(pvlc_reg)), NEEDS(ib_virt), .per_port = true,
	  .read = read_pvlc },
	{ REGISTER(NODE_DESC, 0x6001, MLX5_NODE_DESC_SIZE),
	  .read = read_node_desc, .write = write_node_desc },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "ib_rate", .serve = serve_ib_rate },
	{ "planes", .serve = serve_planes },
	{ NULL }
};

const struct mlx5_feature mlx5_infiniband_feature = { commands, registers, keys };
