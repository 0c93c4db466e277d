#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# More VFs than the driver updates in one go.

source "$(dirname "$0")/lib.sh"

VFS=10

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

fixture many_vfs
check every_vf_gets_a_new_sum
run_checks
