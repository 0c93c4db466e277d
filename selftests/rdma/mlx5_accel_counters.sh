#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The RoCE accelerator counters.

source "$(dirname "$0")/lib.sh"

COUNTERS=(
	roce_adp_retrans
	roce_adp_retrans_to
	roce_slow_restart
	roce_slow_restart_cnps
	roce_slow_restart_trans
)

roce_pf()
{
	require_link_layer Ethernet
	PORT=$(port_of "$PF0")
}

# set_counters FUNCTION FIRST: consecutive values.
set_counters()
{
	local i

	for i in "${!COUNTERS[@]}"; do
		nic_set "$1" "q.${COUNTERS[i]}=$(($2 + i))"
	done
}

# expect_counters PORT FIRST [PREFIX]. sysfs caches values for a moment.
expect_counters()
{
	local dir i

	dir=$(port_dir "$1")/hw_counters
	for i in "${!COUNTERS[@]}"; do
		expect_file "$dir/${3:-}${COUNTERS[i]}" $(($2 + i))
	done
}

sysfs_has_all_five_counters()
{
	local dir counter

	dir=$(port_dir "$PORT")/hw_counters
	for counter in "${COUNTERS[@]}"; do
		[[ -e $dir/$counter ]] || fail "$counter is not listed"
		expect_match "$counter" "$(<"$dir/$counter")" '^[0-9]+$'
	done
}

each_counter_has_its_own_value()
{
	set_counters "$PF0" 11
	expect_counters "$PORT" 11
}

counters_reach_32_bits()
{
	local first=$((0xffffffff - ${#COUNTERS[@]} + 1))

	set_counters "$PF0" "$first"
	expect_counters "$PORT" "$first"
}

rdma_statistic_shows_the_same_values()
{
	local statistics i

	require_command rdma
	set_counters "$PF0" 21
	statistics=$(rdma statistic show link "$PORT")
	for i in "${!COUNTERS[@]}"; do
		expect_match "rdma statistic" "$statistics " " ${COUNTERS[i]} $((21 + i)) "
	done
}

pf_without_the_capability()
{
	with_firmware cap.roce_accl=0
	roce_pf
}

they_count_without_the_capability()
{
	sysfs_has_all_five_counters
	each_counter_has_its_own_value
}

# Firmware withholds the capability from a VF.
a_vf_has_all_five_counters()
{
	add_vfs "$PF0" 1
	PORT=$(port_of "$(vf_of "$PF0" 0)")
	sysfs_has_all_five_counters
}

bonded_vfs()
{
	require_nicctl
	vf_lag balance-xor
}

a_representor_shows_the_counters_of_its_own_vf()
{
	require_vport_counters "$(representor_port "$PF0" 0)"
	set_counters "$(vf_of "$PF0" 0)" 100
	set_counters "$(vf_of "$PF1" 0)" 200
	expect_counters "$(representor_port "$PF0" 0)" 100 vport_
	expect_counters "$(representor_port "$PF1" 0)" 200 vport_
}

# Such a device is no representor, so it outlives a mode change.
dual_port_device_that_left_switchdev()
{
	local auxiliary

	require_pfs 2
	with_firmware multiport=1
	switchdev_card
	auxiliary=$(basename "$PCI/$PF0"/mlx5_core.rdma.*)
	echo "$auxiliary" >/sys/bus/auxiliary/drivers/mlx5_ib.rdma/unbind
	echo "$auxiliary" >/sys/bus/auxiliary/drivers/mlx5_ib.rdma/bind
	set_eswitch_mode legacy
	PORT=$(port_of "$PF0")
}

# The first PF holds the counter sets of both ports.
both_ports_have_counters_after_a_mode_change()
{
	set_counters "$PF0" 100
	expect_counters "$PORT" 100
	expect_counters "${PORT%/*}/2" 100
}

fixture roce_pf
check sysfs_has_all_five_counters
check each_counter_has_its_own_value
check counters_reach_32_bits
check rdma_statistic_shows_the_same_values
check a_vf_has_all_five_counters

fixture pf_without_the_capability
check they_count_without_the_capability

fixture bonded_vfs
check a_representor_shows_the_counters_of_its_own_vf

fixture dual_port_device_that_left_switchdev
check both_ports_have_counters_after_a_mode_change
run_checks
