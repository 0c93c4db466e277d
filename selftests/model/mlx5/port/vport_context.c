// SPDX-License-Identifier: GPL-2.0-only
/* A vport's two contexts, which drivers change field by field. */
#include <string.h>

#include "port.h"

/* A bit of a field_select, and a field that it writes */
struct selection {
	unsigned int bit;
	unsigned int field;
};

#define NIC(bit, field) \
	{ IFC(modify_nic_vport_field_select, bit), IFC(nic_vport_context, field) }
#define ESW(bit, field) \
	{ IFC(esw_vport_context_fields_select, bit), IFC(esw_vport_context, field) }

/* Address lists are not kept: every frame that reaches a port reaches its flow tables. */
static const struct selection nic_fields[] = {
	{ IFC(modify_nic_vport_field_select, permanent_address), MLX5_PERMANENT_MAC },
	NIC(node_guid, node_guid),
	NIC(port_guid, port_guid),
	NIC(mtu, mtu),
	NIC(roce_en, roce_en),
	NIC(min_inline, min_wqe_inline_mode),
	NIC(promisc, promisc_uc),
	NIC(promisc, promisc_mc),
	NIC(promisc, promisc_all),
	NIC(affiliation, affiliation_criteria),
	NIC(affiliation, affiliated_vhca_id),
};

static const struct selection esw_fields[] = {
	ESW(fdb_to_vport_reg_c_id, fdb_to_vport_reg_c_id),
	ESW(vport_cvlan_strip, vport_cvlan_strip),
	ESW(vport_cvlan_insert, vport_cvlan_insert),
	ESW(vport_cvlan_insert, cvlan_pcp),
	ESW(vport_cvlan_insert, cvlan_id),
};

static void copy_selected(const struct selection *rows, size_t count, const u8 *select,
			  const u8 *from, u8 *to)
{
	for (size_t i = 0; i < count; i++)
		if (ifc_get(select, rows[i].bit))
			ifc_set(to, rows[i].field, ifc_get(from, rows[i].field));
}

static int query_nic_context(struct mlx5_cmd *cmd)
{
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status)
		memcpy(AT(query_nic_vport_context_out, cmd->out, nic_vport_context),
		       fn->vport.nic_context, sizeof(fn->vport.nic_context));
	return status;
}

/* Criteria of 0 end an affiliation. */
static int check_affiliation(struct mlx5_cmd *cmd, const u8 *context)
{
	u32 vhca_id = GET(nic_vport_context, context, affiliated_vhca_id);
	u32 criteria = GET(nic_vport_context, context, affiliation_criteria);
	const struct mlx5_function *master = mlx5_pf_by_vhca_id(cmd->fn->card, vhca_id);
	u32 offered = CAP(cmd->fn, affiliate_nic_vport_criteria);

	if (!offered || (criteria && criteria != offered))
		return mlx5_refuse_without(cmd, "affiliation", "affiliate_nic_vport_criteria");
	if (criteria && (!master || CAP(master, num_vhca_ports) <= cmd->fn->port->index))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "vhca %#x has no port for it", vhca_id);
	return STATUS_OK;
}

static int modify_nic_context(struct mlx5_cmd *cmd)
{
	const u8 *context = AT(modify_nic_vport_context_in, cmd->in, nic_vport_context);
	const u8 *select = AT(modify_nic_vport_context_in, cmd->in, field_select);
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status && GET(modify_nic_vport_field_select, select, affiliation))
		status = check_affiliation(cmd, context);
	if (!status)
		copy_selected(nic_fields, CX_COUNT(nic_fields), select, context,
			      fn->vport.nic_context);
	return status;
}

static int query_esw_context(struct mlx5_cmd *cmd)
{
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status)
		memcpy(AT(query_esw_vport_context_out, cmd->out, esw_vport_context),
		       fn->vport.esw_context, sizeof(fn->vport.esw_context));
	return status;
}

static int modify_esw_context(struct mlx5_cmd *cmd)
{
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status)
		copy_selected(esw_fields, CX_COUNT(esw_fields),
			      AT(modify_esw_vport_context_in, cmd->in, field_select),
			      AT(modify_esw_vport_context_in, cmd->in, esw_vport_context),
			      fn->vport.esw_context);
	return status;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(QUERY_ESW_VPORT_CONTEXT, 0x752, query_esw_vport_context), NEEDS(eswitch_manager),
	  .run = query_esw_context },
	{ COMMAND(MODIFY_ESW_VPORT_CONTEXT, 0x753, modify_esw_vport_context),
	  NEEDS(eswitch_manager), .run = modify_esw_context },
	{ COMMAND(QUERY_NIC_VPORT_CONTEXT, 0x754, query_nic_vport_context),
	  .run = query_nic_context },
	{ COMMAND(MODIFY_NIC_VPORT_CONTEXT, 0x755, modify_nic_vport_context),
	  .run = modify_nic_context },
	{ NULL }
};

const struct mlx5_feature mlx5_vport_context_feature = { .commands = commands };
