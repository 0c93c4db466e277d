/* SPDX-License-Identifier: GPL-2.0-only */
/* What only RDMA netlink tells: the netdev of a port, and who uses a device. */
#ifndef IBSPEED_NETLINK_H
#define IBSPEED_NETLINK_H

#include <sys/socket.h>

#include <linux/netlink.h>
#include <rdma/rdma_netlink.h>

#include "base.h"

struct attrs {
	const char *start;
	size_t size;
};

/* Gets each message, and returns whether it has seen enough. */
typedef bool (*netlink_reader)(struct attrs message, void *context);

struct nldev {
	const char *name;
	uint32_t index;
	bool found;
	bool smi;
};

/* Takes the first one off @list. */
bool next_attr(struct attrs *list, unsigned int *type, struct attrs *value);

/* It starts at NULL if there is none. */
struct attrs get_attr(struct attrs list, unsigned int wanted);

/* Of 32 or 64 bits; 0 if there is none. */
uint64_t get_number(struct attrs list, unsigned int type);

const char *get_text(struct attrs list, unsigned int type);
int netlink_ask(int protocol, const struct nlmsghdr *request, netlink_reader reader, void *context);

/* About a port; or with port 0, a dump of a device's objects; or with RDMA_NLDEV_CMD_GET, all. */
int nldev_ask(unsigned int command, uint32_t index, uint32_t port, netlink_reader reader,
	      void *context);

struct nldev find_nldev(const char *name);

#endif
