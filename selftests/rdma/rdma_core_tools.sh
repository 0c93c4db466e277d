#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# rdma-core's own tools agree about a bond.

source "$(dirname "$0")/lib.sh"

roce_lag()
{
	# The verb came with release 62, and older tools just leave the line out.
	grep -qs effective_speed "$(command -v ibv_devinfo || true)" ||
		skip "needs rdma-core 62 or later"
	ethernet_card
	add_bond balance-xor
	PORT=$(port_of "$PF0")
	DEVICE=${PORT%/*}
	FULL=$(lag_speed "${PFS[@]}")
}

ibv_devinfo_shows_the_effective_speed()
{
	expect_speed "$PORT" "$FULL"
	expect_match ibv_devinfo "$(ibv_devinfo -v -d "$DEVICE")" \
		"effective_speed:[[:space:]]+$((FULL / 1000))\.$((FULL % 1000 / 100)) Gbps"
}

ibv_devinfo_shows_the_core_clock()
{
	require_nicctl
	expect_match ibv_devinfo "$(ibv_devinfo -v -d "$DEVICE")" \
		"hca_core_clock:[[:space:]]+$(nicctl "$PF0" khz)kHZ"
}

ibstat_shows_the_rate_of_one_member_and_the_speed_of_all()
{
	local output

	require_command ibstat
	expect_speed "$PORT" "$FULL"
	output=$(ibstat "$DEVICE")
	expect_match ibstat "$output" "Rate: $(($(link_speed "$PF0") / 1000))[^0-9]"
	expect_match ibstat "$output" "Effective speed: $((FULL / 1000))[^0-9]"
}

ibv_asyncwatch_shows_the_event()
{
	local log

	expect_speed "$PORT" "$FULL"
	in_background log ibv_asyncwatch -d "$DEVICE"
	wait_for "ibv_asyncwatch to start" grep -q "async event FD" "$log"
	defer bring_up "$PF1"
	set_link "$PF1" down
	wait_for "the event" grep -q "SPEED_CHANGE (20)" "$log"
}

fixture roce_lag
check ibv_devinfo_shows_the_effective_speed
check ibv_devinfo_shows_the_core_clock
check ibstat_shows_the_rate_of_one_member_and_the_speed_of_all
check ibv_asyncwatch_shows_the_event
run_checks
