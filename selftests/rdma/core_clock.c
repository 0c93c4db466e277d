// SPDX-License-Identifier: GPL-2.0-only
/* The core clock: its frequency, its mask, and the counter that users map. */
#include <endian.h>
#include <sys/mman.h>
#include <time.h>

#include <rdma/mlx4-abi.h>

#include "device_under_test.h"

#define NSEC_PER_MSEC		1000000ULL
#define INTERVAL_NS		(200 * NSEC_PER_MSEC)
/* Far beyond any oscillator and NTP's slewing, far below a wrong unit or divider */
#define TOLERANCE_DIVISOR	500

#define MLX4_TIMESTAMP_MASK	(UINT64_MAX >> 16)
#define MLX4_MMAP_CORE_CLOCK	3
#define MLX5_TIMESTAMP_MASK	(UINT64_MAX >> 1)
#define MLX5_MMAP_CMD_SHIFT	8

/* What differs between the drivers */
struct counter {
	uint64_t mask;
	bool mappable;
	long page_index;
	uint64_t offset;
};

FIXTURE(clock) {
	struct device_under_test dut;
	struct ib_uverbs_ex_query_device_resp device;
	struct counter counter;
};

static struct counter mlx4_counter(const struct mlx4_uverbs_ex_query_device_resp *resp)
{
	return (struct counter){
		.mask = MLX4_TIMESTAMP_MASK,
		.mappable = resp->comp_mask & MLX4_IB_QUERY_DEV_RESP_MASK_CORE_CLOCK_OFFSET,
		.page_index = MLX4_MMAP_CORE_CLOCK,
		.offset = resp->hca_core_clock_offset,
	};
}

static struct counter mlx5_counter(const struct mlx5_ib_alloc_ucontext_resp *resp)
{
	return (struct counter){
		.mask = MLX5_TIMESTAMP_MASK,
		.mappable = resp->comp_mask & MLX5_IB_ALLOC_UCONTEXT_RESP_MASK_CORE_CLOCK_OFFSET,
		.page_index = MLX5_IB_MMAP_CORE_CLOCK << MLX5_MMAP_CMD_SHIFT,
		.offset = resp->hca_core_clock_offset,
	};
}

FIXTURE_SETUP(clock)
{
	struct mlx4_uverbs_ex_query_device_resp mlx4 = {};
	const struct uverbs *dev = &self->dut.uverbs;
	bool is_mlx4;

	open_device_under_test(_metadata, &self->dut);
	if (dev->fd < 0)
		return;
	is_mlx4 = dev->driver_id == RDMA_DRIVER_MLX4;
	if (!is_mlx4 && dev->driver_id != RDMA_DRIVER_MLX5) {
		skip_fixture(_metadata, "needs an mlx4 or mlx5 device");
		return;
	}

	ASSERT_EQ(0, uverbs_query_driver(dev, &self->device, &mlx4, is_mlx4 ? sizeof(mlx4) : 0));
	self->counter = is_mlx4 ? mlx4_counter(&mlx4) : mlx5_counter(&dev->context.mlx5);
}

FIXTURE_TEARDOWN(clock)
{
	close_device_under_test(_metadata, &self->dut);
}

TEST_F(clock, frequency_is_the_expected_one)
{
	const char *khz = getenv("RDMA_CLOCK_KHZ");

	if (!khz)
		SKIP(return, "RDMA_CLOCK_KHZ is not set");
	EXPECT_EQ(strtoull(khz, NULL, 10), self->device.hca_core_clock);
}

TEST_F(clock, mask_covers_the_counter)
{
	EXPECT_EQ(self->counter.mask, self->device.timestamp_mask);
}

/* The counter was read at some time between the two. */
struct sample {
	uint64_t before_ns;
	uint64_t ticks;
	uint64_t after_ns;
};

static uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 * NSEC_PER_MSEC + now.tv_nsec;
}

static uint32_t read_register(const uint32_t *reg)
{
	return be32toh(__atomic_load_n(reg, __ATOMIC_ACQUIRE));
}

static struct sample take_sample(const uint32_t *counter)
{
	struct sample sample = { .before_ns = now_ns() };
	uint32_t high, low;

	do {
		high = read_register(&counter[0]);
		low = read_register(&counter[1]);
	} while (high != read_register(&counter[0]));

	sample.ticks = (uint64_t)high << 32 | low;
	sample.after_ns = now_ns();
	return sample;
}

TEST_F(clock, ticks_match_elapsed_time)
{
	const struct timespec interval = { .tv_nsec = INTERVAL_NS };
	uint64_t ticks, elapsed_ns, shortest_ns, longest_ns;
	long page_size = sysconf(_SC_PAGESIZE);
	struct sample first, second;
	uint32_t *page, *counter;

	if (!self->device.hca_core_clock)
		SKIP(return, "the device reports no clock");
	if (!self->counter.mappable)
		SKIP(return, "the driver does not let users map the counter");

	page = mmap(NULL, page_size, PROT_READ, MAP_SHARED, self->dut.uverbs.fd,
		    self->counter.page_index * page_size);
	ASSERT_NE(MAP_FAILED, page);
	counter = page + self->counter.offset / sizeof(*page);

	/* The first access is slow, and would widen the bounds. */
	take_sample(counter);
	first = take_sample(counter);
	nanosleep(&interval, NULL);
	second = take_sample(counter);
	munmap(page, page_size);

	ticks = (second.ticks - first.ticks) & self->device.timestamp_mask;
	elapsed_ns = ticks * NSEC_PER_MSEC / self->device.hca_core_clock;
	shortest_ns = second.before_ns - first.after_ns;
	longest_ns = second.after_ns - first.before_ns;
	EXPECT_GE(elapsed_ns, shortest_ns - shortest_ns / TOLERANCE_DIVISOR);
	EXPECT_LE(elapsed_ns, longest_ns + longest_ns / TOLERANCE_DIVISOR);
}

TEST_HARNESS_MAIN
