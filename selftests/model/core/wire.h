/* SPDX-License-Identifier: GPL-2.0-only */
/* A switch that joins the ports of all cards that name it, and learns where addresses are. */
#ifndef CX_WIRE_H
#define CX_WIRE_H

#include "bits.h"

#define CX_WIRE_CARDS		8
#define CX_WIRE_NAME_SIZE	33

struct cx_wire;

/* NULL if the name is empty or too long, or the wire is full. */
struct cx_wire *cx_wire_join(const char *name, void *card);
void cx_wire_leave(struct cx_wire *wire, const void *card);
/* NULL follows the last. */
void *cx_wire_card(const struct cx_wire *wire, unsigned int index);

void cx_wire_learn(struct cx_wire *wire, u64 mac, void *station);
/* NULL if a frame to @mac is to be flooded. */
void *cx_wire_station(const struct cx_wire *wire, u64 mac);

#endif
