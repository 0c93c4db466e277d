# SPDX-License-Identifier: GPL-2.0-only
# Takes samples, and prints them as a table. A series is a file in SAMPLES, with a line a round.

ROW_FORMAT='  %-34s %-19s %-19s %-19s %s\n'

# rounds DEFAULT: their numbers.
rounds() {
	seq "${ROUNDS:-$1}"
}

# sample SERIES VALUE
sample() {
	echo "$2" >>"$SAMPLES/$1"
}

# logged NAME PROGRAM...: dies if it fails.
logged() {
	local TIMEFORMAT='%3R %3U %3S' log=$SAMPLES/$1.log start=$SECONDS status=0

	{ time "${@:2}" </dev/null >"$log" 2>&1 || status=$?; } 2>"$WORK/time"
	((status != 0)) || return 0
	tail -n 15 "$log" >&2
	die "$1 ended with status $status after $((SECONDS - start)) s. Log: $log"
}

# samples_in_log NAME [PREFIX]: takes the lines "@sample SERIES VALUE" of what was logged.
samples_in_log() {
	local series value

	while read -r _ series value; do
		sample "${2:-}$series" "$value"
	done < <(grep '^@sample ' "$SAMPLES/$1.log")
}

# timed NAME PROGRAM...: adds to the series NAME.wall and NAME.cpu.
timed() {
	local wall user system

	logged "$@"
	read -r wall user system < <(tr , . <"$WORK/time")
	sample "$1.wall" "$wall"
	sample "$1.cpu" "$(LC_ALL=C awk "BEGIN { print $user + $system }")"
}

# heading TITLE OURS [PEER]
heading() {
	echo "$1"
	# shellcheck disable=SC2059 # summary.awk shares the format
	printf "$ROW_FORMAT" '' "$2" "${3:-}" "${3:+ratio}" target
}

# row TITLE SERIES PEER_SERIES|- [LIMIT...]: the limit 30 is for the value, 0.5x for the ratio.
row() {
	local peer=''

	[[ $3 == - ]] || peer=$SAMPLES/$3
	TITLE=$1 OURS=$SAMPLES/$2 PEER=$peer LIMITS=${*:4} LC_ALL=C \
		awk -v format="$ROW_FORMAT" -f "$BENCH_DIR/lib/summary.awk"
}

# time_rows TITLE NAME PEER_NAME|- [LIMIT...]: the limits are for the wall time.
time_rows() {
	local wall=- cpu=-

	[[ $3 == - ]] || wall=$3.wall cpu=$3.cpu
	row "$1, s" "$2.wall" "$wall" "${@:4}"
	row "  CPU time, s" "$2.cpu" "$cpu"
}
