#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# VFs and representors over a shared FDB: VF LAG and multiport e-switch.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/faults.sh"

OTHER_BOND=rdmatest1

vfs_over()
{
	vf_lag "$@"
	FULL=$(lag_speed "${PFS[@]}")
	VF0_PORT=$(vf_port "$PF0" 0)
	VF1_PORT=$(vf_port "$PF1" 0)
	REP0_PORT=$(representor_port "$PF0" 0)
	REP1_PORT=$(representor_port "$PF1" 0)
}

expect_all_vports()
{
	local port

	for port in "$VF0_PORT" "$VF1_PORT" "$REP0_PORT" "$REP1_PORT"; do
		expect_speed "$port" "$1"
	done
}

vfs_and_representors_read_the_sum_of_the_links()
{
	expect_all_vports "$FULL"
}

sysfs_rate_of_a_vf_stays_that_of_one_link()
{
	expect_rate "$VF0_PORT" "$(link_speed "$PF0")"
}

a_query_on_a_vf_takes_one_command()
{
	expect_speed "$VF1_PORT" "$FULL"
	expect_query_cost "$VF1_PORT" 1 1 "$(vf_of "$PF1" 0)" "${PFS[@]}"
}

a_query_on_a_representor_takes_no_command()
{
	expect_speed "$REP0_PORT" "$FULL"
	expect_query_cost "$REP0_PORT" 0 0 "${PFS[@]}"
}

a_query_on_an_uplink_takes_no_command()
{
	expect_query_cost "$(port_of_netdev "$(netdev_of "$PF0")")" 0 0 "${PFS[@]}"
}

a_vf_follows_the_cable_of_each_pf()
{
	expect_lag_follows_cable "$VF0_PORT" "$PF0"
	expect_lag_follows_cable "$VF0_PORT" "$PF1"
}

a_representor_follows_the_cable_of_the_second_pf()
{
	expect_lag_follows_cable "$REP1_PORT" "$PF1"
}

a_vf_stays_active_and_a_dead_link_is_not_counted()
{
	local reduced

	expect_all_vports "$FULL"
	reduced=$(lag_speed_without "$PF0")
	nic_set "$PF0" cable=out
	expect_all_vports "$reduced"
	expect_match "the VF's state" "$(<"$(port_dir "$VF0_PORT")/state")" ACTIVE
}

a_vf_follows_a_link_that_renegotiates()
{
	watch_speed "$VF0_PORT" "$FULL"
	nic_set "$PF1" speed=25000
	expect_event "$(lag_speed "${PFS[@]}")"
}

a_vf_is_right_even_if_firmware_does_not_tell_it()
{
	local reduced

	expect_all_vports "$FULL"
	reduced=$(lag_speed_without "$PF1")
	nic_set "$PF0" speed_event=0
	nic_set "$PF1" cable=out
	expect_speed "$VF0_PORT" "$reduced"
}

each_representor_answers_for_its_own_vport()
{
	local ports=("$REP0_PORT" "$REP1_PORT") rep speed

	expect_all_vports "$FULL"
	nic_set "$PF1" speed=25000
	speed=$(lag_speed "${PFS[@]}")
	rep=$(representor_of "${PFS[$1]}" "vfnum 0")
	defer ip link set dev "$rep" up
	ip link set dev "$rep" down
	expect_speed "${ports[$1]}" 0
	expect_speed "${ports[1 - $1]}" "$speed"
}

the_sum_survives_a_representor_going_down_and_up()
{
	local rep

	expect_all_vports "$FULL"
	rep=$(representor_of "$PF0" "vfnum 0")
	defer ip link set dev "$rep" up
	ip link set dev "$rep" down
	expect_speed "$VF0_PORT" 0
	ip link set dev "$rep" up
	expect_speed "$VF0_PORT" "$FULL"
}

a_vf_that_is_set_down_reads_zero()
{
	local vf

	expect_all_vports "$FULL"
	vf=$(vf_of "$PF0" 0)
	defer bring_up "$vf"
	set_link "$vf" down
	expect_speed_now "$VF0_PORT" 0
}

a_new_sum_leaves_a_vport_down()
{
	local rep reduced

	expect_all_vports "$FULL"
	reduced=$(lag_speed_without "$PF1")
	rep=$(representor_of "$PF0" "vfnum 0")
	defer ip link set dev "$rep" up
	ip link set dev "$rep" down
	nic_set "$PF1" cable=out
	expect_speed "$VF1_PORT" "$reduced"
	expect_speed_now "$VF0_PORT" 0
	ip link set dev "$rep" up
	expect_speed "$VF0_PORT" "$reduced"
}

losing_the_last_cable_gives_vfs_the_maximum()
{
	local reduced

	expect_links_up
	watch_speed "$VF0_PORT" "$FULL"
	reduced=$(lag_speed_without "$PF0")
	nic_set "$PF0" cable=out
	expect_event "$reduced"
	allow_opinion_without_link
	set_cables out
	expect_event "$FULL"
	expect_speed "$VF1_PORT" "$FULL"
	nicctl "$PF1" cable=in
	expect_event "$reduced"
}

losing_the_last_cable_leaves_representors_zero()
{
	expect_links_up
	watch_speed "$REP1_PORT" "$FULL"
	set_cables out
	expect_event 0
	expect_speed "$REP0_PORT" 0
	set_cables in
	expect_event "$FULL"
}

an_sf_and_its_representor_read_the_sum()
{
	expect_all_vports "$FULL"
	expect_sf_speed "$PF0" "$FULL"
}

a_query_on_an_sf_takes_one_command()
{
	expect_sf_query_cost "$PF0" "$FULL" 1
}

a_bonded_uplink_reads_the_sum_with_no_command()
{
	local uplink

	uplink=$(bond_uplink_port)
	expect_speed "$uplink" "$FULL"
	expect_query_cost "$uplink" 0 0 "${PFS[@]}"
}

a_bonded_uplink_follows_the_cables()
{
	expect_lag_follows_cable "$(bond_uplink_port)" "$PF1"
	set_cables out
	expect_event 0
}

a_bond_that_is_set_down_leaves_representors_zero()
{
	watch_speed "$REP1_PORT" "$FULL"
	defer ip link set dev "$BOND" up
	ip link set dev "$BOND" down
	expect_event 0
	expect_speed "$REP0_PORT" 0
	expect_speed "$(bond_uplink_port)" 0
	ip link set dev "$BOND" up
	expect_event "$FULL"
}

each_uplink_reads_its_own_link()
{
	local first second

	first=$(port_of_netdev "$(netdev_of "$PF0")")
	second=$(port_of_netdev "$(netdev_of "$PF1")")
	expect_links_up
	watch_speed "$second" "$(port_speed "$PF1")"
	nic_set "$PF1" speed=25000
	expect_event 25000
	nic_set "$PF1" cable=out
	expect_event 0
	expect_speed_now "$first" "$(port_speed "$PF0")"
}

vfs_and_the_uplink_read_the_active_member()
{
	local pf

	# Either may have had its link first.
	set_active_member "$PF0"
	nic_set "$PF1" speed=25000
	for pf in "$PF1" "$PF0"; do
		set_active_member "$pf"
		expect_all_vports "$(lag_speed "$pf")"
		expect_speed "$(bond_uplink_port)" "$(lag_speed "$pf")"
	done
}

a_failover_at_the_same_speed_writes_to_no_vport()
{
	local pf

	require_nicctl
	[[ $(<"$NET/$BOND/bonding/active_slave") == "$(netdev_of "$PF0")" ]] || fail_over_to "$PF0"
	expect_all_vports "$(lag_speed "$PF0")"
	for pf in "$PF1" "$PF0"; do
		expect_no_vport_write fail_over_to "$pf"
	done
}

# Only sysfs sends NETDEV_CHANGEINFODATA for this. poke_bond BOND
poke_bond()
{
	echo 100 >"$NET/$1/bonding/miimon"
	pause "$SETTLE_SECONDS"
}

count_deleted_rules()
{
	sum_of_key commands.DELETE_FLOW_TABLE_ENTRY "${PFS[@]}"
}

an_unrelated_bond_leaves_the_drop_rule_of_the_backup()
{
	local deleted

	require_nicctl
	ip link add name "$OTHER_BOND" type bond
	defer delete_netdev "$OTHER_BOND"
	poke_bond "$BOND"
	deleted=$(count_deleted_rules)
	poke_bond "$OTHER_BOND"
	(($(count_deleted_rules) == deleted)) || fail "a steering rule was deleted"
}

# No earlier case has left this sum with a vport.
uneven_lag_without_vfs()
{
	require_lag
	switchdev_card
	nic_set "$PF1" speed=10000
	add_shared_fdb_lag balance-xor
	settled_vport_writes >/dev/null
}

# The first write to a new vport is of its state.
a_new_vf_gets_the_sum_after_a_failed_write()
{
	expect_fault "$PF0" MODIFY_VPORT_STATE:2 add_unbound_vfs "$PF0" 1
	expect_vport_holds "$(vf_of "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

for lag in balance-xor mpesw; do
	fixture vfs_over "$lag"
	check vfs_and_representors_read_the_sum_of_the_links
	check sysfs_rate_of_a_vf_stays_that_of_one_link
	check a_query_on_a_vf_takes_one_command
	check a_query_on_a_representor_takes_no_command
	if [[ $lag == mpesw ]]; then
		check a_query_on_an_uplink_takes_no_command
		check each_uplink_reads_its_own_link
	else
		check a_bonded_uplink_reads_the_sum_with_no_command
		check a_bonded_uplink_follows_the_cables
		check a_bond_that_is_set_down_leaves_representors_zero
	fi
	check a_vf_follows_the_cable_of_each_pf
	check a_representor_follows_the_cable_of_the_second_pf
	check a_vf_stays_active_and_a_dead_link_is_not_counted
	check a_vf_follows_a_link_that_renegotiates
	check a_vf_is_right_even_if_firmware_does_not_tell_it
	check each_representor_answers_for_its_own_vport 0
	check each_representor_answers_for_its_own_vport 1
	check the_sum_survives_a_representor_going_down_and_up
	check a_vf_that_is_set_down_reads_zero
	check a_new_sum_leaves_a_vport_down
	check losing_the_last_cable_gives_vfs_the_maximum
	check losing_the_last_cable_leaves_representors_zero
	check an_sf_and_its_representor_read_the_sum
	check a_query_on_an_sf_takes_one_command
done

for lag in 802.3ad "balance-xor defaults"; do
	fixture vfs_over "$lag"
	check vfs_and_representors_read_the_sum_of_the_links
	check losing_the_last_cable_gives_vfs_the_maximum
	check losing_the_last_cable_leaves_representors_zero
done

fixture vfs_over active-backup
check vfs_and_the_uplink_read_the_active_member
check a_failover_at_the_same_speed_writes_to_no_vport
check an_unrelated_bond_leaves_the_drop_rule_of_the_backup

fixture uneven_lag_without_vfs
check a_new_vf_gets_the_sum_after_a_failed_write
run_checks
