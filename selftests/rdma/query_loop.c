// SPDX-License-Identifier: GPL-2.0-only
/* Queries a port's speed many times in one context, to show what a query costs. */
#include <stdlib.h>

#include "uverbs.h"

int main(int argc, char **argv)
{
	unsigned long port, count;
	struct uverbs dev;
	uint64_t mbps;
	int err;

	if (argc != 4) {
		fputs("usage: query_loop DEVICE PORT COUNT\n", stderr);
		return EXIT_FAILURE;
	}
	port = strtoul(argv[2], NULL, 10);
	count = strtoul(argv[3], NULL, 10);

	err = uverbs_open(&dev, argv[1]);
	while (!err && count--)
		err = uverbs_query_port_speed(&dev, port, &mbps);
	uverbs_close(&dev);

	if (err)
		fprintf(stderr, "query_loop: %s: %s\n", argv[1], strerror(-err));
	return err ? EXIT_FAILURE : EXIT_SUCCESS;
}
