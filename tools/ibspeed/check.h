/* SPDX-License-Identifier: GPL-2.0-only */
/* --check: sets the verb beside what a port should read, and names the cause of a difference. */
#ifndef IBSPEED_CHECK_H
#define IBSPEED_CHECK_H

#include "device.h"

int check_ports(const struct selection *selection);

#endif
