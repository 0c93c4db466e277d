#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each firmware command of a query on an Ethernet port fails in turn.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/faults.sh"

switchdev_vf()
{
	require_nicctl
	switchdev_card
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
	VF=$(vf_of "$PF0" 0)
	SPEED=$(port_speed "$PF0")
}

a_vf_reports_a_failed_command()
{
	sweep_speed "$VF" "$1" "$(port_of "$VF")" "$SPEED"
}

# sweep_counter FUNCTION PORT FILE. A lifespan of 0 turns the cache of sysfs off.
sweep_counter()
{
	local dir

	dir=$(port_dir "$2")/hw_counters
	echo 0 >"$dir/lifespan"
	nic_set "$VF" q.roce_adp_retrans=5
	expect_file "$dir/$3" 5
	sweep_reader "$1" QUERY_Q_COUNTER 5 read_fresh_counter "$dir/$3"
}

# Even then a value lasts until the next tick.
read_fresh_counter()
{
	pause
	read_file "$1"
}

a_counter_of_a_vf_reports_a_failed_command()
{
	sweep_counter "$VF" "$(port_of "$VF")" roce_adp_retrans
}

a_counter_of_a_representor_reports_a_failed_command()
{
	require_vport_counters "$(representor_port "$PF0" 0)"
	sweep_counter "$PF0" "$(representor_port "$PF0" 0)" vport_roce_adp_retrans
}

dual_port_card()
{
	require_pfs 2
	require_link_layer Ethernet
	with_firmware multiport=1
	bring_up "${PFS[@]}"
}

the_second_port_reports_a_failed_command()
{
	local first

	first=$(port_of "$PF0")
	expect_failing_link_is_an_error "$PF1" "${first%/*}/2" "$(port_speed "$PF1")"
}

fixture dual_port_card
check the_second_port_reports_a_failed_command

fixture switchdev_vf
check a_vf_reports_a_failed_command QUERY_VPORT_STATE
check a_counter_of_a_vf_reports_a_failed_command
check a_counter_of_a_representor_reports_a_failed_command
run_checks
