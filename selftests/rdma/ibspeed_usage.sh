#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The command line of ibspeed, which the other tests rely on.

source "$(dirname "$0")/lib.sh"

any_card()
{
	PORT=$(port_of "$PF0")
	DEVICE=${PORT%/*}
}

# expect_refusal STATUS MESSAGE ARG...
expect_refusal()
{
	local output status=0

	output=$(ibspeed "${@:3}" 2>&1) || status=$?
	expect_equal "the status of ibspeed ${*:3}" "$status" "$1"
	expect_match "its message" "$output" "$2"
}

it_lists_every_port_of_every_device()
{
	local output ports=("$IB"/*/ports/*)

	require_no_other_card
	output=$(ibspeed || true)
	expect_equal "the number of ports" \
		"$(grep -cE '^[^ ]+ [0-9]+ ([0-9]+|error E[A-Z]+)$' <<<"$output")" "${#ports[@]}"
}

it_prints_an_error_by_name()
{
	expect_refusal 1 "^$DEVICE 0 error (EINVAL|EPROTONOSUPPORT)\$" "$DEVICE" 0
}

it_refuses_an_unknown_device()
{
	expect_refusal 1 "no such RDMA device" no_such_device
	expect_refusal 1 "no such RDMA device" --watch no_such_device
}

it_refuses_bad_usage()
{
	expect_refusal 2 usage --watch "$DEVICE" 1
	expect_refusal 2 usage --json --check
	expect_refusal 2 "usage.*ibspeed-lab" --fingerprint --lab
	expect_refusal 2 "no such PCI function" --idle "$DEVICE"
	expect_refusal 2 usage "$DEVICE" 1 2
	expect_refusal 2 "not a port number" "$DEVICE" -1
	expect_refusal 2 "not a port number" "$DEVICE" 4294967297
}

watching_ends_when_the_device_goes_away()
{
	local log watcher

	in_background log ibspeed --watch "$DEVICE"
	watcher=$!
	wait_for "its first line" test -s "$log"
	defer bind_driver "$PF0"
	unbind_driver "$PF0"
	wait_for "ibspeed to end" has_ended "$watcher"
}

fixture any_card
check it_lists_every_port_of_every_device
check it_prints_an_error_by_name
check it_refuses_an_unknown_device
check it_refuses_bad_usage
check watching_ends_when_the_device_goes_away
run_checks
