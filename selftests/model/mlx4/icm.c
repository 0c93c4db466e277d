// SPDX-License-Identifier: GPL-2.0-only
/* Host memory that the driver lends: firmware's own area, and ICM, the space of the contexts. */
#include <stdlib.h>

#include "command.h"

#define AUX_PAGES	4
#define MAX_MAPPINGS	65536

/* An entry of a MAP command. The host address has the log of the page count in its low bits. */
enum { CHUNK_ICM = 0, CHUNK_HOST = 8, CHUNK_SIZE = 16, CHUNK_LOG_PAGES = 0x1f };

static struct mlx4_mapping chunk_at(const struct mlx4_cmd *cmd, size_t index)
{
	const u8 *chunk = cmd->in + index * CHUNK_SIZE;
	u64 host = cx_load(chunk + CHUNK_HOST, 8);

	return (struct mlx4_mapping){
		.icm = cx_load(chunk + CHUNK_ICM, 8),
		.host = host & ~cx_mask(MLX4_PAGE_SHIFT),
		.size = (u64)MLX4_PAGE_SIZE << (host & CHUNK_LOG_PAGES),
	};
}

/* Adds the size of the command's chunks to @pages. */
static int take_chunks(struct mlx4_cmd *cmd, u64 *pages)
{
	u64 sum = 0;

	if (!cmd->in_modifier || cmd->in_modifier > MLX4_MAILBOX_SIZE / CHUNK_SIZE)
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "%u chunks", cmd->in_modifier);

	for (size_t i = 0; i < cmd->in_modifier; i++) {
		struct mlx4_mapping chunk = chunk_at(cmd, i);

		if (chunk.host % chunk.size)
			return mlx4_refuse(cmd, MLX4_BAD_PARAM, "chunk %zu is not aligned", i);
		sum += chunk.size / MLX4_PAGE_SIZE;
	}
	*pages += sum;
	return MLX4_OK;
}

static int map_fa(struct mlx4_cmd *cmd)
{
	return take_chunks(cmd, &cmd->card->hca.firmware_pages);
}

static int unmap_fa(struct mlx4_cmd *cmd)
{
	struct mlx4_hca *hca = &cmd->card->hca;

	if (hca->aux_pages)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "before UNMAP_ICM_AUX");
	hca->firmware_pages = 0;
	hca->icm_sized = false;
	hca->phase = MLX4_RESET;
	return MLX4_OK;
}

static int set_icm_size(struct mlx4_cmd *cmd)
{
	if (cmd->in_param > MLX4_ICM_SIZE)
		return mlx4_refuse(cmd, MLX4_EXCEED_LIMIT, "%#llx bytes", cmd->in_param);
	cmd->card->hca.icm_sized = true;
	cmd->out_param = AUX_PAGES;
	return MLX4_OK;
}

static int map_icm_aux(struct mlx4_cmd *cmd)
{
	if (!cmd->card->hca.icm_sized)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "before SET_ICM_SIZE");
	return take_chunks(cmd, &cmd->card->hca.aux_pages);
}

static int unmap_icm_aux(struct mlx4_cmd *cmd)
{
	struct mlx4_hca *hca = &cmd->card->hca;

	if (hca->phase == MLX4_OPEN)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "before CLOSE_HCA");
	if (hca->mapping_count)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "ICM at %#llx is still mapped",
				   hca->mappings[0].icm);
	hca->aux_pages = 0;
	return MLX4_OK;
}

static const struct mlx4_mapping *find_overlap(const struct mlx4_hca *hca, u64 icm, u64 size)
{
	for (size_t i = 0; i < hca->mapping_count; i++) {
		const struct mlx4_mapping *mapping = &hca->mappings[i];

		if (icm < mapping->icm + mapping->size && mapping->icm < icm + size)
			return mapping;
	}
	return NULL;
}

bool mlx4_icm_to_host(const struct mlx4_card *card, u64 icm, u64 *host)
{
	const struct mlx4_mapping *mapping = find_overlap(&card->hca, icm, 1);

	if (mapping)
		*host = mapping->host + (icm - mapping->icm);
	return mapping;
}

static int map_icm(struct mlx4_cmd *cmd)
{
	struct mlx4_hca *hca = &cmd->card->hca;
	size_t before = hca->mapping_count;
	struct mlx4_mapping *grown = NULL;
	u64 pages = 0;
	int status;

	if (hca->aux_pages < AUX_PAGES)
		return mlx4_refuse(cmd, MLX4_ICM_ERROR, "too few auxiliary pages");
	status = take_chunks(cmd, &pages);
	if (status)
		return status;

	if (before < MAX_MAPPINGS)
		grown = realloc(hca->mappings, (before + cmd->in_modifier) * sizeof(*grown));
	if (!grown)
		return mlx4_refuse(cmd, MLX4_EXCEED_LIMIT, "too many chunks");
	hca->mappings = grown;

	for (size_t i = 0; i < cmd->in_modifier; i++) {
		struct mlx4_mapping chunk = chunk_at(cmd, i);

		if (chunk.icm % MLX4_PAGE_SIZE || chunk.icm >= MLX4_ICM_SIZE ||
		    find_overlap(hca, chunk.icm, chunk.size)) {
			hca->mapping_count = before;
			return mlx4_refuse(cmd, MLX4_BAD_PARAM, "ICM at %#llx is not free",
					   chunk.icm);
		}
		grown[hca->mapping_count++] = chunk;
	}
	return MLX4_OK;
}

/* The driver unmaps a table in pieces of one size, even where it mapped less. */
static int unmap_icm(struct mlx4_cmd *cmd)
{
	u64 start = cmd->in_param, size = (u64)cmd->in_modifier * MLX4_PAGE_SIZE;
	struct mlx4_hca *hca = &cmd->card->hca;
	size_t kept = 0;

	for (size_t i = 0; i < hca->mapping_count; i++)
		if (hca->mappings[i].icm - start >= size)
			hca->mappings[kept++] = hca->mappings[i];
	hca->mapping_count = kept;
	return MLX4_OK;
}

const struct mlx4_command mlx4_icm_commands[] = {
	{ "MAP_FA", 0xfff, MLX4_RESET, map_fa, .in_size = MLX4_MAILBOX_SIZE },
	{ "UNMAP_FA", 0xffe, MLX4_RESET, .run = unmap_fa },
	{ "SET_ICM_SIZE", 0xffd, MLX4_RUNNING, .run = set_icm_size },
	{ "MAP_ICM_AUX", 0xffc, MLX4_RUNNING, map_icm_aux, .in_size = MLX4_MAILBOX_SIZE },
	{ "UNMAP_ICM_AUX", 0xffb, MLX4_RUNNING, .run = unmap_icm_aux },
	{ "MAP_ICM", 0xffa, MLX4_RUNNING, map_icm, .in_size = MLX4_MAILBOX_SIZE },
	{ "UNMAP_ICM", 0xff9, MLX4_RUNNING, .run = unmap_icm },
	{ 0 }
};
