/* SPDX-License-Identifier: GPL-2.0-only */
/* What a port should read, by everything but the verb. */
#ifndef IBSPEED_EXPECTATION_H
#define IBSPEED_EXPECTATION_H

#include "device.h"

struct expectation {
	long mbps;
	/* Why there is none, or NULL */
	const char *doubt;
	/* The sources, as KEY=VALUE */
	char basis[1024];
	/* For the cause of a difference */
	long before_pcie;
	bool vport, lag;
};

struct expectation expect_port(const struct device *dev, unsigned int port, struct word netdev);

#endif
