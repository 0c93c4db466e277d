// SPDX-License-Identifier: GPL-2.0-only
#include <net/if.h>

#include "card.h"

struct path netdev_file(struct word netdev, const char *name)
{
	return path(NET_CLASS "/%s/%s", netdev.text, name);
}

bool is_running(struct word netdev)
{
	long flags = read_number(netdev_file(netdev, "flags"));

	return flags > 0 && (flags & IFF_UP);
}

bool has_carrier(struct word netdev)
{
	return read_number(netdev_file(netdev, "carrier")) == 1;
}

long link_speed(struct word netdev)
{
	long mbps;

	if (!has_carrier(netdev))
		return 0;

	mbps = read_number(netdev_file(netdev, "speed"));
	return mbps > 0 ? mbps : -1;
}

bool is_representor(struct word netdev)
{
	struct word name = read_word(netdev_file(netdev, "phys_port_name"));

	return strstr(name.text, "pf");
}

struct word bond_of(struct word netdev)
{
	if (netdev.text[0] && exists(netdev_file(netdev, "bonding")))
		return netdev;
	if (netdev.text[0] && exists(netdev_file(netdev, "master/bonding")))
		return link_target(netdev_file(netdev, "master"));
	return (struct word){};
}

bool is_driven_by(struct path function, const char *family)
{
	struct word driver = link_target(under(function, "driver"));

	return function.text[0] && !strncmp(driver.text, family, strlen(family));
}

bool is_switchdev(struct path function)
{
	return count_files(function, "mlx5_core.*-rep.*");
}

bool is_mlx5_vf(struct path function)
{
	long id = read_number(under(function, "device"));

	return id >= 0x1012 && id <= 0x101e && !(id & 1);
}

long pcie_speed(struct path function)
{
	long width = read_number(under(function, "current_link_width"));

	return width > 0 ? width * read_rate(under(function, "current_link_speed")) : 0;
}

struct card card_of(struct path function)
{
	struct card card = {};
	unsigned int number;

	for (number = 0; number < MAX_FUNCTIONS; number++) {
		struct path other = path("%.*s%u", (int)strlen(function.text) - 1, function.text,
					 number);

		if (read_number(under(other, "class")) >> 16 == PCI_CLASS_NETWORK &&
		    !exists(under(other, "physfn")))
			card.functions[card.count++] = other;
	}
	return card;
}

void add_uplinks(struct netdevs *uplinks, struct path function)
{
	glob_t found = find(function, "net/" ANY_NAME);
	size_t i;

	for (i = 0; i < found.gl_pathc && uplinks->count < MAX_FUNCTIONS; i++) {
		struct word netdev = last_part(found_path(&found, i));

		if (!is_representor(netdev))
			uplinks->names[uplinks->count++] = netdev;
	}
	globfree(&found);
}

struct word uplink_of(struct path function)
{
	struct netdevs uplinks = {};

	add_uplinks(&uplinks, function);
	return uplinks.names[0];
}
