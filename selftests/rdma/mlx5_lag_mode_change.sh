#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A change of e-switch mode under a bond that does not watch its links, or under multiport e-switch.

source "$(dirname "$0")/lib.sh"

bond_with_default_options()
{
	require_command devlink
	ethernet_card
	# Only so does every kernel learn of the links, however late they come up.
	add_bond balance-xor
	ip link set dev "$BOND" type bond miimon 0
}

expect_all_ports_send()
{
	expect_lag active
	expect_equal "the LAG's ports" "$(xargs <"$LAG_DEBUGFS/mapping")" "$(seq -s ' ' ${#PFS[@]})"
}

both_ports_send_after_one_pf_was_in_switchdev_mode()
{
	devlink dev eswitch set "pci/$PF1" mode switchdev
	devlink dev eswitch set "pci/$PF1" mode legacy
	expect_all_ports_send
	expect_speed "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")"
}

both_ports_send_once_both_pfs_are_in_switchdev_mode()
{
	defer set_eswitch_mode legacy
	set_eswitch_mode switchdev
	expect_all_ports_send
	expect_speed "$(bond_uplink_port)" "$(lag_speed "${PFS[@]}")"
}

# The uplink's metadata is set by a header rewrite, so new metadata takes a new one.
the_other_uplink_gets_its_metadata_back()
{
	local rewrites

	require_nicctl
	require_kernel_for "$1"
	switchdev_card
	enable_mpesw
	rewrites=$(nicctl "$PF0" commands.ALLOC_MODIFY_HEADER_CONTEXT)
	devlink dev eswitch set "pci/$PF1" mode legacy
	expect_lag disabled
	has_sent "$PF0" ALLOC_MODIFY_HEADER_CONTEXT "$rewrites" ||
		fail "the uplink keeps the metadata of the multiport e-switch"
}

fixture ethernet_card
check the_other_uplink_gets_its_metadata_back mpesw

fixture bond_with_default_options
check both_ports_send_after_one_pf_was_in_switchdev_mode
check both_ports_send_once_both_pfs_are_in_switchdev_mode
run_checks
