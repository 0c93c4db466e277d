/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Just enough of the uverbs ioctl interface to ask a device for its port
 * speed and to hear its events. libibverbs is left out so that the kernel is
 * what gets tested, whatever rdma-core is installed.
 *
 * The kselftests link uverbs.c too, so it needs no other file of ibspeed.
 * Functions return a negative errno on failure.
 */
#ifndef IBSPEED_UVERBS_H
#define IBSPEED_UVERBS_H

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_ioctl_verbs.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/mlx5-abi.h>
#include <rdma/rdma_user_ioctl_cmds.h>

#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#endif

#define IB_CLASS	"/sys/class/infiniband"
#define UVERBS_CLASS	"/sys/class/infiniband_verbs"

/* Spelled out: older headers lack them, and a backport must not renumber them. */
#define PORT_SPEED_METHOD	7
#define PORT_SPEED_ATTR_PORT	0
#define PORT_SPEED_ATTR_RESP	1
#define PORT_SPEED_EVENT	20
#define PORT_SPEED_UNIT_MBPS	100

struct uverbs {
	int fd;
	uint32_t driver_id;
	/* The driver's own answer to GET_CONTEXT */
	union {
		struct mlx5_ib_alloc_ucontext_resp mlx5;
		uint8_t any[512];
	} context;
};

struct ib_uverbs_attr uverbs_attr(uint16_t id, uint16_t len, uint64_t data);
struct ib_uverbs_attr uverbs_attr_const(uint16_t id, uint64_t value);

/* Not for input of up to 8 bytes, which the kernel expects in place of the pointer. */
struct ib_uverbs_attr uverbs_attr_ptr(uint16_t id, void *buf, uint16_t len);

int uverbs_call(const struct uverbs *dev, uint16_t object, uint16_t method,
		struct ib_uverbs_attr *attrs, unsigned int count);
int uverbs_get_context(struct uverbs *dev);
void uverbs_close(struct uverbs *dev);
int uverbs_open_without_context(struct uverbs *dev, const char *name);
int uverbs_open(struct uverbs *dev, const char *name);

/* Returns a file from which to read struct ib_uverbs_async_event_desc. */
int uverbs_open_events(const struct uverbs *dev);

int uverbs_query_port_speed(const struct uverbs *dev, uint64_t port, uint64_t *mbps);

/* The extended device query, with the driver's own part of the answer if @size is not 0. */
int uverbs_query_driver(const struct uverbs *dev, struct ib_uverbs_ex_query_device_resp *resp,
			void *driver_resp, uint16_t size);

int uverbs_query_device(const struct uverbs *dev, struct ib_uverbs_ex_query_device_resp *resp);
bool ib_port_exists(const char *name, unsigned int port);

/* A number without a name lasts until the next call. */
const char *errno_name(int err);

#endif
