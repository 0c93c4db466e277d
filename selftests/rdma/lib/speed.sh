# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Port speeds and their events. A speed is in Mb/s, or "error ERRNO_NAME".

IBSPEED=(ibspeed)

# Leaves the answer in SEEN.
query_speed()
{
	SEEN=$(exec "${IBSPEED[@]}" "${1%/*}" "${1#*/}" 2>&1) || true
	SEEN=${SEEN#"${1/\// } "}
	[[ $SEEN != "error EPROTONOSUPPORT" ]] || fail "this kernel has no query_port_speed verb"
}

speed_is()
{
	query_speed "$1"
	[[ $SEEN == "$2" ]]
}

# expect_speed PORT SPEED: once things have settled.
expect_speed()
{
	wait_for "$1 to read $2" speed_is "$@"
}

expect_speed_now()
{
	speed_is "$@" || fail "$1 reads $SEEN, expected $2"
}

# expect_steady_speed PORT SPEED. Nothing tells when the driver has finished
# ignoring something, so keep asking while its work items get their turn.
expect_steady_speed()
{
	local round

	for ((round = 0; round < 8; round++)); do
		expect_speed_now "$@"
		pause
	done
}

# The watcher queries on each event and at no other time.
last_report_is()
{
	local device port speed

	while read -r device port speed; do
		[[ $device/$port != "$WATCHED_PORT" ]] || SEEN=$speed
	done <"$WATCH_LOG"
	[[ $SEEN == "$1" ]]
}

# watch_speed PORT SPEED: listens for events, starting from that speed.
watch_speed()
{
	expect_speed "$@"
	WATCHED_PORT=$1
	WATCH_LOG=
	in_background WATCH_LOG "${IBSPEED[@]}" --watch "${1%/*}"
	wait_for "the watcher to start at $2" last_report_is "$2"
}

# expect_event SPEED: an event came, and the query made on the last one read SPEED.
expect_event()
{
	wait_for "an event after which $WATCHED_PORT reads $1" last_report_is "$1"
	expect_speed "$WATCHED_PORT" "$1"
}
