#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The port counters of each plane, as an SMI device shows them.

source "$(dirname "$0")/lib.sh"

# File in sysfs = field in firmware
PORT_COUNTERS=(
	symbol_error=symbol_error_counter
	link_error_recovery=link_error_recovery_counter
	link_downed=link_downed_counter
	port_rcv_errors=port_rcv_errors
	port_rcv_remote_physical_errors=port_rcv_remote_physical_errors
	port_rcv_switch_relay_errors=port_rcv_switch_relay_errors
	port_xmit_discards=port_xmit_discards
	port_xmit_constraint_errors=port_xmit_constraint_errors
	port_rcv_constraint_errors=port_rcv_constraint_errors
	VL15_dropped=vl_15_dropped
	port_xmit_wait=port_xmit_wait
)
EXTENDED_COUNTERS=(
	port_xmit_packets=port_xmit_pkts
	port_rcv_packets=port_rcv_pkts
	unicast_xmit_packets=port_unicast_xmit_pkts
	unicast_rcv_packets=port_unicast_rcv_pkts
	multicast_xmit_packets=port_multicast_xmit_pkts
	multicast_rcv_packets=port_multicast_rcv_pkts
)

# expect_counter PORT FILE VALUE
expect_counter()
{
	local value

	read -r value <"$IB/${1%/*}/ports/${1#*/}/counters/$2"
	expect_equal "$2 of $1" "$value" "$3"
}

# set_counters BASE FILE=FIELD...: each counter of each plane gets a value of its own.
set_counters()
{
	local value=$1 plane counter settings old

	shift
	require_nicctl
	for ((plane = 1; plane <= PLANES; plane++)); do
		settings=() old=()
		for counter; do
			settings+=("pma.${counter#*=}=$((++value))")
			old+=("pma.${counter#*=}=0")
		done
		defer nicctl "$PF0/$plane" "${old[@]}"
		nicctl "$PF0/$plane" "${settings[@]}"
	done
}

expect_own_counters()
{
	local value=$1 plane counter

	set_counters "$@"
	for ((plane = 1; plane <= PLANES; plane++)); do
		for counter in "${@:2}"; do
			expect_counter "$SMI/$plane" "${counter%=*}" $((++value))
		done
	done
}

each_plane_shows_its_own_port_counters()
{
	expect_own_counters 0 "${PORT_COUNTERS[@]}"
}

each_plane_shows_its_own_extended_counters()
{
	expect_own_counters $((1 << 40)) "${EXTENDED_COUNTERS[@]}"
}

each_plane_shows_its_own_overrun_nibbles()
{
	nic_set "$PF0/1" pma.link_overrun_errors=$((0x12))
	nic_set "$PF0/2" pma.link_overrun_errors=$((0x34))
	expect_counter "$SMI/2" local_link_integrity_errors 3
	expect_counter "$SMI/2" excessive_buffer_overrun_errors 4
}

the_main_device_shows_the_whole_port()
{
	set_counters 0 symbol_error=symbol_error_counter
	expect_counter "$PARENT" symbol_error $((PLANES * (PLANES + 1) / 2))
}

data_is_counted_in_units_of_four_bytes()
{
	nic_set "$PF0/2" pma.port_xmit_data=4096
	nic_set "$PF0/2" pma.port_rcv_data=8192
	expect_counter "$SMI/1" port_xmit_data 0
	expect_counter "$SMI/2" port_xmit_data 1024
	expect_counter "$SMI/2" port_rcv_data 2048
	expect_counter "$PARENT" port_xmit_data 1024
}

expect_unreadable()
{
	local file

	for file in "$IB/$SMI"/ports/*/counters/*; do
		[[ -e $file ]] || fail "$SMI has no counters"
		! read -r _ 2>/dev/null <"$file" || fail "$file is readable"
	done
}

a_refused_register_fails_only_that_pf()
{
	require_pfs 2
	nic_set "$PF1/1" pma.symbol_error_counter=7
	nic_fail "$PF0" PPCNT:0:2
	expect_unreadable
	expect_counter "$(port_of "$PF1")" symbol_error 7
	nicctl "$PF0" fail=none
	expect_counter "$SMI/1" symbol_error 0
}

a_refused_register_does_not_flood_the_log()
{
	nic_fail "$PF0" PPCNT:0:2
	expect_rate_limited_log repeat 3 expect_unreadable
}

an_smi_device_does_not_borrow_the_speed_of_its_parent()
{
	expect_equal ibspeed "$(ibspeed "$SMI" 1 || true)" "$SMI 1 error EOPNOTSUPP"
}

# issm_ports DEVICE: those on which a subnet manager can announce itself.
issm_ports()
{
	local node

	for node in /sys/class/infiniband_mad/issm*; do
		[[ $(<"$node/ibdev") != "$1" ]] || cat "$node/port"
	done | sort | xargs
}

only_the_planes_take_a_subnet_manager()
{
	[[ -d /sys/class/infiniband_mad ]] || skip "needs ib_umad"
	expect_equal "the ports of $SMI" "$(issm_ports "$SMI")" "$(seq "$PLANES" | xargs)"
	expect_equal "the ports of $PARENT" "$(issm_ports "${PARENT%/*}")" ""
}

# Nobody need answer: the kernel logs an SMP that it refuses to send.
an_smp_leaves_through_the_last_plane()
{
	local before output

	smpquery -V 2>&1 | grep -q 'BUILD VERSION' || skip "needs rdma-core 62 or later"
	before=$(dmesg | wc -l)
	output=$(smpquery -C "$SMI" -P "$PLANES" -t 200 -D -d nodedesc "0,$PLANES" 2>&1) || true
	expect_match smpquery "$output" 'Node Description|timeout after|timed out'
	expect_equal "the log" "$(dmesg | tail -n "+$((before + 1))" | grep SMP || true)" ""
}

the_planes_share_the_rate_of_the_port()
{
	local whole part

	read -r whole _ <"$(port_dir "$PARENT")/rate"
	read -r part _ <"$(port_dir "$SMI/$PLANES")/rate"
	expect_equal "the rate of $PLANES planes" $((part * PLANES)) "$whole"
}

netlink_names_the_type_and_the_parent()
{
	expect_match "rdma dev show" "$(rdma dev show "$SMI")" "type smi parent ${PARENT%/*}"
}

a_wrong_request_is_refused()
{
	local request

	for request in "add ${SMI}2 type SMI parent ${PARENT%/*}" \
		       "add ${SMI}2 type SMI parent $SMI" "del ${PARENT%/*}"; do
		# shellcheck disable=SC2086 # it holds words
		! rdma dev $request 2>/dev/null || fail "rdma dev $request succeeded"
	done
	[[ -e $IB/$SMI && -e $IB/${PARENT%/*} ]] || fail "a device has gone"
}

an_smi_device_goes_with_its_parent()
{
	rdma dev add "$SMI" type SMI parent "${PARENT%/*}"
	rebind_card
	[[ ! -e $IB/$SMI ]] || fail "the SMI device is left"
	ib_card
	! rdma dev add "${PARENT%/*}" type SMI parent "${PARENT%/*}" 2>/dev/null ||
		fail "a name was given twice"
	add_smi_device
}

smi_device_and_container()
{
	require_smi
	use_rdma_mode exclusive
	smi_device
	defer wait_for "the SMI device to return" test -e "$IB/$SMI"
	add_netns
}

# The move is in the background, since a faulty kernel holds it up until the SMI device goes.
a_parent_and_its_smi_device_move_to_a_namespace()
{
	local parent=${PARENT%/*}

	rdma dev set "$parent" netns "$NETNS" &
	wait_for "the parent to move" in_netns test -e "$IB/$parent"
	wait $!
	nic_set "$PF0/2" pma.symbol_error_counter=7
	expect_counter "$SMI/2" symbol_error 7

	rdma dev set "$SMI" netns "$NETNS"
	expect_equal "symbol_error in there" \
		"$(in_netns cat "$IB/$SMI/ports/2/counters/symbol_error")" 7
}

card_with()
{
	require_smi
	with_firmware "$1"
	ib_card
}

the_most_planes_that_fit_are_accepted()
{
	add_smi_device
	[[ -e $IB/$SMI/ports/8 ]] || fail "there is no eighth port"
}

too_many_planes_are_refused()
{
	if add_smi_device; then
		fail "the SMI device was added"
	fi
	expect_counter "$PARENT" symbol_error 0
}

fixture smi_device
check each_plane_shows_its_own_port_counters
check each_plane_shows_its_own_overrun_nibbles
check each_plane_shows_its_own_extended_counters
check the_main_device_shows_the_whole_port
check data_is_counted_in_units_of_four_bytes
check a_refused_register_fails_only_that_pf
check a_refused_register_does_not_flood_the_log
check an_smi_device_does_not_borrow_the_speed_of_its_parent
check only_the_planes_take_a_subnet_manager
check an_smp_leaves_through_the_last_plane
check the_planes_share_the_rate_of_the_port
check netlink_names_the_type_and_the_parent
check a_wrong_request_is_refused

fixture smi_device_and_container
check a_parent_and_its_smi_device_move_to_a_namespace

fixture card_with planes=2
check an_smi_device_goes_with_its_parent

fixture card_with planes=8
check the_most_planes_that_fit_are_accepted

fixture card_with planes=9
check too_many_planes_are_refused
run_checks
