/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Whether a card has joined its ports. The driver tells only root, but anyone
 * can see the result: one RDMA device, or one port, is left for all of them.
 * The exception is a VF LAG without a shared FDB.
 */
#ifndef IBSPEED_LAG_H
#define IBSPEED_LAG_H

#include "card.h"

enum lag_kind { LAG_NONE, LAG_BOND, LAG_MULTIPORT_ESWITCH, LAG_HIDDEN, LAG_UNTOLD };

struct lag {
	enum lag_kind kind;
	struct word bond;
	struct netdevs members;
};

struct lag lag_of(struct path pf);

/* What bonding says, whatever the link and the bond itself do. */
bool is_enabled_member(struct word member);

#endif
