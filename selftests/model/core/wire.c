// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "wire.h"

/* An address takes the place of any other with the same remainder, which is then flooded. */
#define PLACES	251

static struct cx_wire {
	char name[CX_WIRE_NAME_SIZE];
	void *cards[CX_WIRE_CARDS];
	unsigned int count;
	struct {
		u64 mac;
		void *station;
	} learned[PLACES];
} wires[CX_WIRE_CARDS];

struct cx_wire *cx_wire_join(const char *name, void *card)
{
	struct cx_wire *wire = NULL;

	if (!*name || strlen(name) >= CX_WIRE_NAME_SIZE)
		return NULL;
	for (size_t i = 0; i < CX_COUNT(wires); i++)
		if (!strcmp(wires[i].name, name) || (!wire && !wires[i].count))
			wire = &wires[i];
	if (!wire || wire->count == CX_WIRE_CARDS)
		return NULL;
	memcpy(wire->name, name, strlen(name) + 1);
	wire->cards[wire->count++] = card;
	return wire;
}

void cx_wire_leave(struct cx_wire *wire, const void *card)
{
	for (unsigned int i = 0; i < wire->count; i++)
		if (wire->cards[i] == card)
			wire->cards[i] = wire->cards[--wire->count];
	memset(wire->learned, 0, sizeof(wire->learned));
}

void *cx_wire_card(const struct cx_wire *wire, unsigned int index)
{
	return index < wire->count ? wire->cards[index] : NULL;
}

void cx_wire_learn(struct cx_wire *wire, u64 mac, void *station)
{
	wire->learned[mac % PLACES].mac = mac;
	wire->learned[mac % PLACES].station = station;
}

void *cx_wire_station(const struct cx_wire *wire, u64 mac)
{
	return wire->learned[mac % PLACES].mac == mac ? wire->learned[mac % PLACES].station : NULL;
}
