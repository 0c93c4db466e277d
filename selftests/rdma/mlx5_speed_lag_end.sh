#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# However a LAG ends, VFs go back to the speed of their own PF.

source "$(dirname "$0")/lib.sh"

switchdev_card_with()
{
	require_lag
	nic_set "$PF0" "$1"
	switchdev_card
}

# start_lag BOND_MODE|mpesw: leaves PF0's VF with the sum, and with no driver.
start_lag()
{
	bring_up "${PFS[@]}"
	add_shared_fdb_lag "$1"
	add_unbound_vfs "$PF0" 1
	ip link set dev "$(representor_of "$PF0" "vfnum 0")" up
	expect_speed "$(representor_port "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

expect_vf_follows_pf()
{
	local vf port

	vf=$(vf_of "$PF0" 0)
	bring_up "$PF0"
	bind_driver "$vf"
	bring_up "$vf"
	port=$(port_of "$vf")
	expect_speed "$port" "$(link_speed "$PF0")"
	nic_set "$PF0" speed=25000
	expect_speed "$port" 25000
}

# The ways to end a LAG

delete()
{
	delete_bond
}

release()
{
	ip link set dev "$(netdev_of "$PF1")" nomaster
}

param()
{
	set_mpesw false
}

legacy()
{
	defer set_eswitch_mode switchdev
	set_eswitch_mode legacy
}

unbind()
{
	defer set_eswitch_mode switchdev
	defer bind_driver "$PF1"
	unbind_driver "$PF1"
}

# LAG WAY
a_vf_follows_its_pf_after_the_lag()
{
	start_lag "$1"
	"$2"
	expect_lag disabled
	expect_vf_follows_pf
}

# LAG WAY
a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down()
{
	local speed

	start_lag "$1"
	nic_set "$PF1" speed=50000
	speed=$(lag_speed_without "$PF0")
	nic_set "$PF0" cable=out
	expect_speed "$(representor_port "$PF0" 0)" "$speed"
	"$2"
	expect_lag disabled
	nicctl "$PF0" cable=in
	expect_vf_follows_pf
}

speed_is_at_most()
{
	query_speed "$1"
	[[ $SEEN == "error ENODATA" ]] || { [[ $SEEN != error* ]] && ((SEEN <= $2)); }
}

a_vf_that_is_forced_up_on_a_dead_link_loses_the_sum()
{
	local vf fastest

	require_command ethtool
	start_lag balance-xor
	fastest=$(ethtool "$(netdev_of "$PF0")" | grep -oE '[0-9]+base' | sort -n | tail -n 1)
	set_cables out
	expect_speed "$(bond_uplink_port)" 0
	delete_bond

	vf=$(vf_of "$PF0" 0)
	bind_driver "$vf"
	bring_up "$vf"
	wait_for "the sum to go" speed_is_at_most "$(port_of "$vf")" "${fastest%base}"
}

legacy_card_with()
{
	nic_set "$PF0" "$1"
	ethernet_card
}

start_roce_lag()
{
	add_bond balance-xor
	expect_speed "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")"
}

a_legacy_vf_that_ends_a_roce_lag_follows_its_pf()
{
	start_roce_lag
	add_vfs "$PF0" 1
	expect_lag disabled
	expect_vf_follows_pf
}

a_legacy_vf_added_after_a_roce_lag_follows_its_pf()
{
	start_roce_lag
	delete_bond
	nic_set "$PF0" speed=50000
	add_vfs "$PF0" 1
	expect_vf_follows_pf
}

# Firmware may take a speed of 0 to mean "keep the old one", or "clear it".
for firmware in zero_speed=keep zero_speed=clear; do
	fixture legacy_card_with "$firmware"
	check a_legacy_vf_that_ends_a_roce_lag_follows_its_pf
	check a_legacy_vf_added_after_a_roce_lag_follows_its_pf

	fixture switchdev_card_with "$firmware"
	check a_vf_follows_its_pf_after_the_lag balance-xor delete
	check a_vf_follows_its_pf_after_the_lag balance-xor release
	check a_vf_follows_its_pf_after_the_lag mpesw param
	check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down balance-xor delete
	check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down mpesw param
	check a_vf_that_is_forced_up_on_a_dead_link_loses_the_sum
	check a_vf_follows_its_pf_after_the_lag balance-xor legacy
	check a_vf_follows_its_pf_after_the_lag balance-xor unbind
done
run_checks
