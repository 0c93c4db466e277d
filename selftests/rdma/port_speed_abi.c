// SPDX-License-Identifier: GPL-2.0-only
/* The numbers, sizes and errors of the query_port_speed verb. */
#include "device_under_test.h"

#define POISON 0x5a5a5a5a5a5a5a5aULL

FIXTURE(verb) {
	struct device_under_test dut;
	uint64_t speed[2];
	struct ib_uverbs_attr attrs[2];
};

FIXTURE_SETUP(verb)
{
	self->speed[0] = POISON;
	self->speed[1] = POISON;
	self->attrs[0] = uverbs_attr_const(PORT_SPEED_ATTR_PORT, 1);
	self->attrs[1] = uverbs_attr_ptr(PORT_SPEED_ATTR_RESP, self->speed, sizeof(uint64_t));
	open_device_under_test(_metadata, &self->dut);
}

FIXTURE_TEARDOWN(verb)
{
	close_device_under_test(_metadata, &self->dut);
}

static int call(const struct uverbs *dev, struct ib_uverbs_attr *attrs, unsigned int count)
{
	return uverbs_call(dev, UVERBS_OBJECT_DEVICE, PORT_SPEED_METHOD, attrs, count);
}

TEST_F(verb, writes_exactly_one_u64)
{
	ASSERT_EQ(0, call(&self->dut.uverbs, self->attrs, 2));
	EXPECT_LE(self->speed[0], UINT32_MAX);
	EXPECT_EQ(POISON, self->speed[1]);
	EXPECT_TRUE(self->attrs[1].flags & UVERBS_ATTR_F_VALID_OUTPUT);
}

TEST_F(verb, refuses_port_zero)
{
	self->attrs[0].data = 0;
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
	EXPECT_EQ(POISON, self->speed[0]);
}

TEST_F(verb, refuses_the_port_past_the_last)
{
	while (ib_port_exists(self->dut.name, self->attrs[0].data))
		self->attrs[0].data++;
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
}

TEST_F(verb, does_not_truncate_the_port_number)
{
	unsigned int bits;

	for (bits = 8; bits <= 32; bits *= 2) {
		self->attrs[0].data = (1ULL << bits) + 1;
		EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
	}
}

TEST_F(verb, needs_both_attributes)
{
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, &self->attrs[0], 1));
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, &self->attrs[1], 1));
}

TEST_F(verb, refuses_a_response_of_another_size)
{
	self->attrs[1].len = sizeof(uint32_t);
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
	self->attrs[1].len = sizeof(self->speed);
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
}

TEST_F(verb, reports_a_bad_response_address)
{
	self->attrs[1].data = 0;
	EXPECT_EQ(-EFAULT, call(&self->dut.uverbs, self->attrs, 2));
}

TEST_F(verb, needs_a_user_context)
{
	uverbs_close(&self->dut.uverbs);
	ASSERT_EQ(0, uverbs_open_without_context(&self->dut.uverbs, self->dut.name));
	EXPECT_EQ(-EINVAL, call(&self->dut.uverbs, self->attrs, 2));
}

TEST_HARNESS_MAIN
