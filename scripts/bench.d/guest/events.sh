# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2153 # the kselftests' library sets PF0 and PF1
# What a program hears of real changes, if it queries on each event and at no other time.

# An event that takes longer counts as missing.
PATIENCE_SECONDS=5

# observe KIND PORT SPEED CHANGE...: a change is "PF KEY=VALUE NEW_SPEED".
observe() {
	local round change pf setting speed before start events missing=0 stale=0

	watch_speed "$2" "$3"
	for ((round = 0; round < ROUNDS; round++)); do
		for change in "${@:4}"; do
			read -r pf setting speed <<<"$change"
			before=$(count_reports)
			nicctl "$pf" "$setting"
			start=$SECONDS
			until (($(count_reports) > before)) && last_report_is "$speed"; do
				((SECONDS - start < PATIENCE_SECONDS)) || break
				pause 0.5
			done
			# More events may follow the first.
			pause 1
			events=$(($(count_reports) - before))
			sample "$1.events" "$events"
			if ((events == 0)); then
				missing=$((missing + 1))
			elif ! last_report_is "$speed"; then
				stale=$((stale + 1))
			fi
		done
	done
	kill -0 $! || fail "the watcher has ended"
	sample "$1.missing" "$missing"
	sample "$1.stale" "$stale"
}

# observe_cables_of_lag KIND PORT
observe_cables_of_lag() {
	observe "$1" "$2" 200000 "$PF0 cable=out 100000" "$PF0 cable=in 200000" \
		"$PF1 cable=out 100000" "$PF1 cable=in 200000"
}

# time_first_events KIND PORT PF: in milliseconds, from the start of nicctl to a line of the watcher.
time_first_events() {
	local lines round cable start

	exec {lines}< <(exec ibspeed --watch "${2%/*}")
	defer stop_process $!
	for ((round = 0; round < 2 * ROUNDS; round++)); do
		for cable in out in; do
			while read -rt 1.5 -u "$lines"; do :; done
			start=${EPOCHREALTIME/./}
			nicctl "$3" "cable=$cable"
			read -rt "$PATIENCE_SECONDS" -u "$lines" || true
			sample "$1.delay" $(((${EPOCHREALTIME/./} - start) / 1000))
		done
	done
}

lone_pf() {
	ethernet_card
	observe pf "$(port_of "$PF0")" 100000 "$PF0 cable=out 0" "$PF0 cable=in 100000" \
		"$PF0 speed=25000 25000" "$PF0 speed=100000 100000"
	time_first_events pf "$(port_of "$PF0")" "$PF0"
}

roce_lag() {
	ethernet_card
	add_bond balance-xor
	observe_cables_of_lag bond "$(port_of "$PF0")"
	observe renegotiation "$(port_of "$PF0")" 200000 \
		"$PF1 speed=25000 125000" "$PF1 speed=100000 200000"
}

vf_above_a_lag() {
	vf_lag balance-xor
	observe_cables_of_lag vf "$(vf_port "$PF0" 0)"
}

many_representors() {
	local vf

	switchdev_card
	add_unbound_vfs "$PF0" 16
	for ((vf = 0; vf < 16; vf++)); do
		ip link set dev "$(representor_of "$PF0" "vfnum $vf")" up
	done
	observe representors "$(port_of_netdev "$(netdev_of "$PF0")")" 100000 \
		"$PF0 cable=out 0" "$PF0 cable=in 100000"
}
