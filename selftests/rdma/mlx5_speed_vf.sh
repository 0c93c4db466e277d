#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of a VF in legacy SR-IOV mode.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/watcher.sh"

vf_at_full_speed()
{
	legacy_vf
	PORT=$(port_of "$VF")
	SPEED=$(port_speed "$PF0")
}

a_vf_reads_the_link_speed_of_its_pf()
{
	expect_speed "$PORT" "$SPEED"
}

a_query_takes_one_command()
{
	expect_speed "$PORT" "$SPEED"
	expect_query_cost "$PORT" 1 1 "$VF" "$PF0"
}

a_vf_whose_link_is_disabled_reads_zero()
{
	watch_port "$PORT" "$SPEED"
	defer set_vf_state "$PF0" 0 auto
	expect_event_for 0 set_vf_state "$PF0" 0 disable
	expect_event_for "$SPEED" set_vf_state "$PF0" 0 auto
}

# The link stays as it is, so firmware has nothing to report.
a_vf_that_is_set_down_reads_zero()
{
	watch_speed "$PORT" "$SPEED"
	defer bring_up "$VF"
	set_link "$VF" down
	expect_event 0
	set_link "$VF" up
	expect_event "$SPEED"
}

a_vf_follows_the_cable_of_its_pf()
{
	watch_port "$PORT" "$SPEED"
	expect_event_for 0 nic_set "$PF0" cable=out
	expect_event_for "$SPEED" nicctl "$PF0" cable=in
}

a_vf_follows_a_renegotiation()
{
	watch_speed "$PORT" "$SPEED"
	nic_set "$PF0" speed=25000
	expect_event 25000
}

a_vf_that_is_forced_up_keeps_its_speed_without_a_cable()
{
	defer set_vf_state "$PF0" 0 auto
	set_vf_state "$PF0" 0 enable
	expect_forced_vport_outlasts_cable "$PORT" "$PF0"
}

a_vf_goes_down_with_the_netdev_of_its_pf()
{
	watch_port "$PORT" "$SPEED"
	defer bring_up "$PF0"
	expect_event_for 0 set_link "$PF0" down
	expect_event_for "$SPEED" set_link "$PF0" up
}

the_value_of_firmware_stands_even_if_it_does_not_follow_the_link()
{
	nic_set "$PF0" speed_follows=never
	expect_no_vport_write nic_set "$PF0" speed=25000
	expect_vport_holds "$VF" "$SPEED"
}

a_firmware_failure_is_an_error_and_logs_nothing()
{
	expect_speed "$PORT" "$SPEED"
	nic_fail "$VF" "$1:0"
	expect_log_lines 0 repeat 3 expect_error_now "$PORT"
}

fixture vf_at_full_speed
check a_vf_reads_the_link_speed_of_its_pf
check a_query_takes_one_command
check a_vf_whose_link_is_disabled_reads_zero
check a_vf_that_is_set_down_reads_zero
check a_vf_follows_the_cable_of_its_pf
check a_vf_follows_a_renegotiation
check a_vf_that_is_forced_up_keeps_its_speed_without_a_cable
check a_vf_goes_down_with_the_netdev_of_its_pf
check the_value_of_firmware_stands_even_if_it_does_not_follow_the_link
check a_firmware_failure_is_an_error_and_logs_nothing QUERY_VPORT_STATE
run_checks
