/* SPDX-License-Identifier: GPL-2.0-only */
/* What the tests take for granted about firmware, and what one function has shown of it. */
#ifndef IBSPEED_ASSUMPTIONS_H
#define IBSPEED_ASSUMPTIONS_H

#include "sysfs.h"

enum assumption {
	STARTS_AT_LINK,
	ZERO_KEEPS_SPEED,
	DEAD_ETHERNET_KEEPS_MODE,
	FOLLOWS_UNTIL_WRITTEN,
	WRITTEN_STAYS,
	NOT_CLAMPED,
	LIMITS_NO_TRAFFIC,
	WRITE_RAISES_EVENT,
	FORCED_VPORT_IGNORES_LINK,
	CLOSING_KEEPS_LINK,
	DATA_RATE_UNIT,
	DEAD_INFINIBAND_KEEPS_RATE,
	ASSUMPTIONS
};

enum standing { OPEN, CONFIRMED, CONTRADICTED };

struct evidence {
	enum standing standing[ASSUMPTIONS];
	struct path seen[ASSUMPTIONS];
};

void leave_open(struct evidence *evidence, enum assumption which, struct path why);

/* One case against it outweighs all that are for it. */
void settle(struct evidence *evidence, enum assumption which, bool holds, struct path seen);

void print_evidence(const struct evidence *evidence);

#endif
