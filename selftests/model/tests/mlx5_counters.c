// SPDX-License-Identifier: GPL-2.0-only
/* Port counters and Q counters, at the offsets that the firmware interface gives them. */
#include "mlx5_driver.h"

static int read_group(struct driver *pf, unsigned int group, unsigned int plane)
{
	SET(ppcnt_reg, REG_IN(pf), grp, group);
	SET(ppcnt_reg, REG_IN(pf), plane_ind, plane);
	return read_register(pf, PPCNT);
}

static u64 symbol_errors(struct driver *pf, unsigned int plane)
{
	EXPECT_EQ(read_group(pf, 0x20, plane), OK);
	return cx_load(REG_OUT(pf) + 8, 2);
}

static u64 sent_bytes(struct driver *pf, unsigned int plane)
{
	EXPECT_EQ(read_group(pf, 0x21, plane), OK);
	return cx_load(REG_OUT(pf) + 8 + 0x300 / 8, 8);
}

static u64 adaptive_retransmissions(struct driver *driver)
{
	EXPECT_EQ(run(driver, QUERY_Q_COUNTER, 0), OK);
	return cx_load(driver->out + 0x640 / 8, 4);
}

TEST(each_plane_has_its_own_counters_and_the_port_their_sum)
{
	struct driver *pf;

	plug_infiniband();
	pf = start(connect(0, 0));
	ask(pf, 1, "pma.symbol_error_counter=5");
	ask(pf, 4, "pma.symbol_error_counter=7");
	ask(pf, 2, "pma.port_xmit_data=0x100000000");
	ask(pf, 3, "pma.port_xmit_data=4096");
	EXPECT(symbol_errors(pf, 1) == 5 && symbol_errors(pf, 2) == 0 && symbol_errors(pf, 4) == 7);
	EXPECT_EQ(symbol_errors(pf, 0), 12);
	EXPECT(sent_bytes(pf, 2) == 0x100000000 && sent_bytes(pf, 3) == 4096);
	EXPECT_EQ(run(pf, QUERY_VPORT_COUNTER, 0), OK);
	EXPECT_EQ(GET(traffic_counter, AT(query_vport_counter_out, pf->out, transmitted_ib_unicast),
		      octets), 0x100001000);

	ask(pf, 2, "pma.symbol_error_counter=65535");
	EXPECT_EQ(symbol_errors(pf, 0), 65535);
	set(pf, "pma.symbol_error_counter=1");
	EXPECT_EQ(symbol_errors(pf, 0), 1);
}

TEST(a_plane_must_exist)
{
	struct driver *pf;

	plug_infiniband();
	pf = start(connect(0, 0));
	EXPECT_EQ(read_group(pf, 0x20, 5), BAD_PARAM);
	EXPECT_CONTAINS(ask(pf, 5, "pma.port_rcv_errors=1"), "no plane 5");
	set(pf, "planes=0");
	EXPECT_EQ(read_group(start(pf), 0x20, 1), BAD_PARAM);
	EXPECT_CONTAINS(machine.last_refusal, "multiplane");
}

TEST(accelerator_counters_need_no_capability)
{
	struct driver *pf;

	plug_ethernet();
	pf = start(connect(0, 0));
	set(pf, "q.roce_adp_retrans=0xffffffff");
	EXPECT_EQ(run(pf, QUERY_Q_COUNTER, 0), BAD_RESOURCE);
	SET(query_q_counter_in, pf->in, counter_set_id, create(pf, ALLOC_Q_COUNTER));
	EXPECT_EQ(adaptive_retransmissions(pf), UINT32_MAX);
	set(pf, "cap.roce_accl=0");
	SET(query_q_counter_in, pf->in, counter_set_id, create(start(pf), ALLOC_Q_COUNTER));
	EXPECT_EQ(adaptive_retransmissions(pf), UINT32_MAX);
}

TEST(a_pf_reads_the_q_counters_of_its_own_vf)
{
	struct driver *pfs[2];

	plug_ethernet();
	for (unsigned int port = 0; port < 2; port++) {
		pfs[port] = start(connect(port, 0));
		set(connect(port, 1), port ? "q.roce_adp_retrans=21" : "q.roce_adp_retrans=20");
	}
	for (unsigned int port = 0; port < 2; port++) {
		SET(query_vport_state_in, pfs[port]->in, other_vport, 1);
		SET(query_vport_state_in, pfs[port]->in, vport_number, 1);
		SET(query_q_counter_in, pfs[port]->in, aggregate, 1);
		EXPECT_EQ(adaptive_retransmissions(pfs[port]), 20 + port);
	}
}
