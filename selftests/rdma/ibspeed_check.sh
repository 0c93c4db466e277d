#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# What ibspeed tells an operator. lib/second_opinion.sh tests the verdicts of --check.

source "$(dirname "$0")/lib.sh"

NOBODY=65534
ODD_NAME=$'r"\\\x01\xc3\xa9\xff'

answering_card()
{
	require_lag
	require_no_other_card
	ethernet_card
	PORT=$(port_of "$PF0")
	DEVICE=${PORT%/*}
	SPEED=$(port_speed "$PF0")
	NETDEV=$(netdev_of "$PF0")
	expect_speed "$PORT" "$SPEED"
}

# expect_output STATUS TEXT COMMAND...
expect_output()
{
	local output status=0

	output=$("${@:3}" 2>&1) || status=$?
	expect_equal "the output of ${*:3}" "$output" "$2"
	expect_equal "its status" "$status" "$1"
}

rename_device()
{
	rdma dev set "$DEVICE" name "$1"
	defer rdma dev set "$1" name "$DEVICE"
}

a_check_sets_the_verb_beside_its_sources_and_needs_no_root()
{
	require_command nsenter
	expect_output 0 "$DEVICE 1 agrees verb=$SPEED expected=$SPEED ethtool=$NETDEV:$(
		link_speed "$PF0") pcie=$(pcie_speed) sysfs=$(link_speed "$PF0")" \
		nsenter -S "$NOBODY" -G "$NOBODY" ibspeed --check "$DEVICE"
}

a_check_cannot_tell_without_a_device_or_its_node()
{
	local node=("$PCI/$PF0"/infiniband_verbs/*)

	expect_output 2 "ibspeed: no_such_device: no such RDMA device" \
		ibspeed --check no_such_device
	expect_output 2 "ibspeed: $DEVICE: no such port" ibspeed --check "$DEVICE" 9

	require_command nsenter
	node=("/dev/infiniband/${node[0]##*/}")
	defer chmod "$(stat -c %a "${node[0]}")" "${node[0]}"
	chmod 600 "${node[0]}"
	expect_match "the check" "$(nsenter -S "$NOBODY" ibspeed --check || echo "status $?")" \
		"$DEVICE 1 unknown verb=EACCES .*does not open.*status 2"
}

a_check_cannot_tell_while_firmware_fails()
{
	# The driver reads a link again only after an event.
	nic_set "$PF0" "speed=$SPEED"
	pause 1
	nic_fail "$PF0" QUERY_VPORT_STATE:0
	nic_fail "$PF0" PTYS:0
	expect_match "the check" "$(ibspeed --check "$DEVICE" || echo "status $?")" \
		" unknown verb=E[A-Z]+: the driver does not tell the state of the port.status 2"
}

json_has_the_netdev_and_an_error()
{
	expect_output 0 "[
  {\"device\": \"$DEVICE\", \"port\": 1, \"mbps\": $SPEED, \"netdev\": \"$NETDEV\"}
]" ibspeed --json "$DEVICE"
	expect_output 1 "[
  {\"device\": \"$DEVICE\", \"port\": 9, \"error\": \"EINVAL\", \"netdev\": null}
]" ibspeed --json "$DEVICE" 9
}

json_has_the_members_of_a_bond()
{
	local speed

	defer bring_up "${PFS[@]}"
	add_bond active-backup
	set_active_member "$PF0"
	PORT=$(port_of "$PF0")
	speed=$(lag_speed "$PF0")
	expect_speed "$PORT" "$speed"
	expect_output 0 "[
  {\"device\": \"${PORT%/*}\", \"port\": 1, \"mbps\": $speed, \"netdev\": \"$BOND\", \"members\": \
[\"$NETDEV\", \"$(netdev_of "$PF1")\"]}
]" ibspeed --json
}

odd_names_are_escaped()
{
	local json=$'"r\\"\\\\\\u0001\xc3\xa9\xef\xbf\xbd"'

	rename_device "$ODD_NAME"
	[[ $(ibspeed --json "$ODD_NAME") == *"{\"device\": $json, "* ]] || fail "$(ibspeed --json)"
	[[ $(ibspeed --prometheus) == *"{device=${json/\\u0001/$'\x01'},port=\"1\""* ]] ||
		fail "$(ibspeed --prometheus)"
}

a_device_is_listed_and_checked_whatever_its_name()
{
	rename_device "$1"
	expect_match "the list" "$(ibspeed | grep -F -e "$1 1 " || true)" " $SPEED\$"
	expect_match "the check" "$(ibspeed --check | grep -F -e "$1 1 " || true)" " agrees "
	expect_match "the record" "$(ibspeed --fingerprint)" \
		"function 0: [^:]* firmware $(<"$IB/$1/fw_ver")"
	expect_output 0 "" ibspeed --idle "$PF0"
}

# has_line FILE LINE
has_line()
{
	SEEN=$(<"$1")
	[[ $'\n'$SEEN$'\n' == *$'\n'"$2"$'\n'* ]]
}

expect_line()
{
	wait_for "the line '$2'" has_line "$@"
}

a_watcher_goes_on_under_a_new_name()
{
	local one all

	in_background one ibspeed --watch "$DEVICE"
	in_background all ibspeed --watch
	expect_line "$one" "$DEVICE 1 $SPEED"
	expect_line "$all" "$DEVICE 1 $SPEED"
	rename_device rdmatest_new
	# Not a pulled cable: stock mlx5 may raise that event before the speed has changed.
	nic_set "$PF0" speed=25000
	expect_line "$one" "rdmatest_new 1 25000"
	expect_line "$all" "rdmatest_new 1 25000"
}

a_watcher_of_all_follows_a_lag_as_it_forms_and_ends()
{
	local log second bond

	second=$(port_of "$PF1")
	in_background log ibspeed --watch
	expect_line "$log" "${second/\// } $(port_speed "$PF1")"
	defer bring_up "${PFS[@]}"
	add_bond active-backup
	bond=$(port_of "$PF0")
	expect_line "$log" "${second/\// } error ENODEV"
	expect_line "$log" "${bond/\// } $SPEED"
	delete_bond
	expect_line "$log" "${bond/\// } error ENODEV"
	: >"$log"
	bring_up "$PF0"
	wait_for "the PF's event" grep -aq "$DEVICE 1 $SPEED" "$log"
}

a_watcher_that_was_held_up_ends_on_the_speed_of_a_new_device()
{
	local log watcher

	in_background log ibspeed --watch
	watcher=$!
	expect_line "$log" "$DEVICE 1 $SPEED"
	defer kill -CONT "$watcher"
	kill -STOP "$watcher"
	unbind_driver "$PF0"
	bind_driver "$PF0"
	bring_up "$PF0"
	expect_speed "$PORT" "$SPEED"
	pause 1.3
	kill -CONT "$watcher"
	expect_line "$log" "$DEVICE 1 error ENODEV"
	repeat 20 pause
	expect_equal "its last line" "$(grep "^$DEVICE " "$log" | tail -n 1)" "$DEVICE 1 $SPEED"
}

keep_asking()
{
	while :; do
		ibspeed 2>&1 || true
	done
}

a_device_that_comes_or_goes_is_no_device()
{
	local log

	defer bring_up "${PFS[@]}"
	in_background log keep_asking
	repeat 3 rebind_card
	expect_equal "the other errors" "$(grep -v ENODEV "$log" | grep error | sort -u || true)" ""
}

# Of the commands that are no queries, all but those that make and free a context.
count_writes()
{
	local pf key count sum=0

	for pf in "${PFS[@]}"; do
		((sum += $(nicctl "$pf" writes))) || true
		for key in {,DE}ALLOC_{TRANSPORT_DOMAIN,UAR}; do
			count=$(nicctl "$pf" "commands.$key")
			((sum -= count)) || true
		done
	done
	echo "$sum"
}

the_reading_forms_write_nothing()
{
	local before log

	require_nicctl
	defer bring_up "${PFS[@]}"
	[[ $1 == pf ]] || vf_lag "$1"
	wait_for "the driver to settle" vport_writes_stand_still >/dev/null
	before=$(count_writes)
	in_background log ibspeed --watch
	wait_for "the watcher" test -s "$log"
	ibspeed >/dev/null
	ibspeed --json >/dev/null
	ibspeed --prometheus >/dev/null
	ibspeed --fingerprint >/dev/null
	expect_match "the check" "$(ibspeed --check || true)" ' agrees '
	expect_match "the use" "$(ibspeed --idle "$PF0" || true)" ' in use'
	expect_equal "the count of writes" "$(count_writes)" "$before"

	set_link "$PF0" down
	(($(count_writes) > before)) || fail "closing a netdev was not counted"
}

fixture answering_card
check a_check_sets_the_verb_beside_its_sources_and_needs_no_root
check a_check_cannot_tell_without_a_device_or_its_node
check a_check_cannot_tell_while_firmware_fails
check json_has_the_netdev_and_an_error
check odd_names_are_escaped
check a_device_is_listed_and_checked_whatever_its_name .ib
check a_device_is_listed_and_checked_whatever_its_name '..[a]{b,c}'
check a_watcher_goes_on_under_a_new_name
check json_has_the_members_of_a_bond
check a_watcher_of_all_follows_a_lag_as_it_forms_and_ends
check a_watcher_that_was_held_up_ends_on_the_speed_of_a_new_device
check a_device_that_comes_or_goes_is_no_device
check the_reading_forms_write_nothing pf
check the_reading_forms_write_nothing balance-xor
run_checks
