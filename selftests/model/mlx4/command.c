// SPDX-License-Identifier: GPL-2.0-only
/* The host command register: checks a command against its row, runs it, and completes it. */
#include "command.h"

enum { IN_HIGH, IN_LOW, IN_MODIFIER, OUT_HIGH, OUT_LOW, TOKEN, CONTROL };

#define CONTROL_STATUS_SHIFT	24
#define CONTROL_GO		0x00800000U
#define CONTROL_EVENT		0x00400000U
#define CONTROL_OP_MODIFIER(c)	((c) >> 12 & 0xf)
#define CONTROL_OPCODE(c)	((c) & 0xfff)

enum { EQE_TOKEN = 0x06, EQE_STATUS = 0x0f, EQE_OUT_PARAM = 0x10 };

static const struct mlx4_command *const tables[] = {
	mlx4_boot_commands, mlx4_cap_commands, mlx4_icm_commands, mlx4_memory_commands,
	mlx4_eq_commands, mlx4_cq_commands, mlx4_qp_commands, mlx4_port_commands, mlx4_mad_commands,
	NULL
};

/* NULL past the last */
const struct mlx4_command *mlx4_command_at(size_t index)
{
	for (size_t i = 0; tables[i]; i++)
		for (const struct mlx4_command *row = tables[i]; row->name; row++)
			if (!index--)
				return row;
	return NULL;
}

void mlx4_list_commands(struct cx_ledger *ledger)
{
	for (size_t i = 0; mlx4_command_at(i); i++)
		cx_ledger_add(ledger, mlx4_command_at(i)->name);
}

static const struct mlx4_command *find_row(unsigned int opcode)
{
	const struct mlx4_command *row = mlx4_command_at(0);

	for (size_t i = 1; row && row->opcode != opcode; i++)
		row = mlx4_command_at(i);
	return row;
}

static int check(struct mlx4_cmd *cmd)
{
	const struct mlx4_command *row = cmd->row;
	struct mlx4_card *card = cmd->card;
	u8 port = (u8)cmd->in_modifier;

	if (row->ethernet && card->infiniband)
		return mlx4_refuse(cmd, MLX4_BAD_OP, "the card is InfiniBand");
	if (!((row->op_modifiers ? row->op_modifiers : 1) & cx_bit(cmd->op_modifier)))
		return mlx4_refuse(cmd, MLX4_BAD_OP, "unknown modifier %u", cmd->op_modifier);
	if (card->hca.phase < row->phase)
		return mlx4_refuse(cmd, MLX4_BAD_SYS_STATE, "before %s",
				   row->phase == MLX4_OPEN ? "INIT_HCA" : "RUN_FW");
	if (row->port) {
		if (!port || port > card->firmware.ports)
			return mlx4_refuse(cmd, MLX4_BAD_PARAM, "there is no port %u", port);
		cmd->port = &card->ports[port - 1];
	}
	return MLX4_OK;
}

static int execute(struct mlx4_cmd *cmd, unsigned int opcode)
{
	struct mlx4_card *card = cmd->card;
	const struct mlx4_command *row = find_row(opcode);
	int status;

	card->commands++;
	if (!row) {
		mlx4_report(card, "unknown opcode %#x", opcode);
		return MLX4_BAD_OP;
	}

	cmd->row = row;
	status = (int)cx_ledger_use(&card->ledger, row->name);
	if (!status)
		status = check(cmd);
	if (!status && row->in_size)
		status = mlx4_read_inbox(cmd, row->in_size);
	if (!status && row->run)
		status = row->run(cmd);
	if (!status && row->out_size)
		status = mlx4_write_outbox(cmd, row->out_size);
	return status;
}

static void raise_completion(const struct mlx4_cmd *cmd, int status)
{
	u8 eqe[MLX4_ENTRY_SIZE] = { [MLX4_EQE_TYPE] = MLX4_EVENT_COMMAND };

	cx_store(eqe + EQE_TOKEN, 2, cmd->card->hca.hcr[TOKEN] >> 16);
	eqe[EQE_STATUS] = (u8)status;
	cx_store(eqe + EQE_OUT_PARAM, 8, cmd->out_param);
	mlx4_raise(cmd->card, eqe);
}

static void go(struct mlx4_card *card)
{
	u32 *hcr = card->hca.hcr, control = hcr[CONTROL];
	struct mlx4_cmd cmd = {
		.card = card,
		.in_param = (u64)hcr[IN_HIGH] << 32 | hcr[IN_LOW],
		.in_modifier = hcr[IN_MODIFIER],
		.op_modifier = CONTROL_OP_MODIFIER(control),
		.out_param = (u64)hcr[OUT_HIGH] << 32 | hcr[OUT_LOW],
	};
	int status = execute(&cmd, CONTROL_OPCODE(control));

	/* With an event to follow, the register is free as soon as the command is taken. */
	if (status == CX_TIMEOUT) {
		if (control & CONTROL_EVENT)
			hcr[CONTROL] &= ~CONTROL_GO;
		return;
	}

	hcr[OUT_HIGH] = (u32)(cmd.out_param >> 32);
	hcr[OUT_LOW] = (u32)cmd.out_param;
	hcr[CONTROL] = (u32)status << CONTROL_STATUS_SHIFT | (control & (CONTROL_GO - 1));
	if (control & CONTROL_EVENT)
		raise_completion(&cmd, status);
}

void mlx4_hcr_write(struct mlx4_card *card, unsigned int dword, u32 value)
{
	if (card->hca.hcr[CONTROL] & CONTROL_GO) {
		mlx4_report(card, "write to the command register while it is busy");
		return;
	}

	card->hca.hcr[dword] = value;
	if (dword == CONTROL && (value & CONTROL_GO))
		go(card);
}
