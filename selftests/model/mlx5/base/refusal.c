// SPDX-License-Identifier: GPL-2.0-only
/* Reports what the firmware interface does not allow. */
#include <stdio.h>
#include <stdlib.h>

#include "../../core/refusal.h"
#include "base.h"

void mlx5_report(struct mlx5_function *fn, const char *format, ...)
{
	char reason[CX_REASON_SIZE];
	va_list args;
	int used = 0;

	if (fn->kind == KIND_SF)
		used = snprintf(reason, sizeof(reason), "SF %u: ", fn->sf.sfnum);
	va_start(args, format);
	vsnprintf(reason + used, sizeof(reason) - used, format, args);
	va_end(args);
	fn->card->refused++;
	fn->card->host->refused(fn->pci, reason);
}

int mlx5_refuse(struct mlx5_cmd *cmd, int status, const char *format, ...)
{
	char reason[CX_REASON_SIZE];
	va_list args;

	va_start(args, format);
	cx_word_refusal(reason, cmd->name, status, format, args);
	va_end(args);
	mlx5_report(cmd->fn, "%s", reason);
	return status;
}

/* Fails a valid command that the card's state does not allow now. */
int mlx5_decline(struct mlx5_cmd *cmd, int status)
{
	cmd->declined = true;
	return status;
}

int mlx5_refuse_without(struct mlx5_cmd *cmd, const char *what, const char *cap)
{
	return mlx5_refuse(cmd, STATUS_BAD_PARAM, "%s needs the capability %s", what, cap);
}

int mlx5_resolve(struct mlx5_cmd *cmd, enum mlx5_object_type type, u32 id,
		 struct mlx5_object **object)
{
	*object = mlx5_object_find(&cmd->fn->objects, type, id);
	if (*object)
		return STATUS_OK;
	mlx5_refuse(cmd, STATUS_BAD_RESOURCE, "there is no %s %#x", mlx5_object_name(type), id);
	return STATUS_BAD_RESOURCE;
}

int mlx5_give_state(struct mlx5_cmd *cmd, size_t size)
{
	cmd->created->state = calloc(1, size);
	if (cmd->created->state)
		return STATUS_OK;
	mlx5_refuse(cmd, STATUS_NO_RESOURCES, "out of memory");
	return STATUS_NO_RESOURCES;
}

int mlx5_check_sizes(struct mlx5_cmd *cmd, size_t in_size, size_t out_size)
{
	if (cmd->in_size < in_size)
		return mlx5_refuse(cmd, STATUS_BAD_INPUT_LEN, "%zu bytes of input, not %zu",
				   cmd->in_size, in_size);
	if (cmd->out_size < out_size)
		return mlx5_refuse(cmd, STATUS_BAD_OUTPUT_LEN, "%zu bytes for output, not %zu",
				   cmd->out_size, out_size);
	return STATUS_OK;
}
