// SPDX-License-Identifier: GPL-2.0-only
/* Q counters. Every counter set of a function shows the same values. */
#include <string.h>

#include "port.h"

#define COUNTER(counter)	.name = #counter, .field = IFC(query_q_counter_out, counter)

static const struct counter {
	const char *name;
	unsigned int field;
	struct mlx5_need need;	/* without it the counter reads 0 */
} counters[] = {
	{ COUNTER(rx_write_requests) },
	{ COUNTER(rx_read_requests) },
	{ COUNTER(rx_atomic_requests) },
	{ COUNTER(rx_dct_connect) },
	{ COUNTER(out_of_buffer) },
	{ COUNTER(out_of_sequence), NEEDS(out_of_seq_cnt) },
	{ COUNTER(duplicate_request), NEEDS(retransmission_q_counters) },
	{ COUNTER(rnr_nak_retry_err), NEEDS(retransmission_q_counters) },
	{ COUNTER(packet_seq_err), NEEDS(retransmission_q_counters) },
	{ COUNTER(implied_nak_seq_err), NEEDS(retransmission_q_counters) },
	{ COUNTER(local_ack_timeout_err), NEEDS(retransmission_q_counters) },
	{ COUNTER(resp_local_length_error), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(resp_cqe_error), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_cqe_error), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_remote_invalid_request), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_remote_access_errors), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(resp_remote_access_errors), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(resp_cqe_flush_error), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_cqe_flush_error), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_transport_retries_exceeded), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(req_rnr_retries_exceeded), NEEDS(enhanced_error_q_counters) },
	{ COUNTER(roce_adp_retrans) },
	{ COUNTER(roce_adp_retrans_to) },
	{ COUNTER(roce_slow_restart) },
	{ COUNTER(roce_slow_restart_cnps) },
	{ COUNTER(roce_slow_restart_trans) },
};

static_assert(CX_COUNT(counters) <= MLX5_Q_COUNTERS, "raise MLX5_Q_COUNTERS");

void mlx5_count_field(struct mlx5_function *fn, unsigned int field)
{
	for (size_t i = 0; i < CX_COUNT(counters); i++)
		fn->q_counters[i] += counters[i].field == field;
}

static int check_set(struct mlx5_cmd *cmd, struct mlx5_function *owner)
{
	u32 id = GET(query_q_counter_in, cmd->in, counter_set_id);

	if (GET(query_q_counter_in, cmd->in, other_vport) && !CAP(cmd->fn, q_counter_other_vport))
		return mlx5_refuse_without(cmd, "other_vport", "q_counter_other_vport");
	if (GET(query_q_counter_in, cmd->in, aggregate)) {
		if (!CAP(cmd->fn, q_counter_aggregation))
			return mlx5_refuse_without(cmd, "aggregate", "q_counter_aggregation");
	} else if (!mlx5_object_find(&owner->objects, OBJ_Q_COUNTER, id)) {
		return mlx5_refuse(cmd, STATUS_BAD_RESOURCE, "there is no Q counter %#x", id);
	}
	return STATUS_OK;
}

static int query_q_counter(struct mlx5_cmd *cmd)
{
	struct mlx5_function *fn;
	int status = mlx5_addressed_vport(cmd, &fn);

	if (!status)
		status = check_set(cmd, fn);
	if (status)
		return status;
	for (size_t i = 0; i < CX_COUNT(counters); i++)
		if (mlx5_has(cmd->fn, &counters[i].need))
			ifc_set(cmd->out, counters[i].field, fn->q_counters[i]);
	if (GET(query_q_counter_in, cmd->in, clear))
		memset(fn->q_counters, 0, sizeof(fn->q_counters));
	return STATUS_OK;
}

static bool serve_counter(struct mlx5_function *fn, struct cx_request *req)
{
	for (size_t i = 0; i < CX_COUNT(counters); i++)
		if (!strcmp(counters[i].name, req->name))
			return cx_serve_u32(req, &fn->q_counters[i], UINT32_MAX);
	return cx_reject(req, "there is no such Q counter");
}

static const struct mlx5_command commands[] = {
	{ COMMAND(ALLOC_Q_COUNTER, 0x771, alloc_q_counter), .creates = OBJ_Q_COUNTER },
	{ COMMAND(DEALLOC_Q_COUNTER, 0x772, dealloc_q_counter), DESTROYS(OBJ_Q_COUNTER) },
	{ COMMAND(QUERY_Q_COUNTER, 0x773, query_q_counter), .run = query_q_counter },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "q.", .serve = serve_counter },
	{ NULL }
};

const struct mlx5_feature mlx5_q_counters_feature = { .commands = commands, .keys = keys };
