#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Firmware that cannot be given a speed for a vport.

source "$(dirname "$0")/lib.sh"

vf_lag_without_the_capability()
{
	with_firmware cap.esw_vport_state_max_tx_speed=0
	REFUSED=$(nicctl "$PF0" refused)
	vf_lag balance-xor
}

the_uplink_still_reads_the_sum()
{
	expect_speed "$(bond_uplink_port)" "$(lag_speed "${PFS[@]}")"
}

a_vf_reads_the_link_speed_of_its_pf()
{
	allow_opinion "1 differs * the vport's speed is not current"
	expect_speed "$(vf_port "$PF1" 0)" "$(port_speed "$PF1")"
}

# It still sends, on the other port, but cannot learn how fast.
a_vf_on_a_port_without_a_mode_has_no_answer()
{
	nic_set "$PF1" stale_ptys=0
	nic_set "$PF1" cable=out
	expect_speed "$(vf_port "$PF1" 0)" "error ENODATA"
}

the_driver_sends_nothing_that_firmware_refuses()
{
	expect_lag_follows_cable "$(bond_uplink_port)" "$PF1"
	expect_equal "the count of refusals" "$(nicctl "$PF0" refused)" "$REFUSED"
}

fixture vf_lag_without_the_capability
check the_uplink_still_reads_the_sum
check a_vf_reads_the_link_speed_of_its_pf
check the_driver_sends_nothing_that_firmware_refuses
check a_vf_on_a_port_without_a_mode_has_no_answer
run_checks
