#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Links that outrun the card's PCIe link.

source "$(dirname "$0")/lib.sh"

narrow_card()
{
	require_lag
	ethernet_card
	CAP=$(pcie_speed)
	(($(sum_of_links "${PFS[@]}") > CAP)) || skip "needs a card whose PCIe link is the limit"
}

a_pf_reads_no_more_than_pcie_carries()
{
	expect_speed "$(port_of "$PF0")" "$(port_speed "$PF0")"
	expect_rate "$(port_of "$PF0")" "$(link_speed "$PF0")"
}

a_roce_lag_reads_no_more_than_pcie_carries()
{
	defer bring_up "${PFS[@]}"
	add_bond balance-xor
	expect_speed "$(port_of "$PF0")" "$CAP"
}

a_sum_that_pcie_limits_survives_a_renegotiation()
{
	vf_lag balance-xor
	nic_set "$PF0" speed=25000
	expect_speed "$(vf_port "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

expect_vf_and_representors()
{
	local vf

	vf=$(vf_of "$PF0" 0)
	bind_driver "$vf"
	defer unbind_driver "$vf"
	start_vf "$PF0" 0
	expect_speed "$(port_of "$vf")" "$1"
	expect_speed "$(representor_port "$PF0" 0)" "$1"
	expect_speed "$(bond_uplink_port)" "$1"
	unbind_driver "$vf"
}

a_vf_is_limited_alike_before_in_and_after_a_lag()
{
	local single

	require_kernel_for "$1"
	switchdev_card
	single=$(port_speed "$PF0")
	add_unbound_vfs "$PF0" 1
	expect_vf_and_representors "$single"
	add_shared_fdb_lag "$1"
	if [[ $1 == mpesw ]]; then
		expect_vport_holds "$(vf_of "$PF0" 0)" "$CAP"
		set_mpesw false
	else
		expect_vf_and_representors "$CAP"
		delete_bond
	fi
	bring_up "${PFS[@]}"
	expect_vf_and_representors "$single"
}

a_vf_that_is_told_no_speed_is_limited_too()
{
	with_firmware cap.esw_vport_state_max_tx_speed=0
	bring_up "$PF0"
	add_vfs "$PF0" 1
	bring_up "$(vf_of "$PF0" 0)"
	expect_speed "$(vf_port "$PF0" 0)" "$(port_speed "$PF0")"
}

fixture narrow_card
check a_pf_reads_no_more_than_pcie_carries
check a_roce_lag_reads_no_more_than_pcie_carries
check a_sum_that_pcie_limits_survives_a_renegotiation
check a_vf_is_limited_alike_before_in_and_after_a_lag balance-xor
check a_vf_is_limited_alike_before_in_and_after_a_lag mpesw
check a_vf_that_is_told_no_speed_is_limited_too
run_checks
