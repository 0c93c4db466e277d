// SPDX-License-Identifier: GPL-2.0-only
#define _DEFAULT_SOURCE
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../core/request.h"
#include "harness.h"

#define MAX_TESTS	256
#define TIMEOUT_SECONDS	300

static struct test {
	const char *name;
	void (*run)(void);
} tests[MAX_TESTS];
static size_t count;
static u64 random_state = 1;

void test_register(const char *name, void (*run)(void))
{
	assert(count < MAX_TESTS);
	tests[count++] = (struct test){ name, run };
}

static void fail(void)
{
	fflush(stdout);
	_exit(EXIT_FAILURE);
}

void test_expect_equal(u64 actual, u64 expected, const char *what, const char *file, int line)
{
	if (actual == expected)
		return;
	printf("# %s:%d: %s is %#llx, not %#llx\n", file, line, what, actual, expected);
	fail();
}

void test_expect_text(const char *actual, const char *part, const char *file, int line)
{
	if (strstr(actual, part))
		return;
	printf("# %s:%d: '%s' lacks '%s'\n", file, line, actual, part);
	fail();
}

/* A linear congruential generator, of which only the high half is random enough. */
u32 test_random(u32 bound)
{
	random_state = random_state * 6364136223846793005ULL + 1;
	return (random_state >> 32) % bound;
}

static bool passes(const struct test *test)
{
	int status;
	pid_t child;

	fflush(stdout);
	child = fork();
	if (child == 0) {
		alarm(TIMEOUT_SECONDS);
		test->run();
		exit(EXIT_SUCCESS);
	}
	if (child < 0 || waitpid(child, &status, 0) < 0)
		err(EXIT_FAILURE, "%s", test->name);
	return status == 0;
}

int main(void)
{
	const char *seed = getenv("SEED");
	int result = EXIT_SUCCESS;

	if (seed && !cx_parse_number(seed, UINT64_MAX, &random_state))
		errx(EXIT_FAILURE, "SEED must be a number, not '%s'", seed);
	printf("TAP version 13\n1..%zu\n# SEED=%llu\n", count, random_state);
	for (size_t i = 0; i < count; i++) {
		bool passed = passes(&tests[i]);

		printf("%s %zu %s\n", passed ? "ok" : "not ok", i + 1, tests[i].name);
		if (!passed)
			result = EXIT_FAILURE;
	}
	return result;
}
