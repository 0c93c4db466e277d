# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # cards.sh sets the variables
# The part of "measure" that sends from the bond to a peer on the same wire.

# Far more than the bond's own frames.
MANY_PACKETS=500

# pingpong OPTION...: as a background job. On one CPU, a turn takes much longer than its start.
pingpong() {
	local command=(timeout "$WAIT_SECONDS" taskset 1 ibv_rc_pingpong "$@")

	"${IN_PEER[@]}" "${command[@]}" -d "$PEER" -g "$PEER_GID" >/dev/null &
	wait_for 'the peer to listen' "${IN_PEER[@]}" grep -q ' 0A ' /proc/net/tcp{,6}
	"${command[@]}" -d "$DEVICE" -g "$GID" "$ADDRESS2" >/tmp/pingpong &
}

measure_timestamps() {
	pingpong -t -n 500
	wait $!
	awk -v khz="$(/demo/core-clock "$DEVICE")" '
		/usec.iter/ { micros = $(NF - 1) }
		/^Average/ { printf "timestamp %.1f\n", $NF * 1000 / khz / micros }' /tmp/pingpong
}

# Only the first cable is in at the start. The transfer ends with the bond.
measure_transfer() {
	local goal

	goal=$(($(sent_by "${MEMBERS[0]}") + MANY_PACKETS))
	pingpong -e -n 1000000000
	wait_for 'the transfer' has_sent "${MEMBERS[0]}" "$goal"
	nicctl "${MEMBERS[0]}" cable=out
	goal=$(($(sent_by "${MEMBERS[1]}") + MANY_PACKETS))
	nicctl "${MEMBERS[1]}" cable=in
	if within "$WAIT_SECONDS" has_sent "${MEMBERS[1]}" "$goal"; then
		echo 'transfer goes on'
	else
		echo 'transfer stops'
	fi
}

measure_traffic() {
	set_up_cards
	measure_timestamps
	measure_transfer
}
