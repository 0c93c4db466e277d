/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * --fingerprint: what a card shows of its firmware without being disturbed. It
 * prints no name or address, as those may hold a GUID or a MAC.
 */
#ifndef IBSPEED_FINGERPRINT_H
#define IBSPEED_FINGERPRINT_H

#include "assumptions.h"
#include "firmware.h"

struct subject {
	struct path function;
	struct firmware fw;
	struct evidence evidence;
	/* Of an Ethernet port */
	struct word netdev;
	bool ethernet, manager, sets_speed;
};

void print_ptys(const struct subject *subject, const char *title, const struct box *ptys);
void judge_dead_port(struct subject *subject, const struct box *ptys, bool was_up, const char *how);

/* Of one port: what its vports start with. */
long start_speed(const struct subject *subject);

void record_function(struct subject *subject, struct path function);

/* Returns whether firmware answered all that it was asked. */
bool finish_record(const struct subject *subject);

void print_kernel(void);
int print_fingerprint(void);

#endif
