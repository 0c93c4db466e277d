#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A device with many representors.

source "$(dirname "$0")/lib.sh"

VFS=16

many_vfs()
{
	local vf rep

	require_lag
	switchdev_card
	add_shared_fdb_lag balance-xor
	add_unbound_vfs "$PF1" "$VFS"
	PORTS=()
	for ((vf = 0; vf < VFS; vf++)); do
		rep=$(representor_of "$PF1" "vfnum $vf")
		ip link set dev "$rep" up
		PORTS+=("$(port_of_netdev "$rep")")
	done
}

expect_all_representors()
{
	local port

	for port in "${PORTS[@]}"; do
		expect_speed "$port" "$1"
	done
}

every_vf_gets_a_new_sum()
{
	local reduced

	expect_all_representors "$(lag_speed "${PFS[@]}")"
	reduced=$(lag_speed_without "$PF0")
	defer bring_up "$PF0"
	set_link "$PF0" down
	expect_all_representors "$reduced"
}

a_new_sum_takes_one_write_for_each_vf()
{
	local reduced before vf

	require_nicctl
	expect_all_representors "$(lag_speed "${PFS[@]}")"
	reduced=$(lag_speed_without "$PF0")
	before=$(settled_vport_writes)
	nic_set "$PF0" cable=out
	expect_all_representors "$reduced"
	for ((vf = 0; vf < VFS; vf++)); do
		expect_vport_holds "$(vf_of "$PF1" "$vf")" "$reduced"
	done
	expect_equal "the count of writes" $(($(settled_vport_writes) - before)) "$VFS"
}

# The writes are counted first, so one that is seen without the remap came before it.
is_remapped_before_any_write()
{
	local writes

	writes=$(count_vport_writes)
	lag_was_updated_since "$2" && return
	((writes == $1)) || fail "$((writes - $1)) vports were written before the LAG was remapped"
	return 1
}

the_lag_is_remapped_before_any_vport_is_written()
{
	local writes updates

	require_nicctl
	expect_members_up
	defer ip link set dev "$BOND" type bond downdelay 0
	ip link set dev "$BOND" type bond downdelay "$1"
	writes=$(settled_vport_writes)
	updates=$(count_lag_updates)
	nic_set "$PF0" cable=out
	wait_for "the remap" is_remapped_before_any_write "$writes" "$updates"
}

# Firmware holds the first write back until the second cable is out too.
a_failover_does_not_wait_for_the_writes_to_end()
{
	local writes faults

	require_nicctl
	expect_members_up
	writes=$(settled_vport_writes)
	faults=$(nicctl "$PF1" failed)
	nic_fail "$PF1" MODIFY_VPORT_STATE:1:timeout
	nic_set "$PF0" cable=out
	wait_for "the first write" more_faults_than "$PF1" "$faults"
	nic_set "$PF1" cable=out
	expect_file "$NET/$(netdev_of "$PF1")/bonding_slave/mii_status" down
	nicctl "$PF1" fail=none
	expect_equal "the count of writes" $(($(settled_vport_writes) - writes)) 2
}

# set_representors up|down: slowly enough for each to have an event of its own.
set_representors()
{
	local vf

	for ((vf = 0; vf < VFS; vf++)); do
		ip link set dev "$(representor_of "$PF1" "vfnum $vf")" "$1"
		repeat 3 pause
	done
}

an_event_costs_no_command_for_each_representor()
{
	local queries

	require_nicctl
	expect_members_up
	set_representors down
	queries=$(sum_of_key commands.QUERY_VPORT_STATE "${PFS[@]}")
	set_representors up
	queries=$(($(sum_of_key commands.QUERY_VPORT_STATE "${PFS[@]}") - queries))
	((queries <= VFS)) || fail "setting $VFS representors up took $queries queries"
}

a_link_change_raises_one_to_three_events()
{
	require_nicctl
	expect_links_up
	watch_speed "${PORTS[0]}" "$(lag_speed "${PFS[@]}")"
	expect_few_events "$PF1" "$(lag_speed_without "$PF1")" "$(lag_speed "${PFS[@]}")"
}

a_link_change_raises_one_to_three_events_without_a_lag()
{
	local port speed

	require_nicctl
	delete_bond
	bring_up "${PFS[@]}"
	port=$(representor_port "$PF1" 0)
	speed=$(port_speed "$PF1")
	watch_speed "$port" "$speed"
	expect_few_events "$PF1" 0 "$speed"
}

fixture many_vfs
check every_vf_gets_a_new_sum
check a_new_sum_takes_one_write_for_each_vf
check the_lag_is_remapped_before_any_vport_is_written 200
check the_lag_is_remapped_before_any_vport_is_written 2000
check a_failover_does_not_wait_for_the_writes_to_end
check an_event_costs_no_command_for_each_representor
check a_link_change_raises_one_to_three_events
check a_link_change_raises_one_to_three_events_without_a_lag
run_checks
