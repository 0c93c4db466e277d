#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# ibspeed --check on a software device, which has no PCI function. Needs no card.

source "$(dirname "$0")/lib.sh"

# shellcheck disable=SC2034 # for harness.sh
BEFORE_FIXTURE=require_root
TAP=rdmatest_tap

# port_on_a_tap rxe|siw
port_on_a_tap()
{
	# shellcheck disable=SC2034 # in_background sets it
	local log

	require_command tap_holder
	modprobe -qa tun "${1/rxe/rdma_rxe}" || skip "needs the tun and $1 modules"
	in_background log tap_holder "$TAP"
	wait_for "$TAP" test -e "$NET/$TAP"
	ethtool -s "$TAP" speed 25050
	rdma link add "rdmatest_$1" type "$1" netdev "$TAP"
	defer rdma link delete "rdmatest_$1"
	PORT=rdmatest_$1/1
}

a_check_follows_the_netdev_or_skips_a_driver_without_the_verb()
{
	if speed_is "$PORT" "error EOPNOTSUPP"; then
		expect_match "the check" "$(ibspeed --check "${PORT%/*}" || echo "status $?")" \
			" skipped verb=EOPNOTSUPP: its driver lacks the verb.status 2"
		return
	fi
	expect_speed "$PORT" 0
	ip link set dev "$TAP" up
	expect_speed "$PORT" 25000
}

for driver in rxe siw; do
	fixture port_on_a_tap "$driver"
	check a_check_follows_the_netdev_or_skips_a_driver_without_the_verb
done
run_checks
