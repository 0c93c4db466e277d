# SPDX-License-Identifier: GPL-2.0-only
# Runs a judge's cases, and the pairs of programs in them.

set -u -o pipefail
shopt -s inherit_errexit
. "${0%/*}/cards.sh"

PAIR_SECONDS=60

stop_jobs() {
	jobs -rp | xargs -r kill 2>/dev/null || true
	wait
}

# check FUNCTION [ARGUMENT]...: a failure shows what the programs printed.
check() {
	local status name=$*

	rm -f /tmp/*.log
	set +e
	(
		set -e
		trap stop_jobs EXIT
		"$@"
	) 2>&1
	status=$?
	set -e
	if ((status == 0)); then
		echo "ok ${name//_/ }"
	else
		tail -vn 30 /tmp/*.log 2>/dev/null || true
		echo "not ok ${name//_/ }"
	fi
}

# expect WHAT AWK_CONDITION
expect() {
	echo "$1: $2"
	awk "BEGIN { exit !($2) }" || fail "that is false"
}

# expect_ratio WHAT AWK_EXPRESSION LEAST MOST
expect_ratio() {
	local ratio

	ratio=$(awk "BEGIN { print $2 }")
	expect "$1" "$3 <= $ratio && $ratio <= $4"
}

# found REGEX FILE: its first group.
found() {
	[[ $(<"$2") =~ $1 ]] || fail "$2 lacks $1"
	echo "${BASH_REMATCH[1]}"
}

is_listening() {
	cat "/proc/$1"/net/tcp* 2>/dev/null | grep -q ' 0A '
}

# start_server COMMAND...: on the second card. It listens on TCP.
start_server() {
	"${IN_PEER[@]}" timeout "$PAIR_SECONDS" "$@" >/tmp/server.log 2>&1 &
	SERVER=$!
	wait_for "the server" server_is_ready
}

server_is_ready() {
	[[ ! /proc/$SERVER/ns/net -ef /proc/self/ns/net ]] && is_listening "$SERVER"
}

cm_is_listening() {
	[[ $("${IN_PEER[@]}" rdma resource show cm_id) == *LISTEN* ]]
}

# start_cm_server PROGRAM [OPTION]...: one of Debian's that listens with rdma_cm, on the second card.
start_cm_server() {
	"${IN_PEER[@]}" timeout "$PAIR_SECONDS" /judge/debian "$@" >/tmp/server.log 2>&1 &
	SERVER=$!
	wait_for "the server" cm_is_listening
}

# run_client COMMAND...: and waits for the server.
run_client() {
	timeout "$PAIR_SECONDS" "$@" >/tmp/client.log 2>&1 || return
	wait "$SERVER"
}

# pair GID_OPTION PROGRAM [OPTION]...: one of Debian's, from $DEVICE to the second card.
pair() {
	start_server /judge/debian "${@:2}" -d "$PEER" "$1" "$PEER_GID"
	run_client /judge/debian "${@:2}" -d "$DEVICE" "$1" "$GID" "$ADDRESS2"
}

# 100 turns between two InfiniBand cards, which have no netdev. Its TCP port is 0x4853.
pingpong_over_infiniband() {
	/judge/debian ibv_rc_pingpong -e -n 100 -d "$(device_of "$CARD2")" >/tmp/server.log 2>&1 &
	SERVER=$!
	wait_for "the server" grep -q ':4853 .* 0A ' /proc/net/tcp
	run_client /judge/debian ibv_rc_pingpong -e -n 100 -d "$(device_of "$CARD1")" 127.0.0.1
}

# expect_data_on PF: far more packets than a bond sends by itself.
expect_data_on() {
	wait_for "data on $1" has_sent "$1" $(($(sent_by "$1") + 1000))
}

# pull_each_cable_under COMMAND...: a client that sends until it is stopped.
pull_each_cable_under() {
	local i

	move_cable "${MEMBERS[0]}" out
	"$@" >/tmp/client.log 2>&1 &
	expect_data_on "${MEMBERS[1]}"
	for i in 0 1; do
		move_cable "${MEMBERS[i]}" in
		[[ $(</sys/class/net/bond0/bonding/mode) == active-backup* ]] ||
			wait_for "the LAG to use it" lag_uses $((i + 1))
		move_cable "${MEMBERS[1 - i]}" out
		expect_data_on "${MEMBERS[i]}"
	done
	move_cable "${MEMBERS[0]}" in
}
