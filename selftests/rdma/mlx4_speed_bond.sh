#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of two bonded mlx4 ports.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/mlx4_lib.sh"

bond()
{
	ethernet_card
	add_bond "$@"
	PORT=$(rdma_port 1)
	expect_speed_verb "$PORT"
}

# Slow enough for any PCIe link, and different, so that the sum tells who is in it.
use_unequal_links()
{
	nic_set "${PFS[0]}" speed=10000
	nic_set "${PFS[1]}" speed=1000
	expect_members_up
}

a_bond_reads_the_sum_of_its_members()
{
	use_unequal_links
	expect_speed "$PORT" 11000
	expect_rate "$PORT" 10000
}

a_bond_reads_no_more_than_pcie_carries()
{
	(($(sum_of_links "${PFS[@]}") > $(pcie_speed))) ||
		skip "needs a card whose PCIe link is the limit"
	expect_speed "$PORT" "$(pcie_speed)"
}

a_bond_follows_each_cable()
{
	use_unequal_links
	expect_lag_follows_cable "$PORT" "${PFS[0]}"
	expect_lag_follows_cable "$PORT" "${PFS[1]}"
}

a_bond_without_cables_reads_zero()
{
	watch_speed "$PORT" "$(lag_speed "${PFS[@]}")"
	defer expect_members_up
	set_cables out
	expect_event 0
}

a_bond_that_is_down_reads_zero()
{
	watch_speed "$PORT" "$(lag_speed "${PFS[@]}")"
	defer ip link set dev "$BOND" up
	ip link set dev "$BOND" down
	expect_event 0
}

a_member_of_unknown_speed_is_an_error()
{
	watch_speed "$PORT" "$(lag_speed "${PFS[@]}")"
	nic_set "${PFS[1]}" speed_code=15
	expect_event "error ENODATA"
}

a_query_on_a_bond_takes_no_firmware_command()
{
	expect_free_query "$PORT" "$(lag_speed "${PFS[@]}")"
}

each_port_reads_its_own_link_after_the_bond()
{
	local link

	delete_bond
	bring_up "${PFS[@]}"
	for link in "${PFS[@]}"; do
		expect_speed "$(rdma_port "${link#*/}")" "$(link_speed "$link")"
	done
}

a_bond_follows_its_active_member()
{
	use_unequal_links
	set_active_member "${PFS[0]}"
	watch_speed "$PORT" 10000
	set_active_member "${PFS[1]}"
	expect_event 1000
	nic_set "${PFS[1]}" cable=out
	expect_event 10000
}

a_failover_never_reads_zero()
{
	use_unequal_links
	set_active_member "${PFS[0]}"
	watch_speed "$PORT" 10000
	defer ip link set dev "$BOND" type bond downdelay 0
	ip link set dev "$BOND" type bond downdelay 1000
	nic_set "${PFS[0]}" cable=out
	expect_event 1000
	expect_equal "the reports of 0" "$(grep -c ' 0$' "$WATCH_LOG" || true)" 0
}

a_bond_that_does_not_fail_over_reads_zero()
{
	set_active_member "${PFS[0]}"
	watch_speed "$PORT" "$(lag_speed "${PFS[0]}")"
	nic_set "${PFS[0]}" cable=out
	expect_event 0
}

# Whether both members send is up to the link partner.
a_bond_reads_what_bonding_says_it_can_send()
{
	use_unequal_links
	wait_for "$PORT to agree with $BOND" agrees_with_bonding
}

agrees_with_bonding()
{
	local speed

	speed=$(<"$NET/$BOND/speed")
	((speed > 0)) && speed_is "$PORT" "$speed"
}

fixture bond balance-xor
check a_bond_reads_no_more_than_pcie_carries
check a_query_on_a_bond_takes_no_firmware_command
check a_bond_reads_the_sum_of_its_members
check a_bond_follows_each_cable
check a_member_of_unknown_speed_is_an_error
check a_bond_without_cables_reads_zero
check a_bond_that_is_down_reads_zero
check each_port_reads_its_own_link_after_the_bond

fixture bond balance-xor defaults
check a_bond_follows_each_cable

fixture bond active-backup
check a_failover_never_reads_zero
check a_bond_follows_its_active_member

fixture bond active-backup defaults
check a_bond_that_does_not_fail_over_reads_zero

fixture bond 802.3ad
check a_bond_reads_what_bonding_says_it_can_send
run_checks
