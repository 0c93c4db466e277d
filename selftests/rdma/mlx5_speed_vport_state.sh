#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A vport's admin state and its speed share a command, and must not disturb each other.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/watcher.sh"

vf_lag_card()
{
	require_lag
	switchdev_card
	add_shared_fdb_lag balance-xor
	FULL=$(lag_speed "${PFS[@]}")
}

# Until its representor is first set up or down, a VF follows the links.
a_vf_that_follows_the_links_reads_zero_without_cables()
{
	local vf

	add_vfs "$PF0" 1
	vf=$(vf_of "$PF0" 0)
	bring_up "$vf"
	watch_port "$(port_of "$vf")" "$FULL"
	expect_event_for 0 set_cables out
}

an_sf_reads_zero_while_its_representor_is_down()
{
	local rep port

	expect_links_up
	add_sf "$PF1"
	rep=$(representor_of "$PF1" "sfnum $SF_NUMBER")
	port=$(port_of "$SF")
	expect_speed "$port" "$FULL"
	ip link set dev "$rep" down
	expect_speed "$port" 0
	ip link set dev "$rep" up
	expect_speed "$port" "$FULL"
}

legacy_vf_that_was_above_a_lag()
{
	vf_lag_card
	add_unbound_vfs "$PF0" 1
	expect_vport_holds "$(vf_of "$PF0" 0)" "$FULL"
	set_vf_count "$PF0" 0
	delete_bond
	set_eswitch_mode legacy
	legacy_vf
}

a_new_speed_leaves_a_disabled_link_disabled()
{
	local port

	port=$(port_of "$VF")
	expect_speed "$port" "$(port_speed "$PF0")"
	set_vf_state "$PF0" 0 disable
	expect_speed "$port" 0
	nic_set "$PF0" speed=25000
	expect_vport_holds "$VF" 25000
	expect_speed_now "$port" 0
	set_vf_state "$PF0" 0 auto
	expect_speed "$port" 25000
}

unequal_pfs_of_old_firmware()
{
	with_firmware cap.esw_vport_state_max_tx_speed=0
	nic_set "$PF1" speed=25000
	vf_lag balance-xor
}

a_vport_with_no_speed_reads_the_link_of_its_own_pf()
{
	local pf

	allow_opinion "1 differs * the vport's speed is not current"
	for pf in "${PFS[@]}"; do
		expect_speed "$(vf_port "$pf" 0)" "$(port_speed "$pf")"
	done
}

a_representor_still_reads_the_sum()
{
	expect_speed "$(representor_port "$PF1" 0)" "$(lag_speed "${PFS[@]}")"
}

fixture vf_lag_card
check a_vf_that_follows_the_links_reads_zero_without_cables
check an_sf_reads_zero_while_its_representor_is_down

fixture legacy_vf_that_was_above_a_lag
check a_new_speed_leaves_a_disabled_link_disabled

fixture unequal_pfs_of_old_firmware
check a_vport_with_no_speed_reads_the_link_of_its_own_pf
check a_representor_still_reads_the_sum
run_checks
