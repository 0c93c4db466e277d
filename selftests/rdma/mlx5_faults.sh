#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each firmware command of a speed update fails in turn. Best run with KASAN and lockdep.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/faults.sh"

vfs_over()
{
	require_nicctl
	vf_lag "$1"
	FULL=$(lag_speed "${PFS[@]}")
	REDUCED=$(lag_speed_without "$PF1")
	VF_PORT=$(vf_port "$PF0" 0)
	defer nicctl "$PF0" cable=in
	defer nicctl "$PF1" cable=in
}

# cycle_cable PF PORT
cycle_cable()
{
	nicctl "$1" cable=out
	expect_speed "$2" "$REDUCED"
	nicctl "$1" cable=in
	expect_speed "$2" "$FULL"
}

a_vf_gets_its_speed_despite_a_failed_command()
{
	expect_speed "$VF_PORT" "$FULL"
	sweep "$PF0" "$1" cycle_cable "$PF1" "$VF_PORT"
	sweep "$PF1" "$1" cycle_cable "$PF0" "$(vf_port "$PF1" 0)"
}

cycle_last_cable()
{
	nicctl "$PF0" cable=out
	expect_speed "$VF_PORT" "$FULL"
	nicctl "$PF0" cable=in
	expect_speed "$VF_PORT" "$REDUCED"
}

a_vf_follows_its_last_link_despite_a_failed_command()
{
	nic_set "$PF1" cable=out
	expect_speed "$VF_PORT" "$REDUCED"
	sweep "$PF0" "$1" cycle_last_cable
}

cycle_speed()
{
	nicctl "$PF0" speed=25000
	expect_vport_holds "$VF" 25000
	nicctl "$PF0" "speed=$SINGLE"
	expect_no_sum
}

a_vport_follows_its_link_after_a_lag_despite_a_failed_command()
{
	nic_set "$PF0" "speed=$SINGLE"
	sweep "$PF0" "$1" cycle_speed
}

a_vf_gets_its_speed_despite_a_slow_command()
{
	expect_speed "$VF_PORT" "$FULL"
	expect_fault "$PF0" MODIFY_VPORT_STATE:1:timeout cycle_cable "$PF1" "$VF_PORT"
}

# The driver cannot tell whether the write took effect, so it must not skip the next.
a_vf_gets_its_old_speed_back_after_an_unanswered_command()
{
	expect_speed "$VF_PORT" "$FULL"
	nic_set "$PF0" timeout_runs=1
	expect_fault "$PF0" MODIFY_VPORT_STATE:1:timeout cycle_cable "$PF1" "$VF_PORT"
}

# Firmware ends a LAG only while no VF has a driver, so firmware is asked what it holds.
unbound_vf()
{
	require_lag
	require_nicctl
	switchdev_card
	FULL=$(lag_speed "${PFS[@]}")
	SINGLE=$(port_speed "$PF0")
	add_unbound_vfs "$PF0" 1
	VF=$(vf_of "$PF0" 0)
}

unbound_vf_after_mpesw()
{
	unbound_vf
	enable_mpesw
	end_mpesw
}

unbound_vf_over_a_bond()
{
	unbound_vf
	add_bond balance-xor
}

unbound_vf_after_a_bond()
{
	unbound_vf_over_a_bond
	expect_sum
	delete_bond
	bring_up "${PFS[@]}"
}

expect_sum()
{
	expect_vport_holds "$VF" "$FULL"
}

expect_no_sum()
{
	expect_vport_holds "$VF" "$SINGLE"
}

add_vf_again()
{
	set_vf_count "$PF0" 0
	set_vf_autoprobe "$PF0" 0
	set_vf_count "$PF0" 1
	expect_sum
}

a_vf_that_is_added_gets_the_sum_despite_a_failed_command()
{
	sweep "$PF0" "$1" add_vf_again
}

start_mpesw()
{
	set_mpesw true
	expect_sum
}

end_mpesw()
{
	set_mpesw false
	expect_no_sum
}

cycle_mpesw()
{
	start_mpesw
	end_mpesw
}

a_vport_gains_and_loses_the_sum_despite_a_failed_command()
{
	sweep "$PF0" "$1" cycle_mpesw
}

# Only the first use is the speed's. Dozens follow, as the RDMA device registers anew.
a_vport_gains_and_loses_the_sum_despite_a_failed_ptys()
{
	expect_fault "$PF0" PTYS:1 start_mpesw
	expect_fault "$PF0" PTYS:1 end_mpesw
}

# PF0 stays in the bond: its netdev would take a failed query for a dead link.
cycle_member()
{
	ip link set dev "$(netdev_of "$PF1")" nomaster
	expect_lag disabled
	expect_no_sum
	enslave_pfs
	expect_sum
}

a_vport_follows_the_end_and_start_of_a_bond_despite_a_failed_command()
{
	expect_sum
	sweep "$PF0" "$1" cycle_member
}

roce_lag()
{
	require_nicctl
	ethernet_card
	add_bond balance-xor
	FULL=$(lag_speed "${PFS[@]}")
	REDUCED=$(lag_speed_without "$PF1")
	PORT=$(port_of "$PF0")
	defer nicctl "$PF1" cable=in
}

a_bond_gets_its_speed_despite_a_failed_command()
{
	expect_speed "$PORT" "$FULL"
	sweep "$PF0" PTYS cycle_cable "$PF1" "$PORT"
}

a_bond_recovers_from_a_lasting_fault()
{
	watch_speed "$PORT" "$FULL"
	nic_fail "$PF0" PTYS:0
	nicctl "$PF1" cable=out
	wait_for "an error" has_no_speed "$PORT"
	nicctl "$PF0" fail=none
	expect_event "$REDUCED"
}

has_no_speed()
{
	! read_speed "$1"
}

fixture roce_lag
check a_bond_gets_its_speed_despite_a_failed_command
check a_bond_recovers_from_a_lasting_fault

fixture unbound_vf_after_a_bond
check a_vport_follows_its_link_after_a_lag_despite_a_failed_command PTYS
check a_vport_follows_its_link_after_a_lag_despite_a_failed_command MODIFY_VPORT_STATE

fixture unbound_vf_after_mpesw
check a_vport_gains_and_loses_the_sum_despite_a_failed_command QUERY_VPORT_STATE
check a_vport_gains_and_loses_the_sum_despite_a_failed_command MODIFY_VPORT_STATE
check a_vport_gains_and_loses_the_sum_despite_a_failed_ptys

fixture unbound_vf_over_a_bond
check a_vf_that_is_added_gets_the_sum_despite_a_failed_command QUERY_VPORT_STATE
check a_vport_follows_the_end_and_start_of_a_bond_despite_a_failed_command QUERY_VPORT_STATE
check a_vport_follows_the_end_and_start_of_a_bond_despite_a_failed_command MODIFY_VPORT_STATE

for lag in balance-xor mpesw; do
	fixture vfs_over "$lag"
	check a_vf_gets_its_speed_despite_a_failed_command QUERY_VPORT_STATE
	check a_vf_gets_its_speed_despite_a_failed_command MODIFY_VPORT_STATE
	check a_vf_gets_its_speed_despite_a_failed_command PTYS
	check a_vf_follows_its_last_link_despite_a_failed_command MODIFY_VPORT_STATE
	check a_vf_gets_its_speed_despite_a_slow_command
	check a_vf_gets_its_old_speed_back_after_an_unanswered_command
done
run_checks
