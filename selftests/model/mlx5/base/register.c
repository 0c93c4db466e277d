// SPDX-License-Identifier: GPL-2.0-only
/* ACCESS_REG: checks an access against its register's row in a feature's table. */
#include "base.h"

static int check_port(struct mlx5_cmd *cmd)
{
	/* It has this place in every port register. */
	unsigned int port = GET(paos_reg, cmd->in, local_port);

	if (port > 1)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "there is no local port %u", port);
	SET(paos_reg, cmd->out, local_port, port);
	return STATUS_OK;
}

static int run(struct mlx5_cmd *cmd, const struct mlx5_register *row)
{
	int status = row->per_port ? check_port(cmd) : STATUS_OK;

	if (!status && cmd->op_mod == REGISTER_WRITE)
		status = row->write(cmd);
	return status || !row->read ? status : row->read(cmd);
}

static int access_reg(struct mlx5_cmd *cmd)
{
	unsigned int id = GET(access_register_in, cmd->in, register_id);
	const struct mlx5_register *row = mlx5_register_at(cmd->fn->card->features, 0);
	struct mlx5_cmd access = {
		.fn = cmd->fn,
		.in = AT(access_register_in, cmd->in, register_data),
		.out = AT(access_register_out, cmd->out, register_data),
		.in_size = cmd->in_size - BYTES(access_register_in),
		.out_size = cmd->out_size - BYTES(access_register_out),
		.op_mod = cmd->op_mod,
	};
	int status;

	for (size_t i = 1; row && row->id != id; i++)
		row = mlx5_register_at(cmd->fn->card->features, i);
	if (!row)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown register %#x", id);
	status = mlx5_admit(&access, row->name, &row->need);
	if (!status)
		status = mlx5_check_sizes(&access, row->size, row->size);
	if (status)
		return status;
	if (cmd->op_mod > REGISTER_READ || (cmd->op_mod == REGISTER_WRITE && !row->write))
		return mlx5_refuse(&access, STATUS_BAD_OP, "there is no op_mod %u", cmd->op_mod);
	status = run(&access, row);
	cmd->declined = access.declined;
	cmd->unanswered |= access.unanswered;
	return status;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(ACCESS_REG, 0x805, access_register), .run = access_reg, .before_init = true },
	{ NULL }
};

const struct mlx5_feature mlx5_register_feature = { .commands = commands };
