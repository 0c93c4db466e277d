#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of a RoCE LAG in the modes where all members send.

source "$(dirname "$0")/lib.sh"

roce_lag()
{
	ethernet_card
	add_bond "$@"
	PORT=$(port_of "$PF0")
	FULL=$(lag_speed "${PFS[@]}")
}

a_bond_reads_the_sum_of_its_members()
{
	expect_speed "$PORT" "$FULL"
}

sysfs_rate_stays_that_of_one_member()
{
	expect_rate "$PORT" "$(link_speed "$PF0")"
}

a_query_takes_no_command()
{
	expect_speed "$PORT" "$FULL"
	expect_query_cost "$PORT" 0 0 "${PFS[@]}"
}

a_bond_follows_the_cable_of_each_member()
{
	local pf

	for pf in "${PFS[@]}"; do
		expect_lag_follows_cable "$PORT" "$pf"
	done
}

a_member_that_is_set_down_is_not_counted()
{
	local reduced

	watch_speed "$PORT" "$FULL"
	reduced=$(lag_speed_without "$PF1")
	defer bring_up "$PF1"
	set_link "$PF1" down
	expect_event "$reduced"
	set_link "$PF1" up
	expect_event "$FULL"
}

a_bond_without_any_cable_reads_zero()
{
	watch_speed "$PORT" "$FULL"
	set_cables out
	expect_event 0
	set_cables in
	expect_event "$FULL"
}

a_bond_that_is_set_down_reads_zero()
{
	watch_speed "$PORT" "$FULL"
	defer ip link set dev "$BOND" up
	ip link set dev "$BOND" down
	expect_event 0
	ip link set dev "$BOND" up
	expect_event "$FULL"
}

a_link_change_raises_one_to_three_events()
{
	watch_speed "$PORT" "$FULL"
	expect_few_events "$PF1" "$(lag_speed_without "$PF1")" "$FULL"
}

a_link_that_is_back_at_once_raises_an_event()
{
	watch_speed "$PORT" "$FULL"
	expect_event_for_flap "$PF1" "$FULL"
}

a_bond_below_min_links_reads_zero()
{
	watch_speed "$PORT" "$FULL"
	defer ip link set dev "$BOND" type bond min_links 0
	ip link set dev "$BOND" type bond min_links "${#PFS[@]}"
	nic_set "$PF1" cable=out
	expect_event 0
}

set_updelay()
{
	defer ip link set dev "$BOND" type bond updelay 0
	ip link set dev "$BOND" type bond updelay "$1"
}

the_last_event_after_a_flapping_cable_is_right()
{
	local pf=${PFS[$1]} reduced

	watch_speed "$PORT" "$FULL"
	reduced=$(lag_speed_without "$pf")
	nic_set "$pf" cable=out
	repeat 5 nicctl "$pf" cable=in cable=out
	expect_event "$reduced"
	# Or a query on an early event might be right by luck.
	set_updelay 1000
	repeat 5 nicctl "$pf" cable=out cable=in
	expect_members_up
	expect_event "$FULL"
}

a_member_counts_only_after_updelay()
{
	local reduced

	watch_speed "$PORT" "$FULL"
	reduced=$(lag_speed_without "$PF1")
	nic_set "$PF1" cable=out
	expect_event "$reduced"

	set_updelay 1000
	nicctl "$PF1" cable=in
	# No link event marks the end of the delay.
	expect_event "$FULL"
	expect_equal "its status" "$(<"$NET/$(netdev_of "$PF1")/bonding_slave/mii_status")" up
}

a_bond_follows_a_member_that_renegotiates()
{
	watch_speed "$PORT" "$FULL"
	nic_set "${PFS[$1]}" speed=10000
	expect_event "$(lag_speed "${PFS[@]}")"
}

each_pf_reads_its_own_speed_once_the_bond_is_gone()
{
	local pf

	expect_speed "$PORT" "$FULL"
	delete_bond
	bring_up "${PFS[@]}"
	for pf in "${PFS[@]}"; do
		expect_speed "$(port_of "$pf")" "$(port_speed "$pf")"
	done
}

for mode in balance-xor 802.3ad; do
	fixture roce_lag "$mode"
	check a_bond_reads_the_sum_of_its_members
	check sysfs_rate_stays_that_of_one_member
	check a_query_takes_no_command
	check a_bond_follows_the_cable_of_each_member
	check a_bond_without_any_cable_reads_zero
	check a_link_change_raises_one_to_three_events
	# LACP would put these links into other aggregators, or take seconds over each.
	if [[ $mode == balance-xor ]]; then
		check a_member_that_is_set_down_is_not_counted
		check a_bond_that_is_set_down_reads_zero
		check the_last_event_after_a_flapping_cable_is_right 0
		check the_last_event_after_a_flapping_cable_is_right 1
		check a_link_that_is_back_at_once_raises_an_event
		check a_member_counts_only_after_updelay
		check a_bond_follows_a_member_that_renegotiates 0
		check a_bond_follows_a_member_that_renegotiates 1
	else
		check a_bond_below_min_links_reads_zero
	fi
	check each_pf_reads_its_own_speed_once_the_bond_is_gone
done

fixture roce_lag balance-xor defaults
check a_bond_reads_the_sum_of_its_members
check a_bond_follows_the_cable_of_each_member
check a_bond_without_any_cable_reads_zero
check a_member_that_is_set_down_is_not_counted
check a_bond_that_is_set_down_reads_zero
check a_bond_follows_a_member_that_renegotiates 1
check each_pf_reads_its_own_speed_once_the_bond_is_gone
run_checks
