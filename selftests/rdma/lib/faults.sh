# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Failing each use of a firmware command in turn.

# More than any action of the tests takes.
MOST_USES=32

# sweep FUNCTION COMMAND ACTION...: fails the command's first use in ACTION,
# then its second, until there is no more.
sweep()
{
	local nth failed

	nic_fail "$1" none
	for ((nth = 1; nth <= MOST_USES; nth++)); do
		failed=$(nicctl "$1" failed "fail=$2:$nth")
		"${@:3}"
		(($(nicctl "$1" fail=none failed) > failed)) || break
	done
	((nth > 1)) || fail "$2 was never used"
	((nth <= MOST_USES)) || fail "$2 is used without end"
}

# expect_fault FUNCTION FAULT ACTION...: ACTION meets that one fault, and succeeds.
expect_fault()
{
	local failed

	nic_fail "$1" none
	failed=$(nicctl "$1" failed "fail=$2")
	"${@:3}"
	expect_equal "the count of faults" "$(nicctl "$1" failed)" $((failed + 1))
}

# expect_error_or VALUE READER...: READER leaves its result in SEEN.
expect_error_or()
{
	if "${@:2}"; then
		expect_equal "the result of '${*:2}'" "$SEEN" "$1"
	else
		ERRORS=$((ERRORS + 1))
	fi
}

# sweep_reader FUNCTION COMMAND VALUE READER...: a fault gives an error, never
# another value, and does not outlast the command.
sweep_reader()
{
	local ERRORS=0

	sweep "$1" "$2" expect_error_or "${@:3}"
	((ERRORS > 0)) || fail "no failure of $2 was reported"
	"${@:4}"
	expect_equal "the result of '${*:4}'" "$SEEN" "$3"
}

read_speed()
{
	query_speed "$1"
	[[ $SEEN != error* ]]
}

read_file()
{
	{ read -r SEEN <"$1"; } 2>/dev/null
}

# sweep_speed FUNCTION COMMAND PORT SPEED
sweep_speed()
{
	expect_speed "$3" "$4"
	sweep_reader "$1" "$2" "$4" read_speed "$3"
}

# expect_separate_pfs: with no LAG, each has an RDMA device and its own speed.
expect_separate_pfs()
{
	local pf

	expect_lag disabled
	for pf in "${PFS[@]}"; do
		port_of "$pf" >/dev/null
	done
	bring_up "${PFS[@]}"
	for pf in "${PFS[@]}"; do
		expect_speed "$(port_of_netdev "$(netdev_of "$pf")")" "$(port_speed "$pf")"
	done
}

# start_lag BOND_MODE|mpesw, and end_lag: without waiting, and without undo.
start_lag()
{
	if [[ $1 == mpesw ]]; then
		set_mpesw true
	else
		create_bond "$1"
		enslave_pfs
	fi
}

end_lag()
{
	if [[ $1 == mpesw ]]; then
		set_mpesw false
	else
		delete_netdev "$BOND"
	fi
}

# expect_working_lag BOND_MODE|mpesw: one can be made, has its speed, and ends.
expect_working_lag()
{
	local speed

	start_lag "$1"
	expect_lag active
	expect_links_up
	speed=$(lag_speed "${PFS[@]}")
	[[ $1 != mpesw && $1 != active-backup ]] || speed=$(port_speed "$PF0")
	expect_speed "$(bond_uplink_port)" "$speed"
	end_lag "$1"
	expect_separate_pfs
}

# card_for_lag legacy|switchdev BOND_MODE|mpesw
card_for_lag()
{
	LAG=$2
	require_lag
	require_nicctl
	require_kernel_for "$LAG"
	# A driver that fails a case may be left without its devices.
	defer rebind_card
	if [[ $1 == switchdev ]]; then
		switchdev_card
		require_card_for "$LAG"
	else
		ethernet_card
	fi
	defer delete_netdev "$BOND"
}
