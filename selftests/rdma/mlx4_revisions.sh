#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# mlx4's firmware command interface revisions, and firmware that it must refuse.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/mlx4_lib.sh"

IS_SM=0x2

ib_card()
{
	require_nicctl
	require_link_layer InfiniBand
	defer rebind_card
	nic_set "$PF0" "$1"
}

revision()
{
	ib_card "cmd_rev=$1"
	REFUSED=$(nicctl "$PF0" refused)
	rebind_card
	rdma_port_count_is "${#PFS[@]}" || fail "there is no RDMA device with ${#PFS[@]} ports"
}

dir_of()
{
	port_dir "$(rdma_port "${1#*/}")"
}

count_files()
{
	local files=("$1"/*)

	echo "${#files[@]}"
}

each_port_is_an_active_infiniband_port()
{
	local port

	for port in "${PFS[@]}"; do
		expect_file "$(dir_of "$port")/link_layer" InfiniBand
		expect_file "$(dir_of "$port")/state" "4: ACTIVE"
	done
}

each_port_has_the_limits_that_firmware_offers()
{
	local port dir

	for port in "${PFS[@]}"; do
		dir=$(dir_of "$port")
		expect_equal "the GID count" "$(count_files "$dir/gids")" \
			"$(nicctl "$port" max_gids)"
		expect_equal "the P_Key count" "$(count_files "$dir/pkeys")" \
			"$(nicctl "$port" max_pkeys)"
		expect_equal "the MTU" "$(nicctl "$port" ib_mtu)" 4096
		expect_equal "the VL count" "$(nicctl "$port" ib_vls)" 8
	done
}

each_port_keeps_its_default_capabilities()
{
	local port

	for port in "${PFS[@]}"; do
		expect_equal "the capability mask" "$(($(<"$(dir_of "$port")/cap_mask")))" \
			"$(nicctl "$port" default_cap_mask)"
	done
}

# No user interface resets the Q_Key counter, but a stray bit could.
a_subnet_manager_changes_only_its_capability()
{
	local port=${PFS[-1]} issm file before fd

	for issm in "$PCI/$PF0"/infiniband_mad/issm*; do
		[[ -e $issm ]] || skip "needs ib_umad"
		[[ $(<"$issm/port") != "${port#*/}" ]] || break
	done
	file=$(dir_of "$port")/cap_mask
	before=$(<"$file")
	nic_set "$port" qkey_violations=7

	exec {fd}<>"/dev/infiniband/${issm##*/}"
	expect_equal "the capability mask" "$(($(<"$file")))" $((before | IS_SM))
	exec {fd}>&-
	expect_file "$file" "$before"
	expect_equal "the Q_Key violations" "$(nicctl "$port" qkey_violations)" 7
}

set_ib_mtu()
{
	echo "$1" >"$PCI/$PF0/mlx4_port1_mtu"
}

the_chosen_mtu_reaches_firmware()
{
	defer set_ib_mtu "$(<"$PCI/$PF0/mlx4_port1_mtu")"
	set_ib_mtu 1024
	expect_equal "the MTU" "$(nicctl "$PF0/1" ib_mtu)" 1024
}

firmware_has_refused_no_command()
{
	expect_equal "the count of refusals" "$(nicctl "$PF0" refused)" "$REFUSED"
}

unbound_card()
{
	ib_card cmd_rev=3
	unbind_card
}

# expect_probe_refused MESSAGE
expect_probe_refused()
{
	local error

	defer unbind_card
	error=$(LC_ALL=C bind_card 2>&1) && fail "the driver took the card"
	expect_match "the error" "$error" 'No such device$'
	expect_match "the kernel log" "$(dmesg | tail -n 8)" "$1"
}

an_unknown_revision_is_refused_by_name()
{
	nic_set "$PF0" "cmd_rev=$1"
	expect_probe_refused "unsupported command interface revision $1"
}

# cmd_rev=REVISION FIRST_PORT_QUERY. Firmware fails that query, so that a driver
# without the check stops before it has overrun its array, and wrecks nothing.
too_many_ports_are_refused_before_any_is_read()
{
	local count failed

	nic_set "$PF0" "$1"
	failed=$(nicctl "$PF0" failed)
	for count in 3 15; do
		nic_set "$PF0" "ports=$count"
		nic_fail "$PF0" "$2"
		expect_probe_refused "HCA has $count ports"
	done
	expect_equal "the count of failed queries" "$(nicctl "$PF0" failed)" "$failed"
}

for number in 3 2; do
	fixture revision "$number"
	check each_port_is_an_active_infiniband_port
	check each_port_has_the_limits_that_firmware_offers
	check each_port_keeps_its_default_capabilities
	check a_subnet_manager_changes_only_its_capability
	check the_chosen_mtu_reaches_firmware
	check firmware_has_refused_no_command
done

fixture unbound_card
check an_unknown_revision_is_refused_by_name 0
check an_unknown_revision_is_refused_by_name 1
check an_unknown_revision_is_refused_by_name 4
check too_many_ports_are_refused_before_any_is_read cmd_rev=2 QUERY_DEV_CAP:2
check too_many_ports_are_refused_before_any_is_read cmd_rev=3 QUERY_PORT:1
run_checks
