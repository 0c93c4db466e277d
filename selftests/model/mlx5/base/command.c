// SPDX-License-Identifier: GPL-2.0-only
/* Checks a command against its row in a feature's table, and runs it. */
#include <string.h>

#include "base.h"

#define OPCODE_ENABLE_HCA	0x104
/* The driver logs the syndrome of a failed command. */
#define SYNDROME_REFUSED	0xbad001
#define SYNDROME_INJECTED	0xbad002
#define SYNDROME_DECLINED	0xbad003

/* What every use of a command or register goes through. */
int mlx5_admit(struct mlx5_cmd *cmd, const char *name, const struct mlx5_need *need)
{
	int fault = (int)cx_ledger_use(&cmd->fn->ledger, name);

	cmd->name = name;
	if (!mlx5_has(cmd->fn, need))
		return mlx5_refuse(cmd, STATUS_BAD_OP, "needs the capability %s", need->name);
	if (fault != CX_TIMEOUT || !cmd->fn->card->timeout_runs)
		return fault;
	cmd->unanswered = true;
	return STATUS_OK;
}

static int check(struct mlx5_cmd *cmd, const struct mlx5_command *row)
{
	enum mlx5_phase phase = cmd->fn->phase;
	int status;

	if (phase == PHASE_DISABLED && row->opcode != OPCODE_ENABLE_HCA)
		return mlx5_refuse(cmd, STATUS_BAD_SYS_STATE, "before ENABLE_HCA");
	if (phase != PHASE_RUNNING && !row->before_init)
		return mlx5_refuse(cmd, STATUS_BAD_SYS_STATE, "before INIT_HCA");

	status = mlx5_check_sizes(cmd, row->in_size, row->out_size);
	for (size_t i = 0; !status && i < MLX5_MAX_REFS && row->refs[i].type; i++)
		status = mlx5_resolve(cmd, row->refs[i].type, ifc_get(cmd->in, row->refs[i].field),
				      &cmd->refs[i]);
	return status;
}

static int run(struct mlx5_cmd *cmd, const struct mlx5_command *row)
{
	struct mlx5_objects *objects = &cmd->fn->objects;
	int status;

	if (row->creates) {
		cmd->created = mlx5_object_create(objects, row->creates);
		if (!cmd->created)
			return mlx5_refuse(cmd, STATUS_EXCEED_LIMIT, "no %s is left",
					   mlx5_object_name(row->creates));
		ifc_set(cmd->out, OBJECT_ID, cmd->created->id);
	}
	status = row->run ? row->run(cmd) : STATUS_OK;
	if (status && cmd->created)
		mlx5_object_destroy(objects, cmd->created);
	if (!status && row->destroys)
		mlx5_object_destroy(objects, cmd->refs[0]);
	return status;
}

static bool only_reads(const struct mlx5_cmd *cmd, const struct mlx5_command *row)
{
	return strstr(row->name, "QUERY_") == row->name ||
	       (!strcmp(row->name, "ACCESS_REG") && cmd->op_mod == REGISTER_READ);
}

static int dispatch(struct mlx5_cmd *cmd)
{
	unsigned int opcode = GET(nop_in, cmd->in, opcode);
	const struct mlx5_command *row = mlx5_command_at(cmd->fn->card->features, 0);
	int status;

	for (size_t i = 1; row && row->opcode != opcode; i++)
		row = mlx5_command_at(cmd->fn->card->features, i);
	if (!row)
		return mlx5_refuse(cmd, STATUS_BAD_OP, "unknown opcode %#x", opcode);

	cmd->fn->writes += !only_reads(cmd, row);
	status = mlx5_admit(cmd, row->name, &row->need);
	if (!status)
		status = check(cmd, row);
	return status ? status : run(cmd, row);
}

/* Both buffers must hold at least the eight bytes that every command shares with NOP. */
int mlx5_execute(struct mlx5_cmd *cmd)
{
	u64 refused = cmd->fn->card->refused;
	int status;

	cmd->fn->commands++;
	cmd->name = "command";
	cmd->op_mod = GET(nop_in, cmd->in, op_mod);
	status = dispatch(cmd);
	if (status) {
		memset(cmd->out, 0, cmd->out_size);
		SET(nop_out, cmd->out, status, status);
		SET(nop_out, cmd->out, syndrome,
		    refused != cmd->fn->card->refused ? SYNDROME_REFUSED :
		    cmd->declined ? SYNDROME_DECLINED : SYNDROME_INJECTED);
	}
	return cmd->unanswered ? CX_TIMEOUT : status;
}
