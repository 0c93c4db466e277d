// SPDX-License-Identifier: GPL-2.0-only
/* ACCESS_REG: checks an access against its register's row in a feature's table. */
#include "services.h"

enum { REGISTER_WRITE, REGISTER_READ };

static int check_port(struct mlx5_cmd *cmd, const u8 *in, u8 *out)
{
	/* It has this place in every port register. */
	unsigned int port = GET(paos_reg, in, local_port);

	if (port > 1)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "there is no local port %u", port);
	SET(paos_reg, out, local_port, port);
	return STATUS_OK;
}

static int access_reg(struct mlx5_cmd *cmd)
{
	unsigned int id = GET(access_register_in, cmd->in, register_id);
	const u8 *in = AT(access_register_in, cmd->in, register_data);
	u8 *out = AT(access_register_out, cmd->out, register_data);
	const struct mlx5_register *row = mlx5_register_at(0);
	int status;

	for (size_t i = 1; row && row->id != id; i++)
		row = mlx5_register_at(i);
	if (!row)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown register %#x", id);
	status = mlx5_admit(cmd, row->name, &row->need);
	if (status)
		return status;

	if (cmd->in_size < BYTES(access_register_in) + row->size)
		return mlx5_refuse(cmd, STATUS_BAD_INPUT_LEN, "the input is too short");
	if (cmd->out_size < BYTES(access_register_out) + row->size)
		return mlx5_refuse(cmd, STATUS_BAD_OUTPUT_LEN, "the output is too short");
	if (cmd->op_mod > REGISTER_READ || (cmd->op_mod == REGISTER_WRITE && !row->write))
		return mlx5_refuse(cmd, STATUS_BAD_OP, "op_mod %u is not supported", cmd->op_mod);

	if (row->per_port)
		status = check_port(cmd, in, out);
	if (!status && cmd->op_mod == REGISTER_WRITE)
		status = row->write(cmd, in);
	return status ? status : row->read(cmd, in, out);
}

static const struct mlx5_command commands[] = {
	{ COMMAND(ACCESS_REG, 0x805, access_register), .run = access_reg, .before_init = true },
	{ 0 }
};

const struct mlx5_feature mlx5_register_feature = { .commands = commands };
