// SPDX-License-Identifier: GPL-2.0-only
/* Ethernet send and receive queues. */
#include "queue.h"

#define WQ_TYPE_CYCLIC	1
#define SQC		IFC(create_sq_in, ctx)
#define RQC		IFC(create_rq_in, ctx)

int mlx5_create_wq(struct mlx5_cmd *cmd, const u8 *wq)
{
	struct mlx5_ring ring = mlx5_ring_in_pages(GET(wq, wq, log_wq_pg_sz),
						   GET(wq, wq, page_offset));

	ring.log_entries = GET(wq, wq, log_wq_sz);
	ring.log_stride = GET(wq, wq, log_wq_stride);
	if (ring.log_stride < MLX5_LOG_SEGMENT_SIZE)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "the stride is less than a segment");
	cmd->created->wq.pd = GET(wq, wq, pd);
	cmd->created->wq.doorbell_record = GET(wq, wq, dbr_addr);
	return mlx5_ring_map(cmd, cmd->created, ring, AT(wq, wq, pas));
}

static int create_cyclic(struct mlx5_cmd *cmd, const u8 *wq, u32 user_index)
{
	if (GET(wq, wq, wq_type) != WQ_TYPE_CYCLIC)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "only cyclic queues are modelled");
	cmd->created->wq.cqn = cmd->refs[0]->id;
	cmd->created->wq.user_index = user_index;
	return mlx5_create_wq(cmd, wq);
}

/* An SQ that sends no frames has no TIS. */
static int create_sq(struct mlx5_cmd *cmd)
{
	const u8 *sqc = AT(create_sq_in, cmd->in, ctx);
	const struct mlx5_object *tis;

	tis = mlx5_object_find(&cmd->fn->objects, OBJ_TIS, GET(sqc, sqc, tis_num_0));
	if (tis)
		cmd->created->wq.domain = tis->transport.domain;
	return create_cyclic(cmd, AT(sqc, sqc, wq), GET(sqc, sqc, user_index));
}

static int create_rq(struct mlx5_cmd *cmd)
{
	const u8 *rqc = AT(create_rq_in, cmd->in, ctx);

	return create_cyclic(cmd, AT(rqc, rqc, wq), GET(rqc, rqc, user_index));
}

static int move(struct mlx5_cmd *cmd, unsigned int from, unsigned int to)
{
	struct mlx5_object *queue = cmd->refs[0];

	if (from != queue->wq.state)
		return mlx5_refuse(cmd, STATUS_BAD_RES_STATE, "the queue is in state %u, not %u",
				   queue->wq.state, from);
	if (to != WQ_RESET && to != WQ_READY && to != WQ_ERROR)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "there is no state %u", to);
	queue->wq.state = to;
	if (to == WQ_RESET)
		queue->ring.next = 0;
	return STATUS_OK;
}

static int modify_sq(struct mlx5_cmd *cmd)
{
	return move(cmd, GET(modify_sq_in, cmd->in, sq_state),
		    GET(sqc, AT(modify_sq_in, cmd->in, ctx), state));
}

static int modify_rq(struct mlx5_cmd *cmd)
{
	return move(cmd, GET(modify_rq_in, cmd->in, rq_state),
		    GET(rqc, AT(modify_rq_in, cmd->in, ctx), state));
}

static int query_sq(struct mlx5_cmd *cmd)
{
	SET(sqc, AT(query_sq_out, cmd->out, sq_context), state, cmd->refs[0]->wq.state);
	return STATUS_OK;
}

static int query_rq(struct mlx5_cmd *cmd)
{
	SET(rqc, AT(query_rq_out, cmd->out, rq_context), state, cmd->refs[0]->wq.state);
	return STATUS_OK;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(CREATE_SQ, 0x904, create_sq), NEEDS(eth_net_offloads),
	  .creates = OBJ_SQ, .run = create_sq,
	  .refs = { { OBJ_CQ, SQC + IFC(sqc, cqn) },
		    { OBJ_PD, SQC + IFC(sqc, wq) + IFC(wq, pd) },
		    { OBJ_UAR, SQC + IFC(sqc, wq) + IFC(wq, uar_page) } } },
	{ COMMAND(MODIFY_SQ, 0x905, modify_sq), ON(OBJ_SQ), .run = modify_sq },
	{ COMMAND(DESTROY_SQ, 0x906, destroy_sq), DESTROYS(OBJ_SQ) },
	{ COMMAND(QUERY_SQ, 0x907, query_sq), ON(OBJ_SQ), .run = query_sq },
	{ COMMAND(CREATE_RQ, 0x908, create_rq), NEEDS(eth_net_offloads),
	  .creates = OBJ_RQ, .run = create_rq, .refs = { { OBJ_CQ, RQC + IFC(rqc, cqn) } } },
	{ COMMAND(MODIFY_RQ, 0x909, modify_rq), ON(OBJ_RQ), .run = modify_rq },
	{ COMMAND(DESTROY_RQ, 0x90a, destroy_rq), DESTROYS(OBJ_RQ) },
	{ COMMAND(QUERY_RQ, 0x90b, query_rq), ON(OBJ_RQ), .run = query_rq },
	{ NULL }
};

const struct mlx5_feature mlx5_wq_feature = { .commands = commands };
