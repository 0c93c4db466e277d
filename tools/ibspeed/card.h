/* SPDX-License-Identifier: GPL-2.0-only */
/* PCI functions, their cards, their netdevs and the bonds over those, from sysfs. */
#ifndef IBSPEED_CARD_H
#define IBSPEED_CARD_H

#include "sysfs.h"

#define PCI_DEVICES	"/sys/bus/pci/devices"
#define MAX_FUNCTIONS	8
#define PCI_CLASS_NETWORK	2

struct card {
	struct path functions[MAX_FUNCTIONS];
	size_t count;
};

struct netdevs {
	struct word names[MAX_FUNCTIONS];
	size_t count;
};

struct path netdev_file(struct word netdev, const char *name);
bool is_running(struct word netdev);
bool has_carrier(struct word netdev);

/* As ethtool has it; 0 without a link, and -1 if it is not known. */
long link_speed(struct word netdev);

/* Of a VF, an SF or a host PF: an uplink is just "p0". */
bool is_representor(struct word netdev);

/* The netdev itself, or its master, or an empty name. */
struct word bond_of(struct word netdev);

bool is_driven_by(struct path function, const char *family);
bool is_switchdev(struct path function);

/* Also in a guest, which sees no PF. */
bool is_mlx5_vf(struct path function);

/* The nominal rate of its own link, or 0. */
long pcie_speed(struct path function);

/* The network PFs in the slot of @function, whatever drives them. */
struct card card_of(struct path function);

/* Those of its physical ports, as far as they are in this namespace. */
void add_uplinks(struct netdevs *uplinks, struct path function);

struct word uplink_of(struct path function);

#endif
