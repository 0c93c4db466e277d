/* SPDX-License-Identifier: GPL-2.0-only */
/* Small files and folders. A path is a value, so that one can be built in a call. */
#ifndef IBSPEED_SYSFS_H
#define IBSPEED_SYSFS_H

#include <glob.h>

#include "base.h"

#define NET_CLASS	"/sys/class/net"

struct path {
	char text[512];
};

/* A name of a file, or a file's first line. */
struct word {
	char text[NAME_MAX + 1];
};

/* For a pattern: "*" leaves out a name that starts with a dot, as a device's may. */
#define ANY_NAME	"{*,.[!.]*,..?*}"

__printf(1, 2) struct path path(const char *format, ...);
struct path under(struct path dir, const char *name);
bool exists(struct path file);

/* Empty if there is no such file. */
struct path resolve(struct path file);

struct word last_part(struct path file);
struct word link_target(struct path link);

/* Empty if it cannot be read. */
struct word read_word(struct path file);

bool is(struct word word, const char *text);

/* -1 if it cannot be read. */
long read_number(struct path file);

/* "2.5 Gb/sec" and "16.0 GT/s" in thousandths; 0 if it cannot be read. */
long read_rate(struct path file);

int write_file(struct path file, const void *data, size_t size);
int write_word(struct path file, const char *text);

/* Only @pattern is one: @dir may hold a user's name. The caller frees it with globfree(). */
glob_t find(struct path dir, const char *pattern);

size_t count_files(struct path dir, const char *pattern);
struct path found_path(const glob_t *found, size_t index);

#endif
