// SPDX-License-Identifier: GPL-2.0-only
/* Ports and vports: their speeds, their states, and the events that announce them. */
#include "mlx5_driver.h"

enum { NO_EVENT = 0, WENT_DOWN = 1, WENT_UP = 4 };
enum { ADMIN_DOWN, ADMIN_UP, ADMIN_AUTO };
enum { IB = 1, ETH = 4 };

#define FIRST_SF	0x8000

static struct driver *pf, *vf;

static void start_pf_and_vf(void)
{
	plug_ethernet();
	pf = start(connect(0, 0));
	vf = start_vf(pf, 0);
}

static unsigned int port_event(struct driver *driver)
{
	const u8 *eqe = next_event(driver);

	if (!eqe)
		return NO_EVENT;
	EXPECT_EQ(eqe[1], 9);
	return eqe[3];
}

static const u8 *ptys(unsigned int protocol, unsigned int plane)
{
	SET(ptys_reg, REG_IN(pf), proto_mask, protocol);
	SET(ptys_reg, REG_IN(pf), plane_ind, plane);
	EXPECT_EQ(read_register(pf, PTYS), OK);
	return REG_OUT(pf);
}

static int modify_vf(unsigned int admin, unsigned int speed)
{
	SET(query_vport_state_in, pf->in, other_vport, 1);
	SET(query_vport_state_in, pf->in, vport_number, 1);
	SET(modify_vport_state_in, pf->in, admin_state, admin);
	SET(modify_vport_state_in, pf->in, max_tx_speed, speed);
	return run(pf, MODIFY_VPORT_STATE, 1);
}

static u64 vf_speed(void)
{
	SET(query_vport_state_in, pf->in, other_vport, 1);
	SET(query_vport_state_in, pf->in, vport_number, 1);
	EXPECT_EQ(run(pf, QUERY_VPORT_STATE, 1), OK);
	return GET(query_vport_state_out, pf->out, max_tx_speed);
}

TEST(a_cable_is_announced_on_its_own_port_through_many_laps_of_the_eq)
{
	struct driver *other;

	start_pf_and_vf();
	other = start(connect(1, 0));
	for (int i = 0; i < 2 * PAGE_ENTRIES; i++) {
		set(pf, "cable=out");
		EXPECT(port_event(pf) == WENT_DOWN && port_event(vf) == WENT_DOWN);
		set(pf, "cable=in");
		EXPECT(port_event(pf) == WENT_UP && port_event(vf) == WENT_UP);
	}
	EXPECT(!port_event(pf) && !port_event(other));
}

TEST(a_new_speed_is_announced_without_a_link_drop)
{
	start_pf_and_vf();
	set(pf, "speed=200000");
	EXPECT(port_event(pf) == WENT_UP && !port_event(pf));
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), cx_bit(12));
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), data_rate_oper), 2000);
}

TEST(a_raw_mode_and_its_data_rate_are_reported_as_given)
{
	start_pf_and_vf();
	set(pf, "mode=ext:31");
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), cx_bit(31));
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), data_rate_oper), 0);
	set(pf, "data_rate=3200000");
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), data_rate_oper), 32000);
	set(pf, "mode=legacy:8");
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), eth_proto_oper), cx_bit(8));
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_capability), 0);
}

TEST(firmware_without_extended_masks_has_the_same_speed_in_the_legacy_ones)
{
	start_pf_and_vf();
	set(pf, "cap.ptys_extended_ethernet=0");
	start(pf);
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), eth_proto_oper), cx_bit(20));
	set(pf, "cap.ptys_extended_ethernet=1");
	start(pf);
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), cx_bit(9));
}

TEST(a_driver_can_restrict_the_modes)
{
	start_pf_and_vf();
	SET(ptys_reg, REG_IN(pf), proto_mask, ETH);
	SET(ptys_reg, REG_IN(pf), ext_eth_proto_admin, cx_bit(4) | cx_bit(6));
	SET(access_register_in, pf->in, register_id, PTYS);
	EXPECT_EQ(run(pf, ACCESS_REG, 0), OK);
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), cx_bit(6));
}

TEST(a_legacy_mask_replaces_the_extended_one)
{
	start_pf_and_vf();
	SET(ptys_reg, REG_IN(pf), proto_mask, ETH);
	SET(ptys_reg, REG_IN(pf), eth_proto_admin, cx_bit(27));
	SET(access_register_in, pf->in, register_id, PTYS);
	EXPECT_EQ(run(pf, ACCESS_REG, 0), OK);
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), eth_proto_oper), cx_bit(27));
	EXPECT(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_capability));
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_admin), 0);
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), 0);
}

TEST(a_dead_port_keeps_its_mode_unless_switched)
{
	start_pf_and_vf();
	set(pf, "cable=out");
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), cx_bit(9));
	set(pf, "stale_ptys=0");
	EXPECT_EQ(GET(ptys_reg, ptys(ETH, 0), ext_eth_proto_oper), 0);
}

TEST(planes_share_the_lanes_of_an_infiniband_port)
{
	plug_infiniband();
	pf = start(connect(0, 0));
	EXPECT_CONTAINS(ask(pf, 0, "ib_rate"), "4xNDR");
	set(pf, "ib_rate=8xXDR");
	EXPECT_EQ(get(pf, "speed"), 1600000);
	EXPECT_EQ(GET(ptys_reg, ptys(IB, 0), ib_proto_oper), 256);
	EXPECT_EQ(GET(ptys_reg, ptys(IB, 0), ib_link_width_oper), 8);
	EXPECT_EQ(GET(ptys_reg, ptys(IB, 4), ib_link_width_oper), 2);
}

TEST(a_forced_vport_ignores_the_cable)
{
	start_pf_and_vf();
	EXPECT_EQ(modify_vf(ADMIN_DOWN, 0), OK);
	EXPECT_EQ(port_event(vf), WENT_DOWN);
	EXPECT_EQ(modify_vf(ADMIN_UP, 0), OK);
	set(pf, "cable=out");
	EXPECT(port_event(vf) == WENT_UP && !port_event(vf));
}

TEST(under_a_lag_a_vf_is_up_while_any_member_is)
{
	plug_ethernet();
	pf = start(connect(0, 0));
	EXPECT_EQ(run(pf, CREATE_LAG, 0), OK);
	EXPECT_EQ(run(start(connect(1, 0)), CREATE_LAG, 0), BAD_RES_STATE);
	vf = start_vf(pf, 0);
	set(pf, "cable=out");
	EXPECT(port_event(pf) == WENT_DOWN && !port_event(vf));
}

TEST(a_lag_neither_starts_nor_ends_while_a_vf_has_a_driver)
{
	start_pf_and_vf();
	EXPECT_EQ(run(pf, CREATE_LAG, 0), BAD_SYS_STATE);
	EXPECT(!run(vf, DISABLE_HCA, 0) && !run(pf, CREATE_LAG, 0));
	start(vf);
	EXPECT_EQ(run(pf, DESTROY_LAG, 0), BAD_SYS_STATE);
	EXPECT(get(pf, "lag") == 1 && get(pf, "refused") == 0);
}

TEST(a_vport_starts_at_the_lesser_of_its_port_and_pcie)
{
	start_pf_and_vf();
	EXPECT_EQ(vf_speed(), 1000);
	set(pf, "speed_follows=never");
	set(pf, "speed=200000");
	EXPECT_EQ(vf_speed(), 1000);
	EXPECT(!run_on(pf, DISABLE_HCA, 1) && !run_on(pf, ENABLE_HCA, 1));
	EXPECT_EQ(vf_speed(), 1280);
}

TEST(a_vport_follows_the_link_by_the_switch)
{
	start_pf_and_vf();
	set(pf, "speed=25000");
	EXPECT_EQ(vf_speed(), 250);
	EXPECT_EQ(modify_vf(ADMIN_AUTO, 2000), OK);
	set(pf, "speed=50000");
	EXPECT_EQ(vf_speed(), 2000);
	set(pf, "speed_follows=always");
	set(pf, "cable=out");
	EXPECT_EQ(vf_speed(), 2000);
	set(pf, "cable=in");
	EXPECT_EQ(vf_speed(), 500);
}

TEST(a_speed_of_zero_keeps_the_old_one)
{
	start_pf_and_vf();
	EXPECT(!modify_vf(ADMIN_AUTO, 2000) && !modify_vf(ADMIN_AUTO, 0));
	EXPECT_EQ(vf_speed(), 2000);
}

TEST(a_written_speed_is_announced_by_the_switch)
{
	start_pf_and_vf();
	EXPECT(!modify_vf(ADMIN_AUTO, 2000) && port_event(vf) == WENT_UP);
	EXPECT(!modify_vf(ADMIN_AUTO, 2000) && !port_event(vf));
	set(pf, "speed_event=0");
	EXPECT(!modify_vf(ADMIN_AUTO, 1000) && !port_event(vf));
}

TEST(a_vport_that_stayed_up_hears_that_its_speed_followed_the_link)
{
	start_pf_and_vf();
	set(pf, "speed_follows=always");
	EXPECT_EQ(modify_vf(ADMIN_UP, 0), OK);
	set(pf, "cable=out");
	EXPECT(!modify_vf(ADMIN_UP, 1) && port_event(vf) == WENT_UP && !port_event(vf));
	set(pf, "cable=in");
	EXPECT(vf_speed() == 1000 && port_event(vf) == WENT_UP);
}

TEST(a_speed_outlives_its_vf_but_not_its_pf)
{
	start_pf_and_vf();
	EXPECT(!modify_vf(ADMIN_AUTO, 2000) && !run_on(pf, DISABLE_HCA, 1));
	EXPECT_EQ(vf_speed(), 0);
	EXPECT_EQ(run_on(pf, ENABLE_HCA, 1), OK);
	EXPECT_EQ(vf_speed(), 2000);
	EXPECT_EQ(run_on(start(pf), ENABLE_HCA, 1), OK);
	EXPECT_EQ(vf_speed(), 1000);
}

TEST(a_speed_is_refused_without_its_capability)
{
	start_pf_and_vf();
	EXPECT_EQ(run(vf, MODIFY_VPORT_STATE, 1), BAD_PARAM);
	set(pf, "cap.esw_vport_state_max_tx_speed=0");
	start(pf);
	EXPECT_EQ(modify_vf(ADMIN_AUTO, 0), OK);
	EXPECT(!run_on(pf, ENABLE_HCA, 1) && !vf_speed());
	EXPECT_EQ(modify_vf(ADMIN_AUTO, 2000), BAD_PARAM);
	EXPECT_CONTAINS(machine.last_refusal, "esw_vport_state_max_tx_speed");
}

static void close_port(void)
{
	SET(paos_reg, REG_IN(pf), local_port, 1);
	SET(paos_reg, REG_IN(pf), ase, 1);
	SET(paos_reg, REG_IN(pf), admin_status, 2);
	SET(access_register_in, pf->in, register_id, 0x5006);
	EXPECT_EQ(run(pf, ACCESS_REG, 0), OK);
}

TEST(a_closed_ethernet_port_keeps_its_link_unless_switched)
{
	start_pf_and_vf();
	close_port();
	EXPECT(!port_event(pf) && !port_event(vf));
	set(pf, "keep_link_up=0");
	EXPECT(port_event(pf) == WENT_DOWN && port_event(vf) == WENT_DOWN);
}

TEST(a_vf_follows_the_uplink_vport_if_firmware_offers_that)
{
	start_pf_and_vf();
	SET(modify_vport_state_in, pf->in, admin_state, ADMIN_DOWN);
	EXPECT(!run(pf, MODIFY_VPORT_STATE, 2) && port_event(vf) == WENT_DOWN);
	set(pf, "cap.uplink_follow=0");
	EXPECT_EQ(run(start(pf), MODIFY_VPORT_STATE, 2), BAD_PARAM);
}

TEST(a_written_vport_is_throttled_below_its_link_or_its_last_one)
{
	start_pf_and_vf();
	EXPECT_EQ(modify_vf(ADMIN_UP, 1000), OK);
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "none");
	set(pf, "speed=200000");
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "vport 1 of PF 0 at 100000 of 128000");
	set(pf, "cable=out");
	EXPECT_EQ(modify_vf(ADMIN_UP, 1), OK);
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "at 100 of 100000");
	EXPECT_EQ(modify_vf(ADMIN_DOWN, 0), OK);
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "none");
}

TEST(under_a_lag_a_vport_is_throttled_below_the_ports_that_are_mapped)
{
	plug_ethernet();
	pf = start(connect(0, 0));
	SET(lagc, AT(create_lag_in, pf->in, ctx), tx_remap_affinity_1, 1);
	SET(lagc, AT(create_lag_in, pf->in, ctx), tx_remap_affinity_2, 2);
	EXPECT_EQ(run(pf, CREATE_LAG, 0), OK);
	vf = start_vf(pf, 0);
	EXPECT_EQ(modify_vf(ADMIN_AUTO, 1000), OK);
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "at 100000 of 125000");
	SET(lagc, AT(modify_lag_in, pf->in, ctx), tx_remap_affinity_1, 2);
	SET(lagc, AT(modify_lag_in, pf->in, ctx), tx_remap_affinity_2, 2);
	EXPECT_EQ(run(pf, 0x841, 0), OK);
	EXPECT_CONTAINS(ask(pf, 0, "throttled"), "none");
}

static void arm_sf(void)
{
	SET(vhca_state_field_select, AT(modify_vhca_state_in, pf->in, vhca_state_field_select),
	    arm_change_event, 1);
	SET(vhca_state_context, AT(modify_vhca_state_in, pf->in, vhca_state_context),
	    arm_change_event, 1);
	EXPECT_EQ(run_on(pf, MODIFY_VHCA_STATE, FIRST_SF), OK);
}

/* Arms after the change, which must not be lost. */
static u64 announced_sf_state(void)
{
	const u8 *eqe;

	EXPECT(!next_event(pf));
	arm_sf();
	eqe = next_event(pf);
	EXPECT(eqe && eqe[1] == 0xf && cx_load(eqe + 34, 2) == FIRST_SF);
	EXPECT_EQ(run_on(pf, QUERY_VHCA_STATE, FIRST_SF), OK);
	return GET(vhca_state_context, AT(query_vhca_state_out, pf->out, vhca_state_context),
		   vhca_state);
}

TEST(an_sf_goes_through_its_states)
{
	struct driver *sf;

	start_pf_and_vf();
	EXPECT_EQ(run_on(pf, ENABLE_HCA, FIRST_SF), BAD_PARAM);
	EXPECT(!run_on(pf, ALLOC_SF, FIRST_SF) && announced_sf_state() == 1);
	EXPECT(!run_on(pf, ENABLE_HCA, FIRST_SF) && announced_sf_state() == 2);
	sf = start(connect_first_sf(pf));
	EXPECT_EQ(announced_sf_state(), 3);
	EXPECT_EQ(get(pf, "sf.0.commands.INIT_HCA"), 1);
	EXPECT(!run_on(pf, DISABLE_HCA, FIRST_SF) && announced_sf_state() == 4);
	EXPECT_EQ(run_on(pf, DEALLOC_SF, FIRST_SF), BAD_RES_STATE);
	EXPECT(!run(sf, DISABLE_HCA, 0) && announced_sf_state() == 1);
	EXPECT_EQ(run_on(pf, DEALLOC_SF, FIRST_SF), OK);
}
