/* SPDX-License-Identifier: GPL-2.0-only */
/* --idle: whether anything uses a card, before a program disturbs it. */
#ifndef IBSPEED_IDLE_H
#define IBSPEED_IDLE_H

#include "sysfs.h"

/* The first that was found; empty if none. */
struct use {
	char text[512];
};

/* A reset or a LAG takes along the other PFs of the card. */
struct use use_of_card(struct path function);

struct path named_function(const char *address);
int print_use(const char *address);

#endif
