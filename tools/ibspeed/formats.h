/* SPDX-License-Identifier: GPL-2.0-only */
/* Speeds as lines, as JSON, and for the textfile collector of Prometheus. */
#ifndef IBSPEED_FORMATS_H
#define IBSPEED_FORMATS_H

#include "device.h"

struct listing {
	unsigned int ports;
	bool answered;
	/* The samples of a metric must stand together. */
	FILE *errors;
};

void print_line(struct device *dev, unsigned int port, void *context);
int print_lines(const struct selection *selection);
int print_json(const struct selection *selection);

/* It succeeds whatever the ports say, or a job would keep its last file. */
int print_metrics(const struct selection *selection);

#endif
