// SPDX-License-Identifier: GPL-2.0-only
/* Reports what the firmware interface does not allow. */
#include <stdio.h>

#include "../core/refusal.h"
#include "command.h"

void mlx4_report(struct mlx4_card *card, const char *format, ...)
{
	char reason[CX_REASON_SIZE];
	va_list args;

	card->refused++;
	va_start(args, format);
	vsnprintf(reason, sizeof(reason), format, args);
	va_end(args);
	card->host->refused(card->pci, reason);
}

int mlx4_refuse(struct mlx4_cmd *cmd, int status, const char *format, ...)
{
	char reason[CX_REASON_SIZE];
	va_list args;

	va_start(args, format);
	cx_word_refusal(reason, cmd->row->name, status, format, args);
	va_end(args);
	mlx4_report(cmd->card, "%s", reason);
	return status;
}
