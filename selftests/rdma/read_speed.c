// SPDX-License-Identifier: GPL-2.0-only
/* Prints the speed of a port once, or that of a device's first port on each event. */
#include <stdlib.h>

#include "errno_name.h"

static void show(const struct uverbs *dev, const char *name, unsigned long port)
{
	uint64_t mbps;
	int err = uverbs_query_port_speed(dev, port, &mbps);

	if (err)
		printf("%s %lu error %s\n", name, port, errno_name(-err));
	else
		printf("%s %lu %llu\n", name, port, (unsigned long long)mbps);
	fflush(stdout);
}

static int watch(const struct uverbs *dev, const char *name)
{
	struct ib_uverbs_async_event_desc event;
	int events = uverbs_open_events(dev);

	if (events < 0)
		return events;

	show(dev, name, 1);
	while (read(events, &event, sizeof(event)) == sizeof(event)) {
		if (event.event_type == PORT_SPEED_EVENT)
			show(dev, name, 1);
	}
	return -errno;
}

int main(int argc, char **argv)
{
	struct uverbs dev;
	const char *name;
	bool watching;
	int err;

	if (argc != 3) {
		fputs("usage: read_speed DEVICE PORT | --watch DEVICE\n", stderr);
		return EXIT_FAILURE;
	}
	watching = !strcmp(argv[1], "--watch");
	name = argv[1 + watching];

	err = uverbs_open(&dev, name);
	if (!err && watching)
		err = watch(&dev, name);
	else if (!err)
		show(&dev, name, strtoul(argv[2], NULL, 10));
	uverbs_close(&dev);

	if (err)
		fprintf(stderr, "read_speed: %s: %s\n", name, strerror(-err));
	return err ? EXIT_FAILURE : EXIT_SUCCESS;
}
