#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# An upper-layer protocol takes the speed change event calmly.

source "$(dirname "$0")/lib.sh"

srp_target()
{
	ethernet_card
	PORT=$(port_of "$PF0")
	load_srpt
}

count_complaints()
{
	dmesg | grep -c 'ib_srpt.* unrecognized IB event' || true
}

srpt_logs_no_error_for_a_speed_change()
{
	local speed before

	speed=$(link_speed "$PF0")
	before=$(count_complaints)
	watch_speed "$PORT" "$speed"
	defer bring_up "$PF0"
	set_link "$PF0" down
	expect_event 0
	set_link "$PF0" up
	wait_for "the link" speed_is "$PORT" "$speed"
	expect_equal "the count of srpt's errors" "$(count_complaints)" "$before"
}

fixture srp_target
check srpt_logs_no_error_for_a_speed_change
run_checks
