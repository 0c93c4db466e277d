// SPDX-License-Identifier: GPL-2.0-only
/* Which QPs are attached to which multicast groups. */
#include <string.h>

#include "queue.h"

struct mlx5_object *mlx5_next_attachment(struct mlx5_function *fn, const u8 *gid,
					 struct mlx5_object *previous)
{
	do {
		previous = mlx5_object_next(&fn->objects, OBJ_MULTICAST, previous);
	} while (previous && memcmp(previous->multicast.gid, gid, MLX5_GID_SIZE) != 0);
	return previous;
}

/* Both commands have the group in the same place. */
static struct mlx5_object *find(struct mlx5_cmd *cmd)
{
	const u8 *gid = AT(attach_to_mcg_in, cmd->in, multicast_gid);
	struct mlx5_object *attachment = NULL;

	do {
		attachment = mlx5_next_attachment(cmd->fn, gid, attachment);
	} while (attachment && attachment->multicast.qpn != cmd->refs[0]->id);
	return attachment;
}

static int attach(struct mlx5_cmd *cmd)
{
	struct mlx5_object *attachment;

	if (find(cmd))
		return STATUS_OK;
	attachment = mlx5_object_create(&cmd->fn->objects, OBJ_MULTICAST);
	if (!attachment)
		return mlx5_refuse(cmd, STATUS_EXCEED_LIMIT, "no attachment is left");
	attachment->multicast.qpn = cmd->refs[0]->id;
	memcpy(attachment->multicast.gid, AT(attach_to_mcg_in, cmd->in, multicast_gid),
	       MLX5_GID_SIZE);
	return STATUS_OK;
}

static int detach(struct mlx5_cmd *cmd)
{
	struct mlx5_object *attachment = find(cmd);

	if (!attachment)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "the QP is not in that group");
	mlx5_object_destroy(&cmd->fn->objects, attachment);
	return STATUS_OK;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(ATTACH_TO_MCG, 0x806, attach_to_mcg), ON(OBJ_QP), .run = attach },
	{ COMMAND(DETACH_FROM_MCG, 0x807, detach_from_mcg), ON(OBJ_QP), .run = detach },
	{ NULL }
};

const struct mlx5_feature mlx5_multicast_feature = { .commands = commands };
