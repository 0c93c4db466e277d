#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Function resets, fatal firmware errors and firmware activation, under each kind of LAG.

source "$(dirname "$0")/lib.sh"

# After a reset the driver starts anew, in legacy mode and with new netdevs.
# The LAG is "none", "roce", or a VF LAG: a bond's mode or "mpesw".
build()
{
	[[ $LAG == none || $LAG == roce ]] || set_eswitch_mode switchdev
	case $LAG in
	none) ;;
	mpesw) set_mpesw true ;;
	*) enslave_pfs ;;
	esac
	[[ $LAG == none ]] || expect_lag active
	bring_up "${PFS[@]}"
	# Before b48b6308dfae, the second PF hangs in its recovery if it is the active member.
	if [[ $LAG == active-backup ]]; then
		expect_members_up
		set_active_member "$PF0"
	fi
	[[ $LAG != roce ]] || return 0

	set_vf_count "$PF0" 1
	bind_driver "$(vf_of "$PF0" 0)"
	if [[ $LAG == none ]]; then
		bring_up "$(vf_of "$PF0" 0)"
	else
		start_vf "$PF0" 0
	fi
}

card_with()
{
	local pf

	LAG=$1
	require_lag
	require_nicctl
	require_command devlink
	require_kernel_for "$LAG"
	ethernet_card
	SPEED=$(lag_speed "${PFS[@]}")
	[[ $LAG != none && $LAG != active-backup ]] || SPEED=$(port_speed "$PF0")
	for pf in "${PFS[@]}"; do
		recover_at_once "$pf"
	done
	defer rebind_card
	defer delete_netdev "$BOND"
	defer set_vf_count "$PF0" 0
	require_card_for "$LAG"
	[[ $LAG == none || $LAG == mpesw ]] || create_bond "${LAG/roce/balance-xor}"
	build
	expect_speed "$(main_port)" "$SPEED"
}

recover_at_once()
{
	devlink health set "pci/$1" reporter fw_fatal grace_period 0
}

# The port whose speed is the LAG's
main_port()
{
	if [[ $LAG == roce ]]; then
		port_of "$PF0"
	else
		vf_port "$PF0" 0
	fi
}

is_healthy()
{
	SEEN=$(devlink health show "pci/$1" reporter fw_fatal)
	[[ $SEEN == *"state healthy"* ]]
}

# expect_fatal_event FUNCTION ACTION...: for a user of its RDMA device.
expect_fatal_event()
{
	local errors

	errors=$(mktemp)
	defer rm "$errors"
	watch_speed "$(port_of "$1")" "$(speed_of "$1")" 2>"$errors"
	"${@:2}"
	wait_for "the watcher to hear of a fatal error" grep -q "the device is gone" "$errors"
}

# expect_restart "FUNCTION..." ACTION...: a user is told, and their drivers start anew.
expect_restart()
{
	local -A starts
	local function

	for function in $1; do
		starts[$function]=$(nicctl "$function" commands.INIT_HCA)
	done
	expect_fatal_event "${1%% *}" "${@:2}"
	for function in $1; do
		wait_for "$function to restart" has_sent "$function" INIT_HCA "${starts[$function]}"
		wait_for "$function to be healthy" is_healthy "$function"
		wait_for "a netdev on $function" netdev_of "$function" >/dev/null
	done
}

speed_of()
{
	local SEEN

	query_speed "$(port_of "$1")"
	echo "$SEEN"
}

expect_speeds_as_before()
{
	local port

	port=$(main_port)
	if [[ $LAG == none ]]; then
		expect_speed "$(port_of "$PF0")" "$SPEED"
		watch_speed "$port" "$SPEED"
		nic_set "$PF0" speed=25000
		expect_event 25000
		return
	fi
	[[ $LAG == roce ]] || expect_speed "$(representor_port "$PF0" 0)" "$SPEED"
	if [[ $LAG == active-backup ]]; then
		watch_speed "$port" "$SPEED"
		nic_set "$PF0" speed=25000
		nic_set "$PF1" speed=25000
		expect_event 25000
	else
		expect_lag_follows_cable "$port" "$PF1"
	fi
}

# As an operator would: a LAG needs its VFs unbound.
rebuild()
{
	[[ $LAG == none || $LAG == roce ]] || set_vf_count "$PF0" 0
	build
	expect_speeds_as_before
}

reset_function()
{
	echo 1 >"$PCI/$1/reset"
}

# What restarts with the first PF
first_pf_and_vf()
{
	echo "$PF0"
	[[ ! -e $PCI/$PF0/virtfn0 ]] || vf_of "$PF0" 0
}

let_vf_recover()
{
	[[ ! -e $PCI/$PF0/virtfn0 ]] || recover_at_once "$(vf_of "$PF0" 0)"
}

speeds_are_back_after_a_reset_of_the_vf()
{
	let_vf_recover
	expect_restart "$(vf_of "$PF0" 0)" reset_function "$(vf_of "$PF0" 0)"
	bring_up "$(vf_of "$PF0" 0)"
	expect_speeds_as_before
}

speeds_are_back_after_a_reset_of_the_first_pf()
{
	let_vf_recover
	expect_restart "$(first_pf_and_vf | xargs)" reset_function "$PF0"
	rebuild
}

reset_second_pf()
{
	local starts owner=$PF0

	# Without a shared FDB, each PF keeps its RDMA device.
	[[ ! -e $PCI/$PF1/infiniband ]] || owner=$PF1
	starts=$(nicctl "$PF1" commands.INIT_HCA)
	expect_fatal_event "$owner" reset_function "$PF1"
	wait_for "$PF1 to restart" has_sent "$PF1" INIT_HCA "$starts"
	wait_for "$PF1 to be healthy" is_healthy "$PF1"
}

speeds_are_back_after_a_reset_of_the_second_pf()
{
	reset_second_pf
	rebuild
}

# The driver leaves the LAG, but firmware cannot while the VF is bound. So it comes last.
a_vf_keeps_its_speed_once_the_other_pf_is_reset()
{
	reset_second_pf
	allow_opinion "1 differs * the vport's speed is not current"
	expect_speed "$(main_port)" "$SPEED"
}

speeds_are_back_after_a_fatal_error()
{
	let_vf_recover
	expect_restart "$(first_pf_and_vf | xargs) $PF1" nicctl "$PF0" health=fatal
	rebuild
}

activate_firmware()
{
	devlink dev reload "pci/$PF0" action fw_activate
}

# Older kernels refuse it under a LAG, so an operator ends that first.
activate_firmware_by_devlink()
{
	local answer

	answer=$(activate_firmware 2>&1) && return
	expect_match "devlink's answer" "$answer" "unsupported in Lag mode"
	if [[ $LAG == mpesw ]]; then
		set_mpesw false
	else
		ip link set dev "$(netdev_of "$PF1")" nomaster
	fi
	expect_lag disabled
	activate_firmware
}

activate_firmware_remotely()
{
	nicctl "$PF0" activate=1
}

# The driver agrees to the reset only while the card has no VFs.
speeds_are_back_after_firmware_is_activated()
{
	set_vf_count "$PF0" 0
	expect_restart "${PFS[*]}" "activate_firmware_$1"
	rebuild
}

an_activation_that_a_vf_prevents_changes_nothing()
{
	expect_match "devlink's answer" "$(activate_firmware 2>&1 || true)" "disabled reset"
	expect_speeds_as_before
}

devlink_shows_the_firmware_that_runs()
{
	local version

	require_command devlink
	version=$(<"$IB/$(dirname "$(port_of "$PF0")")/fw_ver")
	expect_match "devlink's versions" "$(devlink dev info "pci/$PF0")" \
		"running:[[:space:]]+fw.version $version"
}

fixture ethernet_card
check devlink_shows_the_firmware_that_runs

for lag in none roce balance-xor mpesw; do
	fixture card_with "$lag"
	if [[ $lag != none ]]; then
		check speeds_are_back_after_a_reset_of_the_second_pf
		check speeds_are_back_after_firmware_is_activated remotely
	fi
	[[ $lag == roce ]] || check speeds_are_back_after_a_reset_of_the_vf
	check speeds_are_back_after_a_reset_of_the_first_pf
	check speeds_are_back_after_a_fatal_error
	check speeds_are_back_after_firmware_is_activated by_devlink
	[[ $lag != none ]] || check an_activation_that_a_vf_prevents_changes_nothing
	[[ $lag == none || $lag == roce ]] ||
		check a_vf_keeps_its_speed_once_the_other_pf_is_reset
done
for lag in active-backup 802.3ad; do
	fixture card_with "$lag"
	check speeds_are_back_after_a_reset_of_the_first_pf
	check speeds_are_back_after_a_fatal_error
	check speeds_are_back_after_firmware_is_activated by_devlink
done
run_checks
