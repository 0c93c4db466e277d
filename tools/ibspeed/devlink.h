/* SPDX-License-Identifier: GPL-2.0-only */
/* What only devlink tells: whether a card is a multiport e-switch. It needs no root. */
#ifndef IBSPEED_DEVLINK_H
#define IBSPEED_DEVLINK_H

#include "sysfs.h"

bool is_multiport_eswitch(struct path pf);

#endif
