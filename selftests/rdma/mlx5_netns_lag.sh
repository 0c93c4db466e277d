#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A whole card in a network namespace. Kernels up to 6.12 offload no bond there.

source "$(dirname "$0")/lib.sh"

move_card()
{
	local pf

	require_command devlink
	defer bring_up "${PFS[@]}"
	for pf in "${PFS[@]}"; do
		devlink dev reload "pci/$pf" netns "$NETNS"
		defer in_netns devlink dev reload "pci/$pf" netns $$
	done
}

has_bond_device()
{
	[[ $(child_of "$PF0" infiniband 2>/dev/null) == *bond* ]]
}

a_lag_that_is_made_there_follows_its_cables()
{
	local full reduced

	require_lag
	full=$(lag_speed "${PFS[@]}")
	reduced=$(lag_speed_without "$PF1")
	move_card
	add_bond_in_netns mode balance-xor miimon 100
	expect_lag active
	wait_for "the LAG's RDMA device" has_bond_device

	query_from_netns
	expect_port_follows_cable "$(child_of "$PF0" infiniband)/1" "$PF1" "$full" "$reduced"
}

for mode in shared exclusive; do
	fixture container_card "$mode"
	check a_lag_that_is_made_there_follows_its_cables
done
run_checks
