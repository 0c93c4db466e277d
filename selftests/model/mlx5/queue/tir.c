// SPDX-License-Identifier: GPL-2.0-only
/* What stands between Ethernet queues and the port: TISes, TIRs and tables of RQs. */
#include <string.h>

#include "queue.h"

#define TISC		IFC(create_tis_in, ctx)
#define TIRC		IFC(create_tir_in, ctx)
#define TIR_DIRECT	0
#define RQN_SIZE	4
#define MAX_RQS		cx_bit(MLX5_LOG_RQT_SIZE)

/* Flows are spread, but not by the driver's hash key. */
struct mlx5_object *mlx5_rq_behind(struct mlx5_function *fn, const struct mlx5_object *tir,
				   u32 flow)
{
	u32 id = tir->transport.target;

	if (!tir->transport.direct) {
		const struct mlx5_object *rqt = mlx5_object_find(&fn->objects, OBJ_RQT, id);

		if (!rqt || !rqt->rqt.size)
			return NULL;
		id = cx_load((const u8 *)rqt->state + (size_t)(flow % rqt->rqt.size) * RQN_SIZE,
			     RQN_SIZE);
	}
	return mlx5_object_find(&fn->objects, OBJ_RQ, id);
}

static int create_tis(struct mlx5_cmd *cmd)
{
	cmd->created->transport.domain = cmd->refs[0]->id;
	return STATUS_OK;
}

static int create_tir(struct mlx5_cmd *cmd)
{
	const u8 *tirc = AT(create_tir_in, cmd->in, ctx);
	struct mlx5_object *tir = cmd->created, *target;
	bool direct = GET(tirc, tirc, disp_type) == TIR_DIRECT;

	tir->transport.domain = cmd->refs[0]->id;
	tir->transport.loopback = GET(tirc, tirc, self_lb_block);
	tir->transport.direct = direct;
	tir->transport.target = direct ? GET(tirc, tirc, inline_rqn) :
					 GET(tirc, tirc, indirect_table);
	return mlx5_resolve(cmd, direct ? OBJ_RQ : OBJ_RQT, tir->transport.target, &target);
}

static int modify_tir(struct mlx5_cmd *cmd)
{
	if (GET(modify_tir_bitmask, AT(modify_tir_in, cmd->in, bitmask), self_lb_en))
		cmd->refs[0]->transport.loopback =
			GET(tirc, AT(modify_tir_in, cmd->in, ctx), self_lb_block);
	return STATUS_OK;
}

/* In both commands the list follows the context, which ends the layout. */
static int set_rqs(struct mlx5_cmd *cmd, struct mlx5_object *rqt)
{
	size_t count = GET(rqtc, AT(create_rqt_in, cmd->in, rqt_context), rqt_actual_size);
	int status = mlx5_check_sizes(cmd, BYTES(create_rqt_in) + count * RQN_SIZE, 0);

	if (status)
		return status;
	if (count > MAX_RQS)
		return mlx5_refuse(cmd, STATUS_EXCEED_LIMIT, "the table is too large");
	memcpy(rqt->state, cmd->in + BYTES(create_rqt_in), count * RQN_SIZE);
	rqt->rqt.size = count;
	return STATUS_OK;
}

static int create_rqt(struct mlx5_cmd *cmd)
{
	int status = mlx5_give_state(cmd, MAX_RQS * RQN_SIZE);

	return status ? status : set_rqs(cmd, cmd->created);
}

static int modify_rqt(struct mlx5_cmd *cmd)
{
	return set_rqs(cmd, cmd->refs[0]);
}

static const struct mlx5_command commands[] = {
	{ COMMAND(CREATE_TIR, 0x900, create_tir), .creates = OBJ_TIR, .run = create_tir,
	  .refs = { { OBJ_TRANSPORT_DOMAIN, TIRC + IFC(tirc, transport_domain) } } },
	{ COMMAND(MODIFY_TIR, 0x901, modify_tir), ON(OBJ_TIR), .run = modify_tir },
	{ COMMAND(DESTROY_TIR, 0x902, destroy_tir), DESTROYS(OBJ_TIR) },
	{ COMMAND(CREATE_TIS, 0x912, create_tis), .creates = OBJ_TIS, .run = create_tis,
	  .refs = { { OBJ_TRANSPORT_DOMAIN, TISC + IFC(tisc, transport_domain) } } },
	{ COMMAND(MODIFY_TIS, 0x913, modify_tis), ON(OBJ_TIS) },
	{ COMMAND(DESTROY_TIS, 0x914, destroy_tis), DESTROYS(OBJ_TIS) },
	{ COMMAND(CREATE_RQT, 0x916, create_rqt), NEEDS(log_max_rqt), .creates = OBJ_RQT,
	  .run = create_rqt },
	{ COMMAND(MODIFY_RQT, 0x917, modify_rqt), ON(OBJ_RQT), .run = modify_rqt },
	{ COMMAND(DESTROY_RQT, 0x918, destroy_rqt), DESTROYS(OBJ_RQT) },
	{ NULL }
};

const struct mlx5_feature mlx5_tir_feature = { .commands = commands };
