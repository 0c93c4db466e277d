/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Settles what only a change can show. It takes the link of an idle PF down,
 * slows it, and writes to a VF of its own; and undoes each. All code that
 * changes a card belongs in lab.c, which only ibspeed-lab links.
 */
#ifndef IBSPEED_LAB_H
#define IBSPEED_LAB_H

int run_lab(const char *address);

#endif
