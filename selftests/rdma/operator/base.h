/* SPDX-License-Identifier: GPL-2.0-only */
/* Ending with a message, formatting and pausing. */
#ifndef SELFTESTS_RDMA_OPERATOR_BASE_H
#define SELFTESTS_RDMA_OPERATOR_BASE_H

#include <stdarg.h>
#include <stdlib.h>
#include <stdnoreturn.h>

#include "../errno_name.h"

#ifndef __printf
#define __printf(format_index, first)	__attribute__((format(printf, format_index, first)))
#endif

#define EXIT_USAGE	2

/* With --check, 1 means a difference and nothing else. */
static int failure_status = EXIT_FAILURE;

static noreturn void die(const char *subject, const char *problem)
{
	fprintf(stderr, "ibspeed: %s: %s\n", subject, problem);
	exit(failure_status);
}

static void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		die("standard output", strerror(errno));
}

static void pause_ms(unsigned int ms)
{
	usleep(ms * 1000);
}

/* Adds to the text in @buf as much as fits. */
static __printf(3, 4) void append(char *buf, size_t size, const char *format, ...)
{
	size_t used = strlen(buf);
	va_list args;

	va_start(args, format);
	vsnprintf(buf + used, size - used, format, args);
	va_end(args);
}

#endif
