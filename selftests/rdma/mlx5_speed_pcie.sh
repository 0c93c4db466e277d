#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A LAG whose links outrun the card's PCIe link.

source "$(dirname "$0")/lib.sh"

narrow_card()
{
	require_lag
	ethernet_card
	CAP=$(pcie_speed)
	(($(sum_of_links "${PFS[@]}") > CAP)) || skip "needs a card whose PCIe link is the limit"
}

a_roce_lag_reads_no_more_than_pcie_carries()
{
	add_bond balance-xor
	expect_speed "$(port_of "$PF0")" "$CAP"
	expect_lag_follows_cable "$(port_of "$PF0")" "$PF1"
}

a_vf_reads_no_more_than_pcie_carries()
{
	vf_lag "$1"
	expect_speed "$(vf_port "$PF0" 0)" "$CAP"
}

fixture narrow_card
check a_roce_lag_reads_no_more_than_pcie_carries
check a_vf_reads_no_more_than_pcie_carries balance-xor
check a_vf_reads_no_more_than_pcie_carries mpesw
run_checks
