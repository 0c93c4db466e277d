#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Uplinks, representors, VFs and SFs in switchdev mode, with no LAG.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/watcher.sh"

switchdev_vf()
{
	switchdev_card
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
	SPEED=$(port_speed "$PF0")
	UPLINK=$(port_of_netdev "$(netdev_of "$PF0")")
	REP_PORT=$(representor_port "$PF0" 0)
	VF_PORT=$(vf_port "$PF0" 0)
}

an_uplink_a_representor_and_its_vf_read_the_link_speed()
{
	expect_speed "$UPLINK" "$SPEED"
	expect_speed "$REP_PORT" "$SPEED"
	expect_speed "$VF_PORT" "$SPEED"
}

a_query_on_an_uplink_or_representor_takes_no_command()
{
	expect_query_cost "$UPLINK" 0 0 "$PF0"
	expect_query_cost "$REP_PORT" 0 0 "$PF0"
}

a_query_on_a_vf_takes_one_command()
{
	expect_speed "$VF_PORT" "$SPEED"
	expect_query_cost "$VF_PORT" 1 1 "$(vf_of "$PF0" 0)" "$PF0"
}

a_representor_follows_the_cable()
{
	expect_port_follows_cable "$REP_PORT" "$PF0" "$SPEED" 0
}

a_vf_keeps_its_speed_without_a_cable()
{
	expect_forced_vport_outlasts_cable "$VF_PORT" "$PF0"
}

an_uplink_that_is_set_down_leaves_vfs_and_representors_their_speed()
{
	require_nicctl
	allow_opinion "2 unknown * an uplink is set down"
	defer bring_up "$PF0"
	expect_no_vport_write set_link "$PF0" down
	expect_speed "$UPLINK" 0
	expect_speed "$REP_PORT" "$SPEED"
	expect_speed "$VF_PORT" "$SPEED"
}

an_sf_keeps_its_speed_without_a_cable()
{
	require_nicctl
	add_sf "$PF0"
	expect_forced_vport_outlasts_cable "$(port_of "$SF")" "$PF0"
}

a_representor_and_its_vf_follow_a_renegotiation()
{
	watch_speed "$VF_PORT" "$SPEED"
	nic_set "$PF0" speed=25000
	expect_event 25000
	expect_speed "$REP_PORT" 25000
}

an_uplink_follows_its_cable()
{
	watch_port "$UPLINK" "$SPEED"
	expect_event_for 0 nic_set "$PF0" cable=out
	expect_event_for "$SPEED" nicctl "$PF0" cable=in
}

a_representor_that_is_set_down_reads_zero_as_does_its_vf()
{
	local rep

	rep=$(representor_of "$PF0" "vfnum 0")
	watch_speed "$REP_PORT" "$SPEED"
	defer ip link set dev "$rep" up
	ip link set dev "$rep" down
	expect_event 0
	expect_speed "$VF_PORT" 0
	ip link set dev "$rep" up
	expect_event "$SPEED"
	expect_speed "$VF_PORT" "$SPEED"
}

a_port_with_no_representor_is_enodev_and_logs_nothing()
{
	local spare

	spare=$(rdma link show | awk -v device="${UPLINK%/*}/" \
		'index($2, device) == 1 && !/ netdev / { port = $2 } END { print port }')
	[[ -n $spare ]] || skip "needs a card that offers a second VF"
	expect_log_lines 0 repeat 3 expect_speed_now "$spare" "error ENODEV"
}

an_sf_and_its_representor_read_the_link_speed()
{
	expect_speed "$UPLINK" "$SPEED"
	expect_sf_speed "$PF0" "$SPEED"
}

a_query_on_an_sf_takes_one_command()
{
	expect_sf_query_cost "$PF0" "$SPEED" 1
}

a_representor_that_goes_away_raises_an_event()
{
	watch_speed "$REP_PORT" "$SPEED"
	set_vf_count "$PF0" 0
	expect_event "error ENODEV"
}

fixture switchdev_vf
check an_uplink_a_representor_and_its_vf_read_the_link_speed
check a_query_on_an_uplink_or_representor_takes_no_command
check a_query_on_a_vf_takes_one_command
check an_uplink_follows_its_cable
check a_representor_follows_the_cable
check a_vf_keeps_its_speed_without_a_cable
check an_uplink_that_is_set_down_leaves_vfs_and_representors_their_speed
check an_sf_keeps_its_speed_without_a_cable
check a_representor_and_its_vf_follow_a_renegotiation
check a_representor_that_is_set_down_reads_zero_as_does_its_vf
check a_port_with_no_representor_is_enodev_and_logs_nothing
check an_sf_and_its_representor_read_the_link_speed
check a_query_on_an_sf_takes_one_command
check a_representor_that_goes_away_raises_an_event
run_checks
