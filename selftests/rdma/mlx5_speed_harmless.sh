#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Telling a vport its speed never lowers that, and changes nothing that QoS accepts.

source "$(dirname "$0")/lib.sh"

vfs_over()
{
	require_nicctl
	vf_lag "$@"
	FULL=$(lag_speed "${PFS[@]}")
	REDUCED=$(lag_speed_without "$PF1")
	VF=$(vf_of "$PF0" 0)
	VF_PORT=$(port_of "$VF")
	expect_vport_holds "$VF" "$FULL"
}

a_bond_that_is_set_down_leaves_vfs_their_speed()
{
	defer ip link set dev "$BOND" up
	expect_no_vport_write ip link set dev "$BOND" down
	expect_speed "$VF_PORT" "$FULL"
}

vfs_follow_the_links_of_a_bond_that_is_down()
{
	defer ip link set dev "$BOND" up
	ip link set dev "$BOND" down
	nic_set "$PF1" speed=25000
	expect_speed "$VF_PORT" "$(lag_speed "${PFS[@]}")"
	nicctl "$PF1" "speed=$((FULL - REDUCED))"
	expect_speed "$VF_PORT" "$FULL"
}

# answer_to_tx_max MBPS. The driver checks the ceiling before it asks whether firmware has QoS.
answer_to_tx_max()
{
	local leaf

	leaf=$(devlink port show | sed -n "s|^\(pci/$PF0/[0-9]*\): .* vfnum 0 .*|\1|p")
	devlink port function rate set "$leaf" tx_max "$1mbit" 2>&1 || return 0
	devlink port function rate set "$leaf" tx_max 0
}

qos_takes_the_same_rates_while_the_bond_is_down()
{
	local rate=$(((FULL + REDUCED) / 2)) answer

	expect_match "the answer to too much" "$(answer_to_tx_max $((2 * FULL)))" exceed
	answer=$(answer_to_tx_max "$rate")
	[[ $answer != *exceed* ]] || skip "this kernel limits QoS to one port"
	defer ip link set dev "$BOND" up
	ip link set dev "$BOND" down
	settled_vport_writes >/dev/null
	expect_equal "the answer to $rate Mb/s" "$(answer_to_tx_max "$rate")" "$answer"
}

a_link_of_unknown_speed_gives_vfs_what_pcie_carries()
{
	defer nicctl "$PF1" "speed=$((FULL - REDUCED))"
	nicctl "$PF1" mode=ext:31 data_rate=0
	expect_vport_holds "$VF" "$(pcie_speed)"
}

a_vf_gets_its_speed_back_however_long_firmware_refuses()
{
	local faults

	nic_set "$PF1" cable=out
	expect_vport_holds "$VF" "$REDUCED"
	faults=$(nicctl "$PF0" failed)
	nic_fail "$PF0" MODIFY_VPORT_STATE:0
	nicctl "$PF1" cable=in
	wait_for "a dozen tries" more_faults_than "$PF0" $((faults + 11))
	nicctl "$PF0" fail=none
	expect_vport_holds "$VF" "$FULL"
}

below_min_links_vfs_keep_the_link_that_is_left()
{
	local before

	ip link set dev "$BOND" type bond min_links "${#PFS[@]}"
	defer ip link set dev "$BOND" type bond min_links 0
	before=$(settled_vport_writes)
	nic_set "$PF1" cable=out
	expect_file "$NET/$BOND/carrier" 0
	expect_equal "the count of writes" $(($(settled_vport_writes) - before)) "${#PFS[@]}"
	expect_speed "$VF_PORT" "$REDUCED"
}

below_min_links_the_bond_and_representors_read_zero()
{
	watch_speed "$(bond_uplink_port)" "$FULL"
	ip link set dev "$BOND" type bond min_links "${#PFS[@]}"
	defer ip link set dev "$BOND" type bond min_links 0
	nic_set "$PF1" cable=out
	expect_event 0
	expect_speed "$(representor_port "$PF0" 0)" 0
}

# With no link monitor, or no bond, the hardware goes on using it.
an_uplink_that_is_set_down_still_counts()
{
	allow_opinion "2 unknown * an uplink is set down"
	defer bring_up "$PF1"
	expect_no_vport_write set_link "$PF1" down
	expect_speed "$VF_PORT" "$FULL"
}

an_uplink_whose_link_goes_down_with_it_does_not_count()
{
	allow_opinion "2 unknown * an uplink is set down"
	nic_set "$PF0" keep_link_up=0
	defer bring_up "$PF1"
	set_link "$PF1" down
	expect_speed "$VF_PORT" "$REDUCED"
}

a_bond_over_a_multiport_eswitch_changes_nothing()
{
	local speed

	speed=$(port_speed "$PF1")
	create_bond active-backup
	defer bring_up "${PFS[@]}"
	defer delete_netdev "$BOND"
	enslave_pfs
	expect_members_up
	expect_speed "$VF_PORT" "$FULL"
	expect_speed "$(representor_port "$PF0" 0)" "$FULL"
	expect_speed "$(port_of_netdev "$(netdev_of "$PF1")")" "$speed"
}

switchdev_lag_card()
{
	require_lag
	require_nicctl
	# The driver and firmware forget which vports were written.
	rebind_card
	switchdev_card
}

# With no member enabled, the driver maps the LAG to all its ports.
vf_over_a_bond_without_an_enabled_member()
{
	add_shared_fdb_lag "$1"
	add_unbound_vfs "$PF0" 1
	set_cables out
	expect_file "$NET/$BOND/carrier" 0
	ip link set dev "$BOND" down
	set_cables in
}

a_backup_bond_without_an_active_member_holds_no_vf_back()
{
	local speed

	speed=$(lag_speed "${PFS[@]}")
	vf_over_a_bond_without_an_enabled_member active-backup
	expect_vport_holds "$(vf_of "$PF0" 0)" "$speed"
}

a_link_that_is_faster_than_every_known_mode_holds_no_vf_back()
{
	local speed other

	speed=$(port_speed "$PF1")
	other=$(port_speed "$PF0")
	vf_over_a_bond_without_an_enabled_member balance-xor
	defer nicctl "$PF1" "speed=$speed"
	nicctl "$PF1" mode=ext:31 data_rate=900000
	expect_vport_holds "$(vf_of "$PF0" 0)" $((900000 + other))
}

a_failover_that_firmware_refuses_holds_no_vf_back()
{
	local faults remap=MODIFY_LAG

	add_shared_fdb_lag active-backup
	add_unbound_vfs "$PF0" 1
	set_active_member "$PF0"
	nic_set "$PF1" speed=25000
	settled_vport_writes >/dev/null
	faults=$(nicctl "$PF0" failed)
	[[ $(<"$LAG_DEBUGFS/port_sel_mode") != hash ]] || remap=SET_FLOW_TABLE_ENTRY
	nic_fail "$PF0" "$remap:0"
	set_active_member "$PF1"
	wait_for "the driver to remap the LAG" more_faults_than "$PF0" "$faults"
	settled_vport_writes >/dev/null
	expect_no_throttling
}

# Firmware keeps the LAG for the bound VF, and the link for the PF that has gone.
a_lag_that_outlives_a_pf_holds_no_vf_back()
{
	add_shared_fdb_lag balance-xor
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
	defer bind_driver "$PF1"
	unbind_driver "$PF1"
	nicctl "$PF0" cable=out cable=in
	settled_vport_writes >/dev/null
	expect_no_throttling
}

vf_over_multipath()
{
	local i hops=()

	bring_up "${PFS[@]}"
	for i in 0 1; do
		ip address add "192.0.2.$((4 * i + 1))/30" dev "$(netdev_of "${PFS[i]}")"
		defer ip address flush dev "$(netdev_of "${PFS[i]}")" scope global
		hops+=(nexthop via "192.0.2.$((4 * i + 2))")
	done
	ip route add 198.51.100.0/24 "${hops[@]}" || skip "needs multipath routes"
	defer ip route del 198.51.100.0/24
	expect_lag active
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
}

a_multipath_lag_writes_to_no_vport()
{
	local speed

	vf_over_multipath
	speed=$(port_speed "$PF0")
	expect_no_vport_write nic_set "$PF0" cable=out
	expect_vport_holds "$(vf_of "$PF0" 0)" "$speed"
	expect_no_vport_write nicctl "$PF0" cable=in
}

give_a_vf_a_slow_bond()
{
	nic_set "$PF1" speed=25000
	add_bond active-backup
	set_active_member "$PF1"
	add_unbound_vfs "$PF0" 1
	expect_vport_holds "$(vf_of "$PF0" 0)" 25000
}

# Firmware no longer moves that vport, so the driver cannot leave it alone.
a_slow_bond_does_not_hold_a_vf_back_in_a_later_multipath_lag()
{
	in_own_scope give_a_vf_a_slow_bond
	vf_over_multipath
	expect_no_throttling
}

fixture vfs_over balance-xor
check a_bond_that_is_set_down_leaves_vfs_their_speed
check vfs_follow_the_links_of_a_bond_that_is_down
check qos_takes_the_same_rates_while_the_bond_is_down
check a_link_of_unknown_speed_gives_vfs_what_pcie_carries
check a_vf_gets_its_speed_back_however_long_firmware_refuses

fixture vfs_over 802.3ad
check below_min_links_vfs_keep_the_link_that_is_left
check below_min_links_the_bond_and_representors_read_zero

for lag in "balance-xor defaults" mpesw; do
	fixture vfs_over "$lag"
	check an_uplink_that_is_set_down_still_counts
	check an_uplink_whose_link_goes_down_with_it_does_not_count
done
check a_bond_over_a_multiport_eswitch_changes_nothing

fixture switchdev_lag_card
check a_backup_bond_without_an_active_member_holds_no_vf_back

fixture switchdev_lag_card
check a_link_that_is_faster_than_every_known_mode_holds_no_vf_back

fixture switchdev_lag_card
check a_failover_that_firmware_refuses_holds_no_vf_back

fixture switchdev_lag_card
check a_lag_that_outlives_a_pf_holds_no_vf_back

fixture switchdev_lag_card
check a_multipath_lag_writes_to_no_vport

# A multipath LAG lasts until switchdev mode ends.
fixture switchdev_lag_card
check a_slow_bond_does_not_hold_a_vf_back_in_a_later_multipath_lag
run_checks
