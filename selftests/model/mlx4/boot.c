// SPDX-License-Identifier: GPL-2.0-only
/* Starting and stopping firmware, and the HCA. */
#include <string.h>

#include "command.h"

#define FIRMWARE_PAGES		16
#define LOG_COMMANDS		4
#define ERROR_BUFFER_DWORDS	16
#define INIT_HCA_VERSION	2

enum {
	FW_PAGES = 0x00, FW_MAJOR = 0x02, FW_SUBMINOR = 0x04, FW_MINOR = 0x06, FW_CMD_REV = 0x0a,
	FW_LOG_COMMANDS = 0x0f, FW_CLEAR_INTERRUPT = 0x20, FW_ERROR_BUFFER = 0x30,
	FW_ERROR_BUFFER_SIZE = 0x38, FW_CLOCK = 0x50,
};

enum { HCA_VERSION = 0x00, HCA_CLOCK_MHZ = 0x0c, HCA_ENTRY_SIZES = 0x58 };
enum { ADAPTER_BOARD_ID = 0xf0 };
enum { STAT_CFG_WRITE = 0, STAT_CFG_QUERY = 2 };
enum { STAT_CFG_GUID_HIGH = 0x14, STAT_CFG_GUID_LOW = 0x1c };

static int query_fw(struct mlx4_cmd *cmd)
{
	u8 *out = cmd->out;

	cx_store(out + FW_PAGES, 2, FIRMWARE_PAGES);
	cx_store(out + FW_MAJOR, 2, 2);
	cx_store(out + FW_MINOR, 2, mlx4_old_port_commands(cmd->card) ? 0 : 42);
	cx_store(out + FW_SUBMINOR, 2, 5000);
	cx_store(out + FW_CMD_REV, 2, cmd->card->firmware.cmd_rev);
	out[FW_LOG_COMMANDS] = LOG_COMMANDS;
	cx_store(out + FW_CLEAR_INTERRUPT, 8, MLX4_CLEAR_INTERRUPT);
	cx_store(out + FW_ERROR_BUFFER, 8, MLX4_ERROR_BUFFER);
	cx_store(out + FW_ERROR_BUFFER_SIZE, 4, ERROR_BUFFER_DWORDS);
	cx_store(out + FW_CLOCK, 8, MLX4_CLOCK);
	return MLX4_OK;
}

static int run_fw(struct mlx4_cmd *cmd)
{
	struct mlx4_hca *hca = &cmd->card->hca;

	if (hca->phase != MLX4_RESET)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "firmware is running");
	if (hca->firmware_pages < FIRMWARE_PAGES)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "firmware has %llu of its %u pages",
				   hca->firmware_pages, FIRMWARE_PAGES);
	hca->phase = MLX4_RUNNING;
	return MLX4_OK;
}

static int mod_stat_cfg(struct mlx4_cmd *cmd)
{
	struct mlx4_card *card = cmd->card;
	u64 guid = mlx4_guid(card, (u8)(cmd->in_modifier >> 8));

	if (cmd->op_modifier == STAT_CFG_WRITE)
		return mlx4_read_inbox(cmd, 0x100);

	cx_store(cmd->out + STAT_CFG_GUID_HIGH, 4, guid >> 32);
	cx_store(cmd->out + STAT_CFG_GUID_LOW, 4, guid);
	return mlx4_write_outbox(cmd, 0x100);
}

static int query_adapter(struct mlx4_cmd *cmd)
{
	static const char board_id[] = "CX3_MODEL";

	/* Each dword is reversed. */
	for (size_t i = 0; i < sizeof(board_id); i++)
		cmd->out[ADAPTER_BOARD_ID + (i ^ 3)] = board_id[i];
	return MLX4_OK;
}

static int init_hca(struct mlx4_cmd *cmd)
{
	struct mlx4_hca *hca = &cmd->card->hca;

	if (hca->phase == MLX4_OPEN)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "the HCA is open");
	if (!hca->aux_pages)
		return mlx4_refuse(cmd, MLX4_ICM_ERROR, "before MAP_ICM_AUX");
	if (cmd->in[HCA_VERSION] != INIT_HCA_VERSION)
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "version %u", cmd->in[HCA_VERSION]);
	if (cx_load(cmd->in + HCA_ENTRY_SIZES, 4))
		return mlx4_refuse(cmd, MLX4_BAD_PARAM, "EQEs and CQEs have 32 bytes");

	memcpy(hca->init, cmd->in, sizeof(hca->init));
	hca->phase = MLX4_OPEN;
	return MLX4_OK;
}

static int query_hca(struct mlx4_cmd *cmd)
{
	memcpy(cmd->out, cmd->card->hca.init, MLX4_INIT_HCA_SIZE);
	cx_store(cmd->out + HCA_CLOCK_MHZ, 2, cmd->card->firmware.khz / MLX4_KHZ_PER_MHZ);
	return MLX4_OK;
}

static int close_hca(struct mlx4_cmd *cmd)
{
	struct mlx4_card *card = cmd->card;

	mlx4_destroy_all(card);
	for (unsigned int i = 0; i < MLX4_PORTS; i++) {
		card->ports[i].open = false;
		card->ports[i].announced_up = false;
	}
	card->hca.phase = MLX4_RUNNING;
	return MLX4_OK;
}

const struct mlx4_command mlx4_boot_commands[] = {
	{ "QUERY_FW", 0x4, MLX4_RESET, query_fw, .out_size = 0x100 },
	{ "RUN_FW", 0xff6, MLX4_RESET, .run = run_fw },
	{ "MOD_STAT_CFG", 0x34, MLX4_RUNNING, mod_stat_cfg,
	  .op_modifiers = 1 << STAT_CFG_WRITE | 1 << STAT_CFG_QUERY },
	{ "QUERY_ADAPTER", 0x6, MLX4_RUNNING, query_adapter, .out_size = 0x100 },
	{ "INIT_HCA", 0x7, MLX4_RUNNING, init_hca, .in_size = MLX4_INIT_HCA_SIZE },
	{ "QUERY_HCA", 0xb, MLX4_OPEN, query_hca, .out_size = MLX4_INIT_HCA_SIZE },
	{ "CLOSE_HCA", 0x8, MLX4_OPEN, .run = close_hca },
	{ "NOP", 0x31, .phase = MLX4_RUNNING },
	{ "DIAG_RPRT", 0x30, MLX4_OPEN, .op_modifiers = 1 << 2, .out_size = 0x200 },
	{ 0 }
};
