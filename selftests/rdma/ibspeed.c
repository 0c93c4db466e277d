// SPDX-License-Identifier: GPL-2.0-only
/* Print the speed of RDMA ports, once or on each speed change event. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <ctype.h>
#include <stdlib.h>
#include <stdnoreturn.h>

#include "uverbs.h"

#define EXIT_USAGE		2
#define DEVICE_FATAL_EVENT	8

static const char usage[] =
	"usage: ibspeed [DEVICE [PORT]]\n"
	"       ibspeed --watch DEVICE\n"
	"\n"
	"Prints \"DEVICE PORT MBPS\" or \"DEVICE PORT error ERRNO_NAME\" for each port.\n"
	"With --watch, prints them again on each speed change event.\n"
	"The exit status is 0 if some port told its speed, else 1; 2 for bad usage.\n";

/* strerrorname_np() is too new for the hosts that need this tool most. */
#define NAMED(err) { err, #err }
static const struct {
	int number;
	const char *name;
} errnos[] = {
	NAMED(EACCES), NAMED(EAGAIN), NAMED(EBUSY), NAMED(ECANCELED), NAMED(EFAULT),
	NAMED(EINTR), NAMED(EINVAL), NAMED(EIO), NAMED(EMFILE), NAMED(ENFILE),
	NAMED(ENODATA), NAMED(ENODEV), NAMED(ENOENT), NAMED(ENOLINK), NAMED(ENOMEM),
	NAMED(ENOSPC), NAMED(ENOTTY), NAMED(ENXIO), NAMED(EOPNOTSUPP), NAMED(EPERM),
	NAMED(EPROTONOSUPPORT), NAMED(EREMOTEIO), NAMED(ETIMEDOUT),
};

struct device {
	const char *name;
	struct uverbs uverbs;
	int open_err;
};

static noreturn void die(const char *subject, const char *problem)
{
	fprintf(stderr, "ibspeed: %s: %s\n", subject, problem);
	exit(EXIT_FAILURE);
}

static void flush_output(void)
{
	if (fflush(stdout))
		die("standard output", strerror(errno));
}

static void open_device(struct device *dev, const char *name)
{
	dev->name = name;
	dev->open_err = uverbs_open(&dev->uverbs, name);
}

static void open_named_device(struct device *dev, const char *name)
{
	if (strchr(name, '/') || !ib_port_exists(name, 1))
		die(name, "no such RDMA device");
	open_device(dev, name);
}

static void print_error(int err)
{
	size_t i;

	for (i = 0; i < ARRAY_SIZE(errnos); i++) {
		if (errnos[i].number == err) {
			printf("error %s\n", errnos[i].name);
			return;
		}
	}
	printf("error %d\n", err);
}

/* The show functions return whether some port told its speed. */
static bool show_port(const struct device *dev, unsigned int port)
{
	int err = -dev->open_err;
	uint64_t mbps = 0;

	if (!err)
		err = -uverbs_query_port_speed(&dev->uverbs, port, &mbps);

	printf("%s %u ", dev->name, port);
	if (err)
		print_error(err);
	else
		printf("%llu\n", (unsigned long long)mbps);
	return !err;
}

static bool show_ports(const struct device *dev)
{
	bool answered = false;
	unsigned int port;

	for (port = 1; ib_port_exists(dev->name, port); port++)
		answered |= show_port(dev, port);
	return answered;
}

static int is_device(const struct dirent *entry)
{
	return entry->d_name[0] != '.';
}

static bool show_all_devices(void)
{
	struct dirent **entries;
	bool answered = false;
	struct device dev;
	int count, i;

	count = scandir(IB_CLASS, &entries, is_device, versionsort);
	if (count <= 0)
		die(IB_CLASS, "no RDMA devices");

	for (i = 0; i < count; i++) {
		open_device(&dev, entries[i]->d_name);
		answered |= show_ports(&dev);
		uverbs_close(&dev.uverbs);
		free(entries[i]);
	}
	free(entries);
	return answered;
}

static noreturn void watch(const char *name)
{
	struct ib_uverbs_async_event_desc event;
	struct device dev;
	int events;

	/* Subscribe first, or a change just after the first query would be lost. */
	open_named_device(&dev, name);
	events = dev.open_err ? dev.open_err : uverbs_open_events(&dev.uverbs);
	show_ports(&dev);
	flush_output();
	if (events < 0)
		die(name, strerror(-events));

	while (read(events, &event, sizeof(event)) == sizeof(event)) {
		/* After a removal no more comes, not even the end of the file. */
		if (event.event_type == DEVICE_FATAL_EVENT)
			die(name, "the device is gone");
		if (event.event_type != PORT_SPEED_EVENT)
			continue;
		show_ports(&dev);
		flush_output();
	}
	die(name, strerror(errno));
}

static unsigned int parse_port(const char *text)
{
	unsigned long long port;
	char *end;

	port = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || port > UINT32_MAX) {
		fprintf(stderr, "ibspeed: %s: not a port number\n", text);
		exit(EXIT_USAGE);
	}
	return port;
}

int main(int argc, char **argv)
{
	struct device dev;
	bool answered;

	if (argc == 2 && (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h"))) {
		fputs(usage, stdout);
		return EXIT_SUCCESS;
	}
	if (argc == 3 && !strcmp(argv[1], "--watch"))
		watch(argv[2]);
	if (argc > 3 || (argc > 1 && argv[1][0] == '-')) {
		fputs(usage, stderr);
		return EXIT_USAGE;
	}

	if (argc == 1) {
		answered = show_all_devices();
	} else {
		open_named_device(&dev, argv[1]);
		answered = argc == 3 ? show_port(&dev, parse_port(argv[2])) : show_ports(&dev);
	}

	flush_output();
	return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}
