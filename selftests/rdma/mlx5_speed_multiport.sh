#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Dual-port RoCE: the second PF is port 2 of the first one's device.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/watcher.sh"

dual_port_card()
{
	require_pfs 2
	require_link_layer Ethernet
	with_firmware multiport=1
	bring_up "${PFS[@]}"
	PORT1=$(port_of "$PF0")
	PORT2=${PORT1%/*}/2
}

each_port_reads_its_own_link()
{
	nic_set "$PF1" speed=25000
	expect_speed "$PORT1" "$(port_speed "$PF0")"
	expect_speed "$PORT2" 25000
}

a_query_takes_one_command_at_most()
{
	expect_speed "$PORT2" "$(port_speed "$PF1")"
	expect_query_cost "$PORT2" 0 1 "${PFS[@]}"
}

the_second_port_follows_its_cable()
{
	local speed

	speed=$(port_speed "$PF1")
	watch_port "$PORT2" "$speed"
	expect_event_for 0 nic_set "$PF1" cable=out
	expect_event_for "$speed" nicctl "$PF1" cable=in
}

an_unaffiliated_port_reads_zero()
{
	expect_links_up
	watch_speed "$PORT2" "$(port_speed "$PF1")"
	allow_opinion "2 unknown verb=0 * no netdev in this namespace"
	defer bind_driver "$PF1"
	unbind_driver "$PF1"
	expect_event 0
	expect_speed_now "$PORT1" "$(port_speed "$PF0")"
}

fixture dual_port_card
check each_port_reads_its_own_link
check a_query_takes_one_command_at_most
check the_second_port_follows_its_cable
check an_unaffiliated_port_reads_zero
run_checks
