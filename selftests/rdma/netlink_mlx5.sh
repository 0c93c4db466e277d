#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of mlx5's Ethernet ports in RDMA netlink.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/netlink.sh"

pf()
{
	require_rdma_with_speed
	ethernet_card
	PORT=$(port_of "$PF0")
}

rdma_link_shows_the_speed_of_a_pf()
{
	expect_link_shows "$PORT" "$(port_speed "$PF0")"
}

rdma_link_shows_the_sum_of_a_bond()
{
	add_bond balance-xor
	expect_link_shows "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")"
}

rdma_dev_shows_that_there_is_an_event()
{
	expect_event_capability "$PORT"
}

rdma_monitor_tells_of_a_pulled_cable()
{
	expect_monitor_event "$PORT" 0 nic_set "$PF0" cable=out
}

vf()
{
	require_rdma_with_speed
	legacy_vf
	PORT=$(port_of "$VF")
}

a_speed_that_cannot_be_read_is_left_out()
{
	local links

	links=$(rdma link show | wc -l)
	expect_link_shows "$PORT" "$(port_speed "$PF0")"
	nic_fail "$VF" QUERY_VPORT_STATE:0
	expect_link_shows "$PORT" none
	expect_equal "the count of links" "$(rdma link show | wc -l)" "$links"
}

fixture pf
check rdma_link_shows_the_speed_of_a_pf
check rdma_dev_shows_that_there_is_an_event
check rdma_monitor_tells_of_a_pulled_cable
check rdma_link_shows_the_sum_of_a_bond

fixture vf
check a_speed_that_cannot_be_read_is_left_out
run_checks
