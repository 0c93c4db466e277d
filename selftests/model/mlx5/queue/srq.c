// SPDX-License-Identifier: GPL-2.0-only
/* Shared receive queues: RMPs, and those of XRC, which have a CQ of their own. */
#include "queue.h"

#define RMP_WQ		(IFC(create_rmp_in, ctx) + IFC(rmpc, wq))
#define XRC_CONTEXT	IFC(create_xrc_srq_in, xrc_srq_context_entry)

static int create_rmp(struct mlx5_cmd *cmd)
{
	const u8 *wq = AT(rmpc, AT(create_rmp_in, cmd->in, ctx), wq);

	cmd->created->wq.limit = GET(wq, wq, lwm);
	return mlx5_create_wq(cmd, wq);
}

static int modify_rmp(struct mlx5_cmd *cmd)
{
	const u8 *wq = AT(rmpc, AT(modify_rmp_in, cmd->in, ctx), wq);

	if (GET(rmp_bitmask, AT(modify_rmp_in, cmd->in, bitmask), lwm))
		cmd->refs[0]->wq.limit = GET(wq, wq, lwm);
	return STATUS_OK;
}

static int query_rmp(struct mlx5_cmd *cmd)
{
	u8 *rmpc = AT(query_rmp_out, cmd->out, rmp_context);

	SET(rmpc, rmpc, state, WQ_READY);
	SET(wq, AT(rmpc, rmpc, wq), lwm, cmd->refs[0]->wq.limit);
	return STATUS_OK;
}

static int create_xrc_srq(struct mlx5_cmd *cmd)
{
	const u8 *context = AT(create_xrc_srq_in, cmd->in, xrc_srq_context_entry);
	struct mlx5_ring ring = mlx5_ring_in_pages(GET(srqc, context, log_page_size),
						   GET(srqc, context, page_offset));
	struct mlx5_object *srq = cmd->created;

	srq->wq.pd = cmd->refs[0]->id;
	srq->wq.cqn = cmd->refs[1]->id;
	srq->wq.domain = cmd->refs[2]->id;
	srq->wq.user_index = GET(xrc_srqc, context, user_index);
	srq->wq.doorbell_record = GET(srqc, context, dbr_addr);
	srq->wq.limit = GET(srqc, context, lwm);
	ring.log_entries = GET(srqc, context, log_srq_size);
	ring.log_stride = MLX5_LOG_SEGMENT_SIZE + GET(srqc, context, log_rq_stride);
	return mlx5_ring_map(cmd, srq, ring, AT(create_xrc_srq_in, cmd->in, pas));
}

static int arm_xrc_srq(struct mlx5_cmd *cmd)
{
	cmd->refs[0]->wq.limit = GET(arm_xrc_srq_in, cmd->in, lwm);
	return STATUS_OK;
}

static int query_xrc_srq(struct mlx5_cmd *cmd)
{
	SET(srqc, AT(query_xrc_srq_out, cmd->out, xrc_srq_context_entry), lwm,
	    cmd->refs[0]->wq.limit);
	return STATUS_OK;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(CREATE_XRC_SRQ, 0x705, create_xrc_srq), NEEDS(xrc), .creates = OBJ_XRC_SRQ,
	  .run = create_xrc_srq,
	  .refs = { { OBJ_PD, XRC_CONTEXT + IFC(srqc, pd) },
		    { OBJ_CQ, XRC_CONTEXT + IFC(srqc, cqn) },
		    { OBJ_XRCD, XRC_CONTEXT + IFC(srqc, xrcd) } } },
	{ COMMAND(DESTROY_XRC_SRQ, 0x706, destroy_xrc_srq), DESTROYS(OBJ_XRC_SRQ) },
	{ COMMAND(QUERY_XRC_SRQ, 0x707, query_xrc_srq), ON(OBJ_XRC_SRQ), .run = query_xrc_srq },
	{ COMMAND(ARM_XRC_SRQ, 0x708, arm_xrc_srq), ON(OBJ_XRC_SRQ), .run = arm_xrc_srq },
	{ COMMAND(CREATE_RMP, 0x90c, create_rmp), .creates = OBJ_RMP, .run = create_rmp,
	  .refs = { { OBJ_PD, RMP_WQ + IFC(wq, pd) } } },
	{ COMMAND(MODIFY_RMP, 0x90d, modify_rmp), ON(OBJ_RMP), .run = modify_rmp },
	{ COMMAND(DESTROY_RMP, 0x90e, destroy_rmp), DESTROYS(OBJ_RMP) },
	{ COMMAND(QUERY_RMP, 0x90f, query_rmp), ON(OBJ_RMP), .run = query_rmp },
	{ NULL }
};

const struct mlx5_feature mlx5_srq_feature = { .commands = commands };
