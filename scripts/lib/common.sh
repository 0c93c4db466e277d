# SPDX-License-Identifier: GPL-2.0-only
# What every script needs: the checkout, the cache, errors, locks and logged steps.
# A command sources this first, so the other libraries need not.

set -euo pipefail
shopt -s inherit_errexit

TOP=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd -P)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/connectx-series
[[ $CACHE == /* ]] || CACHE=$PWD/$CACHE
# For what a user has made, which must outlive the cache.
DATA_HOME=${XDG_DATA_HOME:-$HOME/.local/share}/connectx-series
[[ $DATA_HOME == /* ]] || DATA_HOME=$PWD/$DATA_HOME
export TOP CACHE

# Progress goes to stderr: stdout belongs to results.
say() {
	printf '%s\n' "$*" >&2
}

die() {
	say "error: $*"
	exit 1
}

# need TOOL...
need() {
	local tool missing=()

	for tool; do
		command -v "$tool" >/dev/null || missing+=("$tool")
	done
	((${#missing[@]} == 0)) || die "missing tools: ${missing[*]}"
}

# lock NAME: held until this shell, or subshell, and its children exit.
lock() {
	local fd

	mkdir -p "$CACHE/locks"
	exec {fd}>"$CACHE/locks/$1"
	flock -n "$fd" && return
	say "waiting for another run to finish with $1"
	flock "$fd"
}

# expand_tilde VARIABLE: shells leave the tilde of "make KDIR=~/linux" alone, unless they are bash.
expand_tilde() {
	[[ ${!1} != \~/* ]] || printf -v "$1" %s "$HOME/${!1#\~/}"
}

# is_switched_on VARIABLE
is_switched_on() {
	[[ ${!1:-0} == [01] ]] || die "$1 must be 1 or 0, not '${!1}'"
	[[ ${!1:-0} == 1 ]]
}

# text_lines FILE [SED_SCRIPT]: without the BOM and CRs that editors add.
text_lines() {
	LC_ALL=C sed -e '1s/^\xef\xbb\xbf//; s/\r*$//' -e "${2:-}" -- "$1"
}

# A short cache key for standard input.
digest() {
	sha256sum | cut -c1-16
}

# show_progress TITLE LOG: reports on a step until standard input closes.
show_progress() {
	local title=$1 log=$2 start=$SECONDS interval=60 line width=80

	if [[ -t 2 ]]; then
		interval=1
		width=$(tput cols || echo 80)
	fi
	while read -rt "$interval" || (($? > 128)); do
		line="  $((SECONDS - start)) s: $(tail -n 1 "$log" | tr -cd '[:print:]')"
		if [[ -t 2 ]]; then
			printf '%s\e[K\r' "${line:0:width-1}" >&2
		else
			say "$title:${line:1:width}"
		fi
	done
	[[ ! -t 2 ]] || printf '\e[K' >&2
}

# disk_is_full LOG: a full disk may have swallowed its own error message.
disk_is_full() {
	grep -qsE 'No space left on device|Disk quota exceeded|enough free space' "$1" ||
		(($(df -k --output=avail "$CACHE" | tail -n 1) < 1024))
}

# step LOGNAME TITLE COMMAND...: runs a long command with its output in a log, and dies if it fails.
# COMMAND may be a function. Never call this inside a condition or before || or &&:
# bash turns errexit off there, and the function would carry on past a failure.
step() {
	local log=$CACHE/logs/$1.log title=$2 progress progress_pid status

	shift 2
	mkdir -p "$CACHE/logs"
	say "$title"
	exec {progress}> >(show_progress "$title" "$log")
	progress_pid=$!
	set +e
	(
		set -e
		export LC_ALL=C
		"$@"
	) </dev/null >"$log" 2>&1 {progress}>&-
	status=$?
	set -e
	exec {progress}>&-
	wait "$progress_pid" || true
	((status != 0)) || return 0

	# A parallel build goes on for a while, so its first error may be far from the end.
	grep -m 5 -A 3 -E '(error|^E|^Err):' "$log" >&2 || tail -n 15 "$log" >&2 || true
	if disk_is_full "$log"; then
		die "$title: the disk is full. Free some space for $CACHE, or set XDG_CACHE_HOME," \
			"and run the command again. Log: $log"
	fi
	die "$title failed. Running the command again carries on from here. Log: $log"
}

# prune COUNT PATH...: removes all but the COUNT most recently touched.
prune() {
	{ stat --printf '%.Y %n\0' -- "${@:2}" 2>/dev/null || true; } |
		sort -zrn | tail -zn "+$(($1 + 1))" | cut -zd ' ' -f 2- | xargs -0r rm -rf --
}
