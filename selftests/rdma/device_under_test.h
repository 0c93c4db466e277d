/* SPDX-License-Identifier: GPL-2.0-only */
/* The device that the C tests use: RDMA_DEVICE, or that of the first function in RDMA_PFS. */
#ifndef SELFTESTS_RDMA_DEVICE_UNDER_TEST_H
#define SELFTESTS_RDMA_DEVICE_UNDER_TEST_H

#include <glob.h>
#include <stdlib.h>

#include "../kselftest_harness.h"
#include "kernel_log.h"
#include "uverbs.h"

struct device_under_test {
	char name[NAME_MAX + 1];
	struct uverbs uverbs;
	int kernel_log;
};

/* Return from the fixture's set-up after this. */
static inline void skip_fixture(struct __test_metadata *_metadata, const char *reason)
{
	SKIP(, "%s", reason);
#ifndef XFAIL_ADD
	/* A harness that old may go on to run the test. */
	longjmp(_metadata->env, 1);
#endif
}

/* The harness exits with success when every case has skipped. */
static inline void skip_unless_any_ran(void)
{
	if (ksft_get_xskip_cnt() && !ksft_get_pass_cnt() && !ksft_get_fail_cnt()) {
		fflush(stdout);
		_exit(KSFT_SKIP);
	}
}

static inline void __attribute__((constructor)) watch_exit(void)
{
	atexit(skip_unless_any_ran);
}

static inline int find_device(struct device_under_test *dut, const char *pf)
{
	char pattern[PATH_MAX];
	glob_t found;

	snprintf(pattern, sizeof(pattern), "/sys/bus/pci/devices/%.*s/infiniband/*",
		 (int)strcspn(pf, " \t\n"), pf);
	if (glob(pattern, 0, NULL, &found))
		return -ENODEV;

	snprintf(dut->name, sizeof(dut->name), "%s", strrchr(found.gl_pathv[0], '/') + 1);
	globfree(&found);
	return 0;
}

static inline void open_device_under_test(struct __test_metadata *_metadata,
					  struct device_under_test *dut)
{
	const char *name = getenv("RDMA_DEVICE");
	const char *pfs = getenv("RDMA_PFS");

	dut->uverbs.fd = -1;
	dut->kernel_log = -1;
	if (name && *name) {
		snprintf(dut->name, sizeof(dut->name), "%s", name);
	} else if (pfs && *pfs) {
		ASSERT_EQ(0, find_device(dut, pfs))
			TH_LOG("the first function of \"%s\" has no RDMA device", pfs);
	} else {
		skip_fixture(_metadata, "RDMA_PFS names no card");
		return;
	}

	/* It may take root to read the log, and these tests need none. */
	dut->kernel_log = open("/dev/kmsg", O_RDONLY);
	if (dut->kernel_log >= 0)
		ASSERT_TRUE(skip_old_messages(dut->kernel_log));

	ASSERT_EQ(0, uverbs_open(&dut->uverbs, dut->name));
}

static inline void close_device_under_test(struct __test_metadata *_metadata,
					   struct device_under_test *dut)
{
	uverbs_close(&dut->uverbs);
	if (dut->kernel_log < 0)
		return;

	EXPECT_FALSE(kernel_has_warned(dut->kernel_log));
	close(dut->kernel_log);
}

#endif
