// SPDX-License-Identifier: GPL-2.0-only
/* Does to a model card what only a hand or a lab could do to a real one. */
#define _DEFAULT_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/request.h"

enum { NO_CARD = 1, BAD_USAGE = 2 };

static const char usage[] = "usage: nicctl PCI_ADDRESS[/PORT] KEY[=VALUE]...";

/* Cuts the port off @address. */
static u8 take_port(char *address)
{
	char *slash = strchr(address, '/');
	u64 port;

	if (!slash)
		return 0;
	*slash = '\0';
	if (!cx_parse_number(slash + 1, UINT8_MAX, &port) || !port)
		errx(BAD_USAGE, "expected a port from 1 to 255, not '%s'", slash + 1);
	return port;
}

/* Nothing is written to a device before it has shown the model's signature. */
static int open_card(const char *address)
{
	const char *domain = strchr(address, ':') == strrchr(address, ':') ? "0000:" : "";
	char signature[sizeof(CX_SIGNATURE)], path[64];
	int length, fd;

	length = snprintf(path, sizeof(path), "/sys/bus/pci/devices/%s%s/config", domain, address);
	if (length >= (int)sizeof(path) || !strchr(address, ':') ||
	    address[strspn(address, "0123456789abcdef:.")])
		errx(BAD_USAGE, "expected a PCI address such as 0000:01:00.0, not '%s'", address);

	fd = open(path, O_RDWR | O_CLOEXEC);
	if (fd < 0 && errno == ENOENT)
		errx(NO_CARD, "%s: no such PCI device", address);
	if (fd < 0 || flock(fd, LOCK_EX))
		err(NO_CARD, "%s", path);
	if (pread(fd, signature, sizeof(signature), CX_WINDOW_SIGNATURE) != sizeof(signature) ||
	    memcmp(signature, CX_SIGNATURE, sizeof(signature)) != 0)
		errx(NO_CARD, "%s is not a model card", address);
	return fd;
}

static void run(int fd, u8 port, const char *request)
{
	ssize_t size = (ssize_t)strlen(request) + 1;
	char reply[CX_TEXT_SIZE];
	u8 rejected;

	if (size > CX_TEXT_SIZE)
		errx(BAD_USAGE, "%.20s...: too long", request);
	if (pwrite(fd, request, size, CX_WINDOW_TEXT) != size ||
	    pwrite(fd, &port, 1, CX_WINDOW_RUN) != 1 ||
	    pread(fd, &rejected, 1, CX_WINDOW_REJECTED) != 1 ||
	    pread(fd, reply, sizeof(reply), CX_WINDOW_TEXT) != sizeof(reply))
		err(NO_CARD, "%s", request);

	if (rejected)
		errx(BAD_USAGE, "%s: %.*s", request, (int)sizeof(reply), reply);
	if (reply[0])
		printf("%.*s\n", (int)sizeof(reply), reply);
}

int main(int argc, char **argv)
{
	u8 port;
	int fd;

	if (argc == 2 && !strcmp(argv[1], "--help"))
		return puts(usage) < 0;
	if (argc < 3)
		errx(BAD_USAGE, "%s", usage);

	port = take_port(argv[1]);
	fd = open_card(argv[1]);
	for (int i = 2; i < argc; i++)
		run(fd, port, argv[i]);
	if (fflush(stdout))
		err(EXIT_FAILURE, "standard output");
	return EXIT_SUCCESS;
}
