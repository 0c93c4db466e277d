#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each firmware command of making and ending a LAG fails in turn. Best run with KASAN.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/faults.sh"

# lag_is_active_or_failed PF EARLIER_FAULTS
lag_is_active_or_failed()
{
	more_faults_than "$@" || file_reads "$LAG_DEBUGFS/state" active
}

# cycle_lag PF_WITH_THE_FAULT
cycle_lag()
{
	local faults

	faults=$(nicctl "$1" failed)
	start_lag "$LAG" || true
	wait_for "the LAG, or the fault" lag_is_active_or_failed "$1" "$faults"
	end_lag "$LAG"
	expect_separate_pfs
}

the_pfs_survive_a_failed_command()
{
	defer end_lag "$LAG"
	sweep "$PF0" "$1" cycle_lag "$PF0"
	expect_working_lag "$LAG"
}

the_pfs_survive_a_failed_command_on_the_second()
{
	defer end_lag "$LAG"
	sweep "$PF1" "$1" cycle_lag "$PF1"
	expect_working_lag "$LAG"
}

STEERING=(CREATE_FLOW_TABLE CREATE_FLOW_GROUP SET_FLOW_TABLE_ENTRY SET_FLOW_TABLE_ROOT
	DELETE_FLOW_TABLE_ENTRY DESTROY_FLOW_GROUP DESTROY_FLOW_TABLE)

fixture card_for_lag legacy balance-xor
for command in CREATE_LAG DESTROY_LAG CREATE_VPORT_LAG DESTROY_VPORT_LAG \
	CREATE_GENERAL_OBJECT DESTROY_GENERAL_OBJECT "${STEERING[@]}"; do
	check the_pfs_survive_a_failed_command "$command"
done
check the_pfs_survive_a_failed_command_on_the_second MODIFY_NIC_VPORT_CONTEXT

for lag in balance-xor mpesw; do
	fixture card_for_lag switchdev "$lag"
	for command in CREATE_LAG DESTROY_LAG CREATE_VPORT_LAG DESTROY_VPORT_LAG \
		"${STEERING[@]}"; do
		check the_pfs_survive_a_failed_command "$command"
	done
	check the_pfs_survive_a_failed_command_on_the_second SET_FLOW_TABLE_ROOT
done

# Its backup port gets a drop rule.
fixture card_for_lag switchdev active-backup
for command in SET_FLOW_TABLE_ENTRY DELETE_FLOW_TABLE_ENTRY; do
	check the_pfs_survive_a_failed_command_on_the_second "$command"
done
run_checks
