// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <stdarg.h>

#include "sysfs.h"

struct path path(const char *format, ...)
{
	struct path result;
	va_list args;

	va_start(args, format);
	vsnprintf(result.text, sizeof(result.text), format, args);
	va_end(args);
	return result;
}

struct path under(struct path dir, const char *name)
{
	return path("%s/%s", dir.text, name);
}

bool exists(struct path file)
{
	return !access(file.text, F_OK);
}

struct path resolve(struct path file)
{
	char real[PATH_MAX];

	return path("%s", realpath(file.text, real) ? real : "");
}

struct word last_part(struct path file)
{
	const char *slash = strrchr(file.text, '/');
	struct word name = {};

	append(name.text, sizeof(name.text), "%s", slash ? slash + 1 : file.text);
	return name;
}

struct word link_target(struct path link)
{
	return last_part(resolve(link));
}

struct word read_word(struct path file)
{
	int fd = open(file.text, O_RDONLY | O_CLOEXEC);
	struct word line = {};

	if (fd < 0)
		return line;
	if (read(fd, line.text, sizeof(line.text) - 1) > 0)
		line.text[strcspn(line.text, "\n")] = '\0';
	close(fd);
	return line;
}

bool is(struct word word, const char *text)
{
	return !strcmp(word.text, text);
}

long read_number(struct path file)
{
	struct word line = read_word(file);

	return line.text[0] ? strtol(line.text, NULL, 0) : -1;
}

long read_rate(struct path file)
{
	struct word line = read_word(file);

	return (long)(strtod(line.text, NULL) * 10) * 100;
}

int write_file(struct path file, const void *data, size_t size)
{
	int fd = open(file.text, O_WRONLY | O_CLOEXEC);
	int err;

	if (fd < 0)
		return -errno;
	err = write(fd, data, size) < 0 ? -errno : 0;
	close(fd);
	return err;
}

int write_word(struct path file, const char *text)
{
	return write_file(file, text, strlen(text));
}

glob_t find(struct path dir, const char *pattern)
{
	char text[3 * sizeof(dir.text)] = "";
	glob_t found = {};
	const char *c;

	for (c = dir.text; *c; c++)
		append(text, sizeof(text), "%s%c", strchr("\\*?[{,}", *c) ? "\\" : "", *c);
	append(text, sizeof(text), "/%s", pattern);
	glob(text, GLOB_BRACE, NULL, &found);
	return found;
}

size_t count_files(struct path dir, const char *pattern)
{
	glob_t found = find(dir, pattern);
	size_t count = found.gl_pathc;

	globfree(&found);
	return count;
}

struct path found_path(const glob_t *found, size_t index)
{
	return path("%s", found->gl_pathv[index]);
}
