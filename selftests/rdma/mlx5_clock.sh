#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The core clock's frequency is the one that firmware gives.

source "$(dirname "$0")/lib.sh"

card_with()
{
	with_firmware "$1"
	KHZ=${1#*=}
	PORT=$(port_of "$PF0")
}

the_device_works_and_reports_that_clock()
{
	bring_up "$PF0"
	expect_match "the port's state" "$(<"$(port_dir "$PORT")/state")" ACTIVE
	RDMA_CLOCK_KHZ=$KHZ core_clock -t frequency_is_the_expected_one >/dev/null ||
		fail "hca_core_clock is not $KHZ"
}

for khz in 1000000 0; do
	fixture card_with "khz=$khz"
	check the_device_works_and_reports_that_clock
done
run_checks
