#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of a RoCE LAG in active-backup mode.

source "$(dirname "$0")/lib.sh"

OTHER_BOND=rdmatest1

active_backup_lag()
{
	ethernet_card
	add_bond active-backup "$@"
	PORT=$(port_of "$PF0")
}

# Starts from PF0, and leaves PF1 slower so that the two can be told apart.
watch_unequal_members()
{
	nic_set "$PF1" speed=25000
	expect_members_up
	set_active_member "$PF0"
	watch_speed "$PORT" "$(lag_speed "$PF0")"
}

a_bond_reads_its_active_member_alone()
{
	local pf

	for pf in "${PFS[@]}"; do
		set_active_member "$pf"
		expect_speed "$PORT" "$(lag_speed "$pf")"
	done
}

a_new_active_member_raises_an_event()
{
	watch_unequal_members
	set_active_member "$PF1"
	expect_event 25000
	set_active_member "$PF0"
	expect_event "$(lag_speed "$PF0")"
}

a_failover_raises_an_event()
{
	watch_unequal_members
	nic_set "$PF0" cable=out
	expect_event 25000
	nicctl "$PF0" cable=in
	expect_members_up
	nic_set "$PF1" cable=out
	expect_event "$(lag_speed "$PF0")"
}

a_failover_never_reads_zero()
{
	watch_unequal_members
	defer ip link set dev "$BOND" type bond downdelay 0
	ip link set dev "$BOND" type bond downdelay 1000
	nic_set "$PF0" cable=out
	expect_event 25000
	expect_equal "the reports of 0" "$(grep -c ' 0$' "$WATCH_LOG" || true)" 0
}

a_bond_that_does_not_fail_over_reads_zero()
{
	watch_unequal_members
	nic_set "$PF0" cable=out
	expect_event 0
}

losing_the_backup_changes_nothing()
{
	watch_unequal_members
	nic_set "$PF1" cable=out
	expect_file "$NET/$(netdev_of "$PF1")/bonding_slave/mii_status" down
	expect_steady_speed "$PORT" "$(lag_speed "$PF0")"
}

an_option_of_an_unrelated_bond_changes_nothing()
{
	local speed

	expect_members_up
	set_active_member "$PF0"
	speed=$(lag_speed "$PF0")
	expect_speed "$PORT" "$speed"

	ip link add name "$OTHER_BOND" type bond
	defer delete_netdev "$OTHER_BOND"
	# Only sysfs sends NETDEV_CHANGEINFODATA for this.
	echo 200 >"$NET/$OTHER_BOND/bonding/miimon"
	expect_steady_speed "$PORT" "$speed"
}

fixture active_backup_lag
check a_bond_reads_its_active_member_alone
check a_new_active_member_raises_an_event
check a_failover_raises_an_event
check a_failover_never_reads_zero
check losing_the_backup_changes_nothing
# Last, because a driver that fails it keeps the wrong speed.
check an_option_of_an_unrelated_bond_changes_nothing

fixture active_backup_lag defaults
check a_new_active_member_raises_an_event
check a_bond_that_does_not_fail_over_reads_zero
run_checks
