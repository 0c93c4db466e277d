/* SPDX-License-Identifier: GPL-2.0-only */
/* Messages, the version, formatting and pausing. */
#ifndef IBSPEED_BASE_H
#define IBSPEED_BASE_H

#include <stdlib.h>
#include <stdnoreturn.h>

#include "uverbs.h"

#ifndef __printf
#define __printf(format_index, first)	__attribute__((format(printf, format_index, first)))
#endif

#define EXIT_USAGE	2

/* Each program defines its own. */
extern const char *const program_name;

/* What die() exits with. With --check and --idle, 1 is an answer and not a failure. */
extern int failure_status;

/* Prints a line on standard error, after the program's name. */
__printf(1, 2) void complain(const char *format, ...);

noreturn void die(const char *subject, const char *problem);

/* Answers --help, -h and --version, and exits. Returns for any other command line. */
void answer_common_options(int argc, char **argv, const char *usage);

void flush_output(void);
void pause_ms(unsigned int ms);

/* Adds to the text in @buf as much as fits. */
__printf(3, 4) void append(char *buf, size_t size, const char *format, ...);

#endif
