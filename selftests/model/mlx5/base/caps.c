// SPDX-License-Identifier: GPL-2.0-only
/* Capabilities: what each kind of function offers. A field that is not listed here is 0. */
#include <string.h>

#include "base.h"

/* A row applies to a function that has one of its kinds and one of its link layers. */
enum {
	PF = 1 << KIND_PF,
	VF = 1 << KIND_VF,
	SF = 1 << KIND_SF,
	ETH = 1 << 3,
	IB = 1 << 4,
	ALL = PF | VF | SF | ETH | IB,
	ALL_ETH = ALL & ~IB,
	ALL_IB = ALL & ~ETH,
	ALL_PF = PF | ETH | IB,
	PF_ETH = PF | ETH,
};

enum { COMPARE_AND_SWAP = 1, FETCH_AND_ADD = 2 };

#define OP_MOD_CURRENT		1
#define AFFILIATE_BY_GUID	1

struct cap {
	enum mlx5_cap_page page;
	const char *name;
	unsigned int field;
	unsigned int who;
	u32 value;
	u32 (*compute)(const struct mlx5_function *fn);
};

static u32 vhca_id(const struct mlx5_function *fn)
{
	return mlx5_vhca_id(fn);
}

static u32 clock_khz(const struct mlx5_function *fn)
{
	return fn->card->config.khz;
}

static u32 clock_mhz(const struct mlx5_function *fn)
{
	return clock_khz(fn) / 1000;
}

static u32 has_planes(const struct mlx5_function *fn)
{
	return fn->card->config.planes != 0;
}

/* Fast registration changes a key's page size. Without that, the driver caches no keys. */
static u32 lacks_fast_reg(const struct mlx5_function *fn)
{
	return !fn->card->config.fast_reg;
}

static u32 can_lag(const struct mlx5_function *fn)
{
	return fn->card->config.ports > 1 && !fn->card->multiport;
}

static u32 lag_ports(const struct mlx5_function *fn)
{
	return can_lag(fn) ? fn->card->config.ports : 0;
}

static u32 native_port(const struct mlx5_function *fn)
{
	return fn->port->index + 1;
}

/* In multi-port mode the first PF has all the RoCE ports, and the others affiliate with it. */
static u32 vhca_ports(const struct mlx5_function *fn)
{
	return fn->card->multiport && !fn->port->index ? fn->card->config.ports : 0;
}

static u32 affiliation(const struct mlx5_function *fn)
{
	return fn->card->multiport ? AFFILIATE_BY_GUID : 0;
}

#define ROW(in_page, layout, cap, kinds) \
	.page = (in_page), .name = #cap, .field = IFC(layout, cap), .who = (kinds)
#define GENERAL(cap, kinds)	ROW(CAPS_GENERAL, cmd_hca_cap, cap, kinds)
#define GENERAL_2(cap, kinds)	ROW(CAPS_GENERAL_2, cmd_hca_cap_2, cap, kinds)
#define ETHERNET(cap)	ROW(CAPS_ETHERNET, per_protocol_networking_offload_caps, cap, ALL_ETH)
#define ATOMIC(cap)		ROW(CAPS_ATOMIC, atomic_caps, cap, ALL)
#define ROCE(cap)		ROW(CAPS_ROCE, roce_cap, cap, ALL_ETH)
#define ESWITCH(cap)		ROW(CAPS_ESWITCH, e_switch_cap, cap, PF_ETH)
#define ESWITCH_TABLES(cap)	ROW(CAPS_ESWITCH_TABLES, flow_table_eswitch_cap, cap, PF_ETH)
#define PORT_SELECTION(cap)	ROW(CAPS_PORT_SELECTION, port_selection_cap, cap, PF_ETH)

static const struct cap caps[] = {
	/* Any function */
	{ GENERAL(hca_cap_2, ALL), 1 },
	{ GENERAL(vhca_id, ALL), .compute = vhca_id },
	{ GENERAL(num_ports, ALL), 1 },
	{ GENERAL(native_port_num, ALL), .compute = native_port },
	{ GENERAL(device_frequency_khz, ALL), .compute = clock_khz },
	{ GENERAL(device_frequency_mhz, ALL), .compute = clock_mhz },
	{ GENERAL(log_pg_sz, ALL), MLX5_LOG_PAGE_SIZE },
	{ GENERAL(log_bf_reg_size, ALL), 9 },
	{ GENERAL(cqe_version, ALL), 1 },
	{ GENERAL(cq_moderation, ALL), 1 },
	{ GENERAL(pcam_reg, ALL), 1 },

	/* Firmware's version, and its activation */
	{ GENERAL(mcam_reg, ALL_PF), 1 },
	{ GENERAL(general_notification_event, ALL_PF), 1 },
	{ GENERAL(fast_teardown, ALL_PF), 1 },
	{ GENERAL(pci_sync_for_fw_update_event, ALL_PF), 1 },

	/* Limits */
	{ GENERAL(log_max_eq, ALL), MLX5_LOG_EQS },
	{ GENERAL(log_max_cq, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_qp, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_srq, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_pd, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_xrcd, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_mkey, ALL), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_transport_domain, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_sq, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_rq, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_tis, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_tir, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_rqt, ALL_ETH), MLX5_LOG_OBJECTS },
	{ GENERAL(log_max_rqt_size, ALL_ETH), MLX5_LOG_RQT_SIZE },
	{ GENERAL(log_max_eq_sz, ALL), MLX5_LOG_QUEUE_SIZE },
	{ GENERAL(log_max_cq_sz, ALL), MLX5_LOG_QUEUE_SIZE },
	{ GENERAL(log_max_qp_sz, ALL), MLX5_LOG_QUEUE_SIZE },
	{ GENERAL(log_max_srq_sz, ALL), MLX5_LOG_QUEUE_SIZE },
	{ GENERAL(log_max_wq_sz, ALL), MLX5_LOG_QUEUE_SIZE },
	{ GENERAL(max_wqe_sz_sq, ALL), 1024 },
	{ GENERAL(max_wqe_sz_rq, ALL), 512 },
	{ GENERAL(log_max_msg, ALL), MLX5_LOG_MESSAGE_SIZE },
	{ GENERAL(log_max_ra_req_qp, ALL), 4 },
	{ GENERAL(log_max_ra_res_qp, ALL), 4 },
	{ GENERAL(log_max_mcg, ALL), MLX5_LOG_MULTICASTS },
	{ GENERAL(max_qp_mcg, ALL), 1 << MLX5_LOG_MULTICASTS },
	{ GENERAL(log_max_klm_list_size, ALL), 16 },
	{ GENERAL(log_max_current_uc_list, ALL_ETH), 7 },
	{ GENERAL(log_max_current_mc_list, ALL_ETH), 9 },
	{ GENERAL(log_max_vlan_list, ALL_ETH), 9 },
	{ GENERAL(log_max_l2_table, PF_ETH), MLX5_LOG_L2_TABLE_SIZE },
	{ GENERAL(max_flow_counter_15_0, ALL_ETH), 1 << MLX5_LOG_OBJECTS },

	/* RDMA */
	{ GENERAL(rc, ALL), 1 },
	{ GENERAL(uc, ALL), 1 },
	{ GENERAL(ud, ALL), 1 },
	{ GENERAL(xrc, ALL), 1 },
	{ GENERAL(umr_modify_entity_size_disabled, ALL), .compute = lacks_fast_reg },
	{ GENERAL(imaicl, ALL), 1 },	/* memory windows */
	{ GENERAL(block_lb_mc, ALL), 1 },
	{ GENERAL(cq_resize, ALL), 1 },
	{ GENERAL(cq_oi, ALL), 1 },
	{ GENERAL(atomic, ALL), 1 },
	{ ATOMIC(atomic_operations), COMPARE_AND_SWAP | FETCH_AND_ADD },
	{ ATOMIC(atomic_size_qp), sizeof(u64) },
	{ ATOMIC(atomic_req_8B_endianness_mode), 1 },	/* the host's */
	{ GENERAL(roce, ALL_ETH), 1 },
	{ ROCE(l3_type), 0x7 },
	{ ROCE(roce_version), 0x5 },
	{ ROCE(r_roce_dest_udp_port), 4791 },
	{ ROCE(r_roce_min_src_udp_port), 0xc000 },
	{ ROCE(roce_address_table_size), MLX5_ROCE_ADDRESSES },
	{ GENERAL(num_vhca_ports, PF_ETH), .compute = vhca_ports },
	{ GENERAL(affiliate_nic_vport_criteria, PF_ETH), .compute = affiliation },

	/* Counters */
	{ GENERAL(vport_counters, ALL), 1 },
	{ GENERAL(max_qp_cnt, ALL), UINT8_MAX },
	{ GENERAL(out_of_seq_cnt, ALL), 1 },
	{ GENERAL(retransmission_q_counters, ALL), 1 },
	{ GENERAL(enhanced_error_q_counters, ALL), 1 },
	{ GENERAL(roce_accl, ALL & ~VF), 1 },
	{ GENERAL(q_counter_other_vport, PF_ETH), 1 },
	{ GENERAL(q_counter_aggregation, PF_ETH), 1 },

	/* InfiniBand */
	{ GENERAL(ib_virt, ALL_IB), 1 },
	{ GENERAL_2(multiplane, ALL_IB), .compute = has_planes },
	{ GENERAL_2(multiplane_qp_ud, ALL_IB), .compute = has_planes },

	/* Ethernet */
	{ GENERAL(port_type, ALL_ETH), 1 },
	{ GENERAL(eth_net_offloads, ALL_ETH), 1 },
	{ GENERAL(nic_flow_table, ALL_ETH), 1 },
	{ ETHERNET(csum_cap), 1 },
	{ ETHERNET(vlan_cap), 1 },
	{ ETHERNET(max_lso_cap), 18 },
	{ ETHERNET(rss_ind_tbl_cap), 8 },
	{ ETHERNET(self_lb_en_modifiable), 1 },
	{ ETHERNET(wqe_inline_mode), 2 },	/* none is required */
	{ ROW(CAPS_PORT_FEATURES, pcam_enhanced_features, ptys_extended_ethernet, ALL_ETH), 1 },

	/* The e-switch */
	{ GENERAL(vport_group_manager, ALL_PF), 1 },
	{ GENERAL(vhca_resource_manager, PF_ETH), 1 },
	{ GENERAL(eswitch_manager, PF_ETH), 1 },
	{ GENERAL(uplink_follow, PF_ETH), 1 },
	{ ESWITCH(vport_cvlan_strip), 1 },
	{ ESWITCH(vport_cvlan_insert_if_not_exist), 1 },
	{ ESWITCH(nic_vport_node_guid_modify), 1 },
	{ ESWITCH(esw_uplink_ingress_acl), 1 },
	{ ESWITCH(esw_vport_state_max_tx_speed), 1 },
	{ ESWITCH_TABLES(fdb_to_vport_reg_c_id), 1 },
	{ ESWITCH_TABLES(flow_source), 1 },	/* 6.1 shares no FDB without it */

	/* LAG, the shared FDB and the multiport e-switch */
	{ GENERAL(lag_master, PF_ETH), .compute = can_lag },
	{ GENERAL(num_lag_ports, PF_ETH), .compute = lag_ports },
	{ GENERAL(lag_native_fdb_selection, PF_ETH), 1 },
	{ GENERAL(create_lag_when_not_master_up, PF_ETH), 1 },
	{ GENERAL(port_selection_cap, PF_ETH), 1 },
	{ PORT_SELECTION(port_select_flow_table), 1 },
	{ ESWITCH(merged_eswitch), 1 },
	{ ESWITCH(root_ft_on_other_esw), 1 },
	{ ESWITCH(esw_shared_ingress_acl), 1 },

	/* SFs */
	{ GENERAL(sf, PF_ETH), 1 },
	{ GENERAL(max_num_sf, PF_ETH), MLX5_SFS },
	{ GENERAL(sf_base_id, PF_ETH), MLX5_SF_BASE_ID },
	{ GENERAL(log_min_sf_size, PF_ETH), MLX5_LOG_AREA_SIZE - MLX5_LOG_PAGE_SIZE },
	{ GENERAL(vhca_state, PF_ETH), 1 },
};

static_assert(CX_COUNT(caps) <= MLX5_MAX_CAPS, "raise MLX5_MAX_CAPS");

/* The general capability that says that a page exists */
static const struct page {
	enum mlx5_cap_page page;
	struct mlx5_need need;
} pages[] = {
	{ CAPS_GENERAL, .need = { NULL } },
	{ CAPS_GENERAL_2, NEEDS(hca_cap_2) },
	{ CAPS_ETHERNET, NEEDS(eth_net_offloads) },
	{ CAPS_ATOMIC, NEEDS(atomic) },
	{ CAPS_ROCE, NEEDS(roce) },
	{ CAPS_NIC_TABLES, NEEDS(nic_flow_table) },
	{ CAPS_ESWITCH_TABLES, NEEDS(eswitch_manager) },
	{ CAPS_ESWITCH, NEEDS(eswitch_manager) },
	{ CAPS_PORT_SELECTION, NEEDS(port_selection_cap) },
};

static u32 offer(const struct mlx5_function *fn, size_t i)
{
	if (!(caps[i].who & cx_bit(fn->kind)) || !(caps[i].who & (mlx5_is_ib(fn) ? IB : ETH)))
		return 0;
	if (fn->card->cap_withheld[i])
		return 0;
	return caps[i].compute ? caps[i].compute(fn) : caps[i].value;
}

/* A driver sees one firmware for as long as it is bound, whatever nicctl changes meanwhile. */
void mlx5_caps_latch(struct mlx5_function *fn)
{
	for (size_t i = 0; i < CX_COUNT(caps); i++)
		fn->offered_caps[i] = offer(fn, i);
	memcpy(fn->current_caps, fn->offered_caps, sizeof(fn->current_caps));
	fn->khz = fn->card->config.khz;
	fn->planes = fn->card->config.planes;
}

u32 mlx5_cap(const struct mlx5_function *fn, enum mlx5_cap_page page, unsigned int field)
{
	for (size_t i = 0; i < CX_COUNT(caps); i++)
		if (caps[i].page == page && caps[i].field == field)
			return fn->current_caps[i];
	return 0;
}

bool mlx5_has(const struct mlx5_function *fn, const struct mlx5_need *need)
{
	return !need->name || mlx5_cap(fn, CAPS_GENERAL, need->field);
}

static int check_page(struct mlx5_cmd *cmd, unsigned int page)
{
	for (const struct page *row = pages; row < pages + CX_COUNT(pages); row++) {
		if (row->page != page)
			continue;
		if (!mlx5_has(cmd->fn, &row->need))
			return mlx5_refuse_without(cmd, "this page", row->need.name);
		return STATUS_OK;
	}
	return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown capability page %#x", page);
}

static int query_hca_cap(struct mlx5_cmd *cmd)
{
	const struct mlx5_function *fn = cmd->fn, *other = NULL;
	const u32 *own = cmd->op_mod & OP_MOD_CURRENT ? fn->current_caps : fn->offered_caps;
	u32 number = GET(query_hca_cap_in, cmd->in, function_id);
	u8 *out = AT(query_hca_cap_out, cmd->out, capability);
	unsigned int page = cmd->op_mod >> 1;
	int status = check_page(cmd, page);

	if (status)
		return status;
	if (GET(query_hca_cap_in, cmd->in, other_function)) {
		other = mlx5_function_find(fn->port, number);
		if (!CAP(fn, vport_group_manager) || !other)
			return mlx5_refuse(cmd, STATUS_BAD_PARAM, "it has no function %#x", number);
	}

	for (size_t i = 0; i < CX_COUNT(caps); i++)
		if (caps[i].page == page)
			ifc_set(out, caps[i].field, other ? offer(other, i) : own[i]);
	mlx5_describe_tables(page, out);
	return STATUS_OK;
}

static int set_hca_cap(struct mlx5_cmd *cmd)
{
	const u8 *in = AT(set_hca_cap_in, cmd->in, capability);
	unsigned int page = cmd->op_mod >> 1;
	struct mlx5_function *fn = cmd->fn;
	int status = check_page(cmd, page);

	if (status)
		return status;
	if (GET(set_hca_cap_in, cmd->in, other_function))
		return mlx5_refuse(cmd, STATUS_BAD_OP, "other_function is not modelled");
	if (fn->phase == PHASE_RUNNING)
		return mlx5_refuse(cmd, STATUS_BAD_SYS_STATE, "after INIT_HCA");

	for (size_t i = 0; i < CX_COUNT(caps); i++)
		if (caps[i].page == page && ifc_get(in, caps[i].field) > fn->offered_caps[i])
			return mlx5_refuse(cmd, STATUS_BAD_PARAM, "%s is over its maximum",
					   caps[i].name);
	for (size_t i = 0; i < CX_COUNT(caps); i++)
		if (caps[i].page == page)
			fn->current_caps[i] = ifc_get(in, caps[i].field);
	return STATUS_OK;
}

/* Only flags: the model's own limits would not follow a changed number. */
static bool serve_cap(struct mlx5_function *fn, struct cx_request *req)
{
	for (size_t i = 0; i < CX_COUNT(caps); i++) {
		u32 value = offer(fn, i);

		if (strcmp(caps[i].name, req->name) != 0 || ifc_width(caps[i].field) != 1)
			continue;
		if (!cx_serve_u32(req, &value, 1))
			return false;
		if (req->value)
			fn->card->cap_withheld[i] = !value;
		return true;
	}
	return cx_reject(req, "the model has no such one-bit capability");
}

static bool serve_multiport(struct mlx5_function *fn, struct cx_request *req)
{
	if (mlx5_is_ib(fn) || fn->card->config.ports < 2)
		return cx_reject(req, "needs an Ethernet card with two ports or more");
	return cx_serve_switch(req, &fn->card->multiport, "0", "1");
}

static const struct mlx5_command commands[] = {
	{ COMMAND(QUERY_HCA_CAP, 0x100, query_hca_cap), .run = query_hca_cap, .before_init = true },
	{ COMMAND(SET_HCA_CAP, 0x109, set_hca_cap), .run = set_hca_cap, .before_init = true },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "cap.", .serve = serve_cap },
	{ "multiport", .serve = serve_multiport },
	{ NULL }
};

const struct mlx5_feature mlx5_caps_feature = { .commands = commands, .keys = keys };
