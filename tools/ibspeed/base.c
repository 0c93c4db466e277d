// SPDX-License-Identifier: GPL-2.0-only
#include <stdarg.h>

#include "base.h"

int failure_status = EXIT_FAILURE;

void complain(const char *format, ...)
{
	va_list args;

	fprintf(stderr, "%s: ", program_name);
	va_start(args, format);
	vfprintf(stderr, format, args);
	va_end(args);
	fputc('\n', stderr);
}

noreturn void die(const char *subject, const char *problem)
{
	complain("%s: %s", subject, problem);
	exit(failure_status);
}

void answer_common_options(int argc, char **argv, const char *usage)
{
	const char *option = argc == 2 ? argv[1] : "";

	if (!strcmp(option, "--help") || !strcmp(option, "-h"))
		fputs(usage, stdout);
	else if (!strcmp(option, "--version"))
		printf("%s %s\n", program_name, IBSPEED_VERSION);
	else
		return;

	flush_output();
	exit(EXIT_SUCCESS);
}

void flush_output(void)
{
	if (fflush(stdout) || ferror(stdout))
		die("standard output", strerror(errno));
}

void pause_ms(unsigned int ms)
{
	usleep(ms * 1000);
}

void append(char *buf, size_t size, const char *format, ...)
{
	size_t used = strlen(buf);
	va_list args;

	va_start(args, format);
	vsnprintf(buf + used, size - used, format, args);
	va_end(args);
}
