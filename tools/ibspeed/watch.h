/* SPDX-License-Identifier: GPL-2.0-only */
/* --watch: prints the speeds of a device again on each of its events. */
#ifndef IBSPEED_WATCH_H
#define IBSPEED_WATCH_H

#include <stdnoreturn.h>

noreturn void watch_device(const char *name);
noreturn void watch_all(void);

#endif
