// SPDX-License-Identifier: GPL-2.0-only
/* The switch at the cable's end aggregates every port that asks. */
#include <string.h>

#include "port.h"

enum {
	FRAME_SOURCE	= 6,
	FRAME_TYPE	= 12,	/* Ethernet type, then slow protocol subtype */
	FRAME_ACTOR	= 18,
	FRAME_PARTNER	= 38,
};

/* What a frame says about either end */
enum { INFO_SYSTEM = 2, INFO_KEY = 8, INFO_PORT = 12, INFO_STATE = 14, INFO_SIZE = 18 };

#define TYPE_LACP	0x880901
#define SWITCH_MAC	0x02c902ff0000ULL
#define SWITCH_KEY	1
/*
 * Active, aggregatable, in sync, collecting and distributing; and with a short timeout.
 * That makes the host send each second, so answering is enough and the switch needs no timer.
 */
#define SWITCH_STATE	0x3f

/* Returns true if @answer is to be received. */
bool mlx5_lacp_answers(const struct mlx5_port *port, const u8 *frame, u32 size, u8 *answer)
{
	u64 mac = SWITCH_MAC | (u8)port->functions->card->serial;
	u8 *actor = answer + FRAME_ACTOR;

	if (size != MLX5_LACP_FRAME_SIZE || !mlx5_link_up(port) ||
	    cx_load(frame + FRAME_TYPE, 3) != TYPE_LACP)
		return false;

	memcpy(answer, frame, MLX5_LACP_FRAME_SIZE);
	memcpy(answer + FRAME_PARTNER, frame + FRAME_ACTOR, INFO_SIZE);
	cx_store(answer + FRAME_SOURCE, 6, mac);
	memset(actor, 0, INFO_SIZE);
	cx_store(actor + INFO_SYSTEM, 6, mac);
	cx_store(actor + INFO_KEY, 2, SWITCH_KEY);
	cx_store(actor + INFO_PORT, 2, port->index + 1);
	actor[INFO_STATE] = SWITCH_STATE;
	return true;
}
