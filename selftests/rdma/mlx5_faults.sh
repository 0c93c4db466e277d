#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Each firmware command of a speed update fails in turn. Best run with KASAN and lockdep.

source "$(dirname "$0")/lib.sh"

# More than one update ever takes with a VF on each PF.
MOST_USES=32

vfs_over()
{
	require_nicctl
	vf_lag "$1"
	FULL=$(lag_speed "${PFS[@]}")
	REDUCED=$(lag_speed_without "$PF1")
	VF_PORT=$(vf_port "$PF0" 0)
	defer nicctl "$PF1" cable=in
}

# sweep COMMAND ACTION: fails its first use in ACTION, then its second, until there is no more.
sweep()
{
	local nth failed

	for ((nth = 1; nth <= MOST_USES; nth++)); do
		expect_speed "$VF_PORT" "$FULL"
		failed=$(nicctl "$PF0" failed)
		nic_fail "$PF0" "$1:$nth"
		"$2"
		nicctl "$PF0" fail=none
		(($(nicctl "$PF0" failed) > failed)) || break
	done
	((nth > 1)) || fail "$1 was never used"
	((nth <= MOST_USES)) || fail "$1 is used without end"
}

cycle_cable()
{
	nicctl "$PF1" cable=out
	expect_speed "$VF_PORT" "$REDUCED"
	nicctl "$PF1" cable=in
	expect_speed "$VF_PORT" "$FULL"
}

a_vf_gets_its_speed_despite_a_failed_command()
{
	sweep "$1" cycle_cable
}

a_vf_gets_its_speed_despite_a_slow_command()
{
	expect_speed "$VF_PORT" "$FULL"
	nic_fail "$PF0" MODIFY_VPORT_STATE:1:timeout
	cycle_cable
}

for lag in balance-xor mpesw; do
	fixture vfs_over "$lag"
	check a_vf_gets_its_speed_despite_a_failed_command QUERY_VPORT_STATE
	check a_vf_gets_its_speed_despite_a_failed_command MODIFY_VPORT_STATE
	check a_vf_gets_its_speed_despite_a_failed_command PTYS
	check a_vf_gets_its_speed_despite_a_slow_command
done
run_checks
