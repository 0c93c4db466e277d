// SPDX-License-Identifier: GPL-2.0-only
/* The port commands of each revision, and the links. */
#include <stdlib.h>

#include "mlx4_driver.h"

static u64 reading(const char *key)
{
	return strtoull(cx3_control(1, key, true), NULL, 10);
}

static void open_infiniband(u32 cmd_rev)
{
	cx3_plug(cmd_rev, true);
	cx3_open();
	cx3_control(1, "qkey_violations=7", true);
}

/* Each revision's mask, and one byte of flags */
static void set_port(unsigned int offset, u8 flags)
{
	cx3.in[offset] = flags;
	cx_store(cx3.in + 4, 4, 3);
	cx_store(cx3.in + 8, 4, 2);
	EXPECT_EQ(cx3_run(CX3_SET_PORT, 1, CX3_INBOX), 0);
}

static u32 init_old_port(u32 mtu, u32 gids)
{
	cx_store(cx3.in, 4, 3 << 8 | 4 << 4);
	cx_store(cx3.in + 0x04, 2, mtu);
	cx_store(cx3.in + 0x06, 2, gids);
	cx_store(cx3.in + 0x0a, 2, 64);
	return cx3_run(CX3_INIT_PORT, 1, CX3_INBOX);
}

TEST(mlx4_revision_2_has_its_limits_in_query_dev_cap)
{
	open_infiniband(2);
	EXPECT_EQ(cx3_run(CX3_QUERY_DEV_CAP, 0, 0), 0);
	EXPECT_EQ(cx_load(cx3.out + 0x36, 2), 0x5382);
	EXPECT_EQ(cx3.out[0x3b], 4);
	EXPECT_EQ(cx3.out[0x3f], 6);
	EXPECT_EQ(cx3_run(CX3_QUERY_PORT, 1, 0), 0x2);
}

TEST(mlx4_revision_3_has_its_limits_in_query_port)
{
	open_infiniband(3);
	EXPECT_EQ(cx3_run(CX3_QUERY_DEV_CAP, 0, 0), 0);
	EXPECT_EQ(cx_load(cx3.out + 0x36, 2), 0x0002);
	EXPECT_EQ(cx3_run(CX3_QUERY_PORT, 2, 0), 0);
	EXPECT_EQ(cx_load(cx3.out, 2), 0x0105);
	EXPECT_EQ(cx_load(cx3.out + 6, 2), 0x0346);
	EXPECT_EQ(cx3_run(CX3_QUERY_PORT, 3, 0), 0x3);
}

TEST(mlx4_revision_2_reads_set_port_in_its_own_layout)
{
	open_infiniband(2);
	set_port(3, 0x01);
	EXPECT_EQ(reading("cap_mask"), 2);
	EXPECT_EQ(reading("qkey_violations"), 7);
	set_port(0, 0x40);
	EXPECT_EQ(reading("qkey_violations"), 0);
}

TEST(mlx4_revision_3_reads_set_port_in_its_own_layout)
{
	open_infiniband(3);
	set_port(0, 0x40);
	EXPECT_EQ(reading("cap_mask"), 3);
	EXPECT_EQ(reading("qkey_violations"), 7);
	set_port(3, 0x01);
	EXPECT_EQ(reading("qkey_violations"), 0);
}

TEST(mlx4_revision_2_checks_the_limits_in_init_port)
{
	open_infiniband(2);
	EXPECT_EQ(cx3_run(CX3_INIT_PORT, 1, 0), 0x3);
	EXPECT_EQ(init_old_port(8192, 16), 0x3);
	EXPECT_EQ(init_old_port(2048, 17), 0x3);
	EXPECT_EQ(init_old_port(2048, 16), 0);
	EXPECT_EQ(reading("ib_mtu"), 2048);
	EXPECT_EQ(reading("ib_vls"), 4);
}

TEST(mlx4_revision_3_takes_no_mailbox_in_init_port)
{
	open_infiniband(3);
	EXPECT_EQ(init_old_port(2048, 16), 0x3);
	EXPECT_EQ(cx3_run(CX3_INIT_PORT, 1, 0), 0);
}

TEST(mlx4_an_open_port_announces_each_change_of_its_link)
{
	cx3_plug(3, false);
	cx3_open();
	cx3_control(2, "speed=1000", true);
	EXPECT_EQ(machine.interrupts, 0);

	EXPECT_EQ(cx3_run(CX3_INIT_PORT, 2, 0), 0);
	cx3_control(2, "speed=1000", true);
	cx3_control(2, "speed=56000", true);
	cx3_control(2, "cable=out", true);
	EXPECT_EQ(cx_load(cx3.eq, 4), 0x090004);
	EXPECT_EQ(cx3.eq[0x0c], 2 << 4);
	EXPECT_EQ(cx_load(cx3.eq + 32, 4), 0x090004);
	EXPECT_EQ(cx_load(cx3.eq + 64, 4), 0x090001);
	EXPECT_EQ(cx3.eq[96 + 31], 0x80);
}

TEST(mlx4_nicctl_rejects_what_the_card_cannot_be)
{
	cx3_plug(3, false);
	EXPECT_CONTAINS(cx3_control(1, "speed=25000", false), "no speed of 25000");
	EXPECT_CONTAINS(cx3_control(3, "cable", false), "no port 3");
	EXPECT_CONTAINS(cx3_control(0, "cmd_rev=2", false), "no Ethernet");
	EXPECT_CONTAINS(cx3_control(0, "ports=16", false), "1 to 15");
	EXPECT_CONTAINS(cx3_control(0, "khz=156250", false), "whole MHz");
	EXPECT_CONTAINS(cx3_control(0, "ib_rate", false), "unknown key");
	EXPECT_EQ(reading("cmd_rev"), 3);
}
