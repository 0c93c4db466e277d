#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# VFs, bonds and counters as a container sees them.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/watcher.sh"

VLAN=rdmatest_vlan
BRIDGE=rdmatest_br

# vf_in_container: leaves VF, VF_NETDEV and PORT.
vf_in_container()
{
	VF=$(vf_of "$PF0" 0)
	PORT=$(port_of "$VF")
	VF_NETDEV=$(netdev_of "$VF")
	move_netdev "$VF_NETDEV"
	give_device "$PORT"
	ip -n "$NETNS" link set dev "$VF_NETDEV" up
}

a_vf_follows_its_link_and_its_netdev()
{
	local speed

	speed=$(port_speed "$PF0")
	add_vfs "$PF0" 1
	vf_in_container
	watch_speed "$PORT" "$speed"
	nic_set "$PF0" speed=25000
	expect_event 25000
	ip -n "$NETNS" link set dev "$VF_NETDEV" down
	expect_event 0
}

a_vf_has_its_accelerator_counters()
{
	add_vfs "$PF0" 1
	vf_in_container
	nic_set "$VF" q.roce_adp_retrans=41
	expect_match "rdma statistic" "$(in_netns rdma statistic show link "$PORT") " \
		" roce_adp_retrans 41 "
}

a_vf_follows_its_lag()
{
	defer bring_up "${PFS[@]}"
	vf_lag balance-xor
	vf_in_container
	expect_lag_follows_cable "$PORT" "$PF1"
}

a_bond_under_a_vlan_and_a_bridge_follows_its_cables()
{
	local port

	defer bring_up "${PFS[@]}"
	add_bond balance-xor
	port=$(port_of "$PF0")
	ip link add name "$BRIDGE" type bridge || skip "needs bridges"
	defer delete_netdev "$BRIDGE"
	ip link set dev "$BOND" master "$BRIDGE"
	ip link add link "$BOND" name "$VLAN" netns "$NETNS" type vlan id 7 || skip "needs VLANs"
	ip -n "$NETNS" link set dev "$VLAN" up
	give_device "$port"
	expect_lag_follows_cable "$port" "$PF1"
}

# The driver offloads a bond only in the namespace of its devlink instances.
pfs_that_are_bonded_there_read_their_own_links()
{
	local pf port speed

	require_lag
	port=$(port_of "$PF1")
	speed=$(port_speed "$PF1")
	defer bring_up "${PFS[@]}"
	for pf in "${PFS[@]}"; do
		move_netdev "$(netdev_of "$pf")"
	done
	add_bond_in_netns mode balance-xor
	give_device "$port"
	watch_port "$port" "$speed"
	nic_set "$PF1" speed=25000
	expect_event 25000
	expect_event_for 0 nic_set "$PF1" cable=out
}

for mode in shared exclusive; do
	fixture container_card "$mode"
	check a_vf_follows_its_link_and_its_netdev
	check a_vf_has_its_accelerator_counters
	check a_vf_follows_its_lag
	check a_bond_under_a_vlan_and_a_bridge_follows_its_cables
	check pfs_that_are_bonded_there_read_their_own_links
done
run_checks
