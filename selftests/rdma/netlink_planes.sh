#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# An SMI device has no uverbs device, so only netlink asks for the speed of its ports.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/lib/netlink.sh"

planes()
{
	require_rdma_with_speed
	smi_device
}

rdma_link_shows_the_rate_of_a_port_and_of_each_plane()
{
	local dir port rate

	for dir in "$(port_dir "$PARENT")" "$IB/$SMI"/ports/*; do
		read -r rate _ <"$dir/rate"
		port=${dir#"$IB/"}
		expect_link_shows "${port/\/ports/}" $((rate * 1000))
	done
}

an_smi_device_promises_no_event()
{
	local details

	details=$(rdma -d dev show "$SMI")
	[[ $details == *caps:* && $details != *SPEED_CHANGE* ]] || fail "rdma dev shows: $details"
}

fixture planes
check an_smi_device_promises_no_event
check rdma_link_shows_the_rate_of_a_port_and_of_each_plane
run_checks
