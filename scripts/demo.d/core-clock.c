// SPDX-License-Identifier: GPL-2.0-only
/* Print an RDMA device's core clock in kHz, for guests that lack ibv_devinfo. */
#include <stdlib.h>

#include "uverbs.h"

int main(int argc, char **argv)
{
	struct ib_uverbs_ex_query_device_resp device = {};
	struct uverbs dev;
	int err;

	if (argc != 2) {
		fputs("usage: core-clock DEVICE\n", stderr);
		return EXIT_FAILURE;
	}

	err = uverbs_open(&dev, argv[1]);
	if (!err)
		err = uverbs_query_device(&dev, &device);
	uverbs_close(&dev);
	if (err) {
		fprintf(stderr, "core-clock: %s: %s\n", argv[1], strerror(-err));
		return EXIT_FAILURE;
	}

	printf("%llu\n", device.hca_core_clock);
	return EXIT_SUCCESS;
}
