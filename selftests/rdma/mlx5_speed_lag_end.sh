#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# However a LAG ends, VFs go back to the speed of their own PF.

source "$(dirname "$0")/lib.sh"

switchdev_lag_card()
{
	require_lag
	require_nicctl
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
	expect_vport_holds "$(vf_of "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

expect_vf_follows_pf()
{
	local vf port speed

	vf=$(vf_of "$PF0" 0)
	bring_up "$PF0"
	bind_driver "$vf"
	defer unbind_driver "$vf"
	bring_up "$vf"
	port=$(port_of "$vf")
	speed=$(port_speed "$PF0")
	expect_speed "$port" "$speed"
	nic_set "$PF0" speed=25000
	expect_speed "$port" 25000
	nicctl "$PF0" "speed=$speed"
	expect_speed "$port" "$speed"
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
	expect_vport_holds "$(vf_of "$PF0" 0)" "$speed"
	"$2"
	expect_lag disabled
	nicctl "$PF0" cable=in
	expect_vf_follows_pf
}

a_vf_on_a_dead_link_gets_the_maximum_of_its_port_after_the_lag()
{
	local vf speed

	start_lag balance-xor
	speed=$(port_speed "$PF0")
	nic_set "$PF1" speed=25000
	nic_set "$PF0" cable=out
	expect_vport_holds "$(vf_of "$PF0" 0)" 25000
	delete_bond
	set_link "$PF0" up

	vf=$(vf_of "$PF0" 0)
	bind_driver "$vf"
	bring_up "$vf"
	allow_opinion_without_link
	expect_speed "$(port_of "$vf")" "$speed"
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

fixture ethernet_card
check a_legacy_vf_that_ends_a_roce_lag_follows_its_pf
check a_legacy_vf_added_after_a_roce_lag_follows_its_pf

fixture switchdev_lag_card
check a_vf_follows_its_pf_after_the_lag balance-xor delete
check a_vf_follows_its_pf_after_the_lag balance-xor release
check a_vf_follows_its_pf_after_the_lag mpesw param
check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down balance-xor delete
check a_vf_follows_its_pf_after_a_lag_that_ended_with_its_link_down mpesw param
check a_vf_on_a_dead_link_gets_the_maximum_of_its_port_after_the_lag
check a_vf_follows_its_pf_after_the_lag balance-xor legacy
check a_vf_follows_its_pf_after_the_lag balance-xor unbind
run_checks
