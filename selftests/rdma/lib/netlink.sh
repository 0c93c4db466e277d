# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The speed in RDMA netlink, as iproute2 shows it.

require_rdma_with_speed()
{
	grep -qs SPEED_CHANGE "$(command -v rdma || true)" || skip "needs an rdma that knows the speed"
}

link_shows()
{
	local line

	line=$(rdma link show "$1") || return
	SEEN=none
	[[ ! $line =~ \ speed\ ([0-9]+) ]] || SEEN=${BASH_REMATCH[1]}
	[[ $line == "link $1 "* && $SEEN == "$2" ]]
}

# expect_link_shows PORT MBPS|none
expect_link_shows()
{
	wait_for "rdma link to show $2 for $1" link_shows "$@"
}

expect_event_capability()
{
	expect_match "rdma dev" "$(rdma -d dev show "${1%/*}")" SPEED_CHANGE_EVENT
}

# It has joined the only group that it wants.
monitor_listens()
{
	grep -qE '^\S+ +20 +\S+ +0*[1-9a-f]' /proc/net/netlink
}

# expect_monitor_event PORT MBPS COMMAND...: which changes the speed to that.
expect_monitor_event()
{
	local log

	# So that no event of the set-up is taken for it.
	pause "$SETTLE_SECONDS"
	in_background log rdma monitor
	wait_for "rdma monitor to start" monitor_listens
	"${@:3}"
	wait_for "rdma monitor to show the event" grep -qE "^\[SPEED_CHANGE\].dev [0-9]+ ${1%/*}\$" "$log"
	expect_link_shows "$1" "$2"
}
