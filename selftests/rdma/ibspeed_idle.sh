#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The guard that keeps disruptive tests, and ibspeed-lab, off a card that is in use.

source "$(dirname "$0")/lib.sh"

two_pfs()
{
	require_pfs 2
	ethernet_card
}

# expect_card_spared REASON: though only the first PF is named.
expect_card_spared()
{
	local output status=0

	output=$(RDMA_PFS=$PF0 RDMA_CASES='' RDMA_FILTER='' "$TEST_DIR/mlx5_speed_vf.sh") ||
		status=$?
	expect_equal "the status of a disruptive test" "$status" "$KSFT_SKIP"
	expect_match "its output" "$output" "# SKIP $1"
	expect_match "the lab" "$(ibspeed-lab "$PF0" 2>&1 || true)" \
		"^ibspeed-lab: $1"
}

an_idle_card_is_not_in_use()
{
	ibspeed --idle "$PF0"
}

# Each of its QPs needs one.
a_process_with_a_context_uses_the_card()
{
	local log port

	port=$(port_of "${PFS[$1]}")
	in_background log ibspeed --watch "${port%/*}"
	wait_for "the watcher" test -s "$log"
	expect_card_spared "${PFS[$1]} is in use: process $! \\(ibspeed\\) has ${port%/*} open"
}

a_vf_that_the_host_does_not_drive_uses_the_card()
{
	add_unbound_vfs "$PF1" 1
	expect_card_spared "$PF1 is in use: it has VFs"
}

an_address_uses_the_card()
{
	local netdev

	netdev=$(netdev_of "$PF0")
	ip addr add "$1" dev "$netdev"
	defer ip addr del "$1" dev "$netdev"
	expect_card_spared "$PF0 is in use: $netdev has an address"
}

a_bond_uses_the_card()
{
	defer bring_up "${PFS[@]}"
	add_bond active-backup
	expect_card_spared "$PF0 is in use: its netdev has an upper device"
}

a_container_uses_the_card()
{
	defer bring_up "$PF1"
	add_netns
	move_netdev "$(netdev_of "$PF1")"
	expect_card_spared "$PF1 is in use: it has a device in another namespace"
}

a_program_whose_cases_all_skip_skips()
{
	local status=0

	RDMA_PFS='' RDMA_DEVICE='' RDMA_CASES='' RDMA_FILTER='' "$TEST_DIR/$1" >/dev/null ||
		status=$?
	expect_equal "its status" "$status" "$KSFT_SKIP"
}

fixture two_pfs
check an_idle_card_is_not_in_use
check a_process_with_a_context_uses_the_card 0
check a_process_with_a_context_uses_the_card 1
check a_vf_that_the_host_does_not_drive_uses_the_card
check an_address_uses_the_card 192.0.2.1/24
check an_address_uses_the_card 2001:db8::1/64
check a_bond_uses_the_card
check a_container_uses_the_card
check a_program_whose_cases_all_skip_skips mlx5_speed_pf.sh
check a_program_whose_cases_all_skip_skips port_speed_abi
check a_program_whose_cases_all_skip_skips core_clock
run_checks
