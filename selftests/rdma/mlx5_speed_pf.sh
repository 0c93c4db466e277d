#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of an Ethernet PF on its own.

source "$(dirname "$0")/lib.sh"

lone_pf()
{
	ethernet_card
	PORT=$(port_of "$PF0")
	SPEED=$(link_speed "$PF0")
}

a_pf_reads_its_link_speed()
{
	expect_speed "$PORT" "$SPEED"
}

a_pf_that_is_set_down_reads_zero()
{
	watch_speed "$PORT" "$SPEED"
	defer bring_up "$PF0"
	set_link "$PF0" down
	expect_event 0
	set_link "$PF0" up
	expect_event "$SPEED"
}

a_pf_without_its_cable_reads_zero()
{
	watch_speed "$PORT" "$SPEED"
	nic_set "$PF0" stale_ptys=1
	nic_set "$PF0" cable=out
	expect_event 0
	nicctl "$PF0" cable=in
	expect_event "$SPEED"
}

a_pf_follows_a_renegotiation()
{
	watch_speed "$PORT" "$SPEED"
	nic_set "$PF0" speed=25000
	expect_event 25000
}

a_query_takes_at_most_two_commands()
{
	expect_speed "$PORT" "$SPEED"
	expect_query_cost "$PORT" 1 2 "$PF0"
}

a_query_logs_nothing()
{
	expect_speed "$PORT" "$SPEED"
	expect_log_lines 0 repeat 3 expect_speed_now "$PORT" "$SPEED"
}

a_firmware_failure_is_an_error_and_logs_nothing()
{
	expect_speed "$PORT" "$SPEED"
	nic_fail "$PF0" "$1:0"
	expect_log_lines 0 repeat 3 expect_error_now "$PORT"
	nicctl "$PF0" fail=none
	expect_speed_now "$PORT" "$SPEED"
}

fixture lone_pf
check a_pf_reads_its_link_speed
check a_query_logs_nothing
check a_query_takes_at_most_two_commands
check a_pf_that_is_set_down_reads_zero
check a_pf_without_its_cable_reads_zero
check a_pf_follows_a_renegotiation
check a_firmware_failure_is_an_error_and_logs_nothing PTYS
run_checks
