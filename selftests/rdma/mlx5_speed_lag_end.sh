#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# However a LAG ends, VFs go back to the speed of their own PF.

source "$(dirname "$0")/lib.sh"

card_with()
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
	defer autoprobe "$(<"$PCI/$PF0/sriov_drivers_autoprobe")"
	autoprobe 0
	add_vfs "$PF0" 1
	autoprobe 1
	ip link set dev "$(representor_of "$PF0" "vfnum 0")" up
	expect_speed "$(representor_port "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

autoprobe()
{
	echo "$1" >"$PCI/$PF0/sriov_drivers_autoprobe"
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

roce_lag_with()
{
	nic_set "$PF0" "$1"
	ethernet_card
	add_bond balance-xor
}

a_legacy_vf_that_ends_a_roce_lag_follows_its_pf()
{
	expect_speed "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")"
	add_vfs "$PF0" 1
	expect_lag disabled
	expect_vf_follows_pf
}

a_legacy_vf_added_after_a_roce_lag_follows_its_pf()
{
	expect_lag active
	expect_speed "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")"
	delete_bond
	nic_set "$PF0" speed=50000
	add_vfs "$PF0" 1
	expect_vf_follows_pf
}

# Firmware may take a speed of 0 to mean "keep the old one", or "clear it".
for firmware in zero_speed=keep zero_speed=clear; do
	fixture roce_lag_with "$firmware"
	check a_legacy_vf_that_ends_a_roce_lag_follows_its_pf
	check a_legacy_vf_added_after_a_roce_lag_follows_its_pf

	fixture card_with "$firmware"
	check a_vf_follows_its_pf_after_the_lag balance-xor delete
	check a_vf_follows_its_pf_after_the_lag balance-xor release
	check a_vf_follows_its_pf_after_the_lag mpesw param
	check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down balance-xor delete
	check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down mpesw param
	check a_vf_follows_its_pf_after_the_lag balance-xor legacy
	check a_vf_follows_its_pf_after_the_lag balance-xor unbind
done
run_checks
