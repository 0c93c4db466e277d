# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Assertions, and waiting for conditions.

# Long enough for a real link to train.
DEADLINE_SECONDS=${RDMA_DEADLINE:-30}
POLL_SECONDS=0.05
HUNG_TASK_SECONDS=/proc/sys/kernel/hung_task_timeout_secs

require_root()
{
	((EUID == 0)) || skip "needs root"
}

require_command()
{
	command -v "$1" >/dev/null || skip "needs $1"
}

# expect_equal WHAT ACTUAL EXPECTED
expect_equal()
{
	[[ $2 == "$3" ]] || fail "$1 is '$2', expected '$3'"
}

# expect_match WHAT TEXT REGEX
expect_match()
{
	[[ $2 =~ $3 ]] || fail "$1 does not match '$3': $2"
}

# The pause between two polls. Nobody writes to the pipe, and it saves a process.
exec {SILENT_PIPE}<> <(:)
pause()
{
	read -rt "${1:-$POLL_SECONDS}" -u "$SILENT_PIPE" || true
}

# wait_for WHAT COMMAND...: COMMAND may leave what it saw in SEEN.
wait_for()
{
	local what=$1 start=$SECONDS SEEN=

	shift
	until "$@"; do
		((SECONDS - start < DEADLINE_SECONDS)) ||
			fail "timed out waiting for $what${SEEN:+, saw $SEEN}"
		if ((SECONDS - start < 2)); then
			pause
		else
			pause 1
		fi
	done
}

# has_more_lines FILE COUNT
has_more_lines()
{
	(($(wc -l <"$1") > $2))
}

file_reads()
{
	{ read -r SEEN <"$1"; } 2>/dev/null && [[ $SEEN == "$2" ]]
}

# expect_file PATH CONTENT
expect_file()
{
	wait_for "$1 to read $2" file_reads "$@"
}

# repeat COUNT COMMAND...
repeat()
{
	local round

	for ((round = 0; round < $1; round++)); do
		"${@:2}"
	done
}

# expect_log_lines MAX COMMAND...: COMMAND makes the kernel log at most MAX lines.
# Other work may log meanwhile, but not on every attempt. MAX is arithmetic, and
# may use the seconds that COMMAND took.
expect_log_lines()
{
	local attempt mark lines seconds

	for attempt in 1 2 3; do
		mark="rdma selftest: mark $BASHPID.$RANDOM.$attempt"
		echo "$mark" >/dev/kmsg
		seconds=$SECONDS
		"${@:2}"
		seconds=$((SECONDS - seconds))
		mapfile -t lines < <(dmesg | sed -n "/$mark\$/,\$p")
		((${#lines[@]})) || fail "the mark is gone from the kernel log"
		((${#lines[@]} - 1 > ($1))) || return 0
	done

	printf '%s\n' "${lines[@]:1:10}"
	fail "the kernel logged $((${#lines[@]} - 1)) lines, expected at most $(($1))"
}

# expect_rate_limited_log COMMAND...: ten lines and a summary every five seconds.
expect_rate_limited_log()
{
	expect_log_lines '11 * (seconds / 5 + 1)' "$@"
}

set_hung_task_seconds()
{
	echo "$1" >"$HUNG_TASK_SECONDS"
}

# For a case that hangs the kernel if it fails.
report_hangs_soon()
{
	[[ -e $HUNG_TASK_SECONDS ]] || return 0
	defer set_hung_task_seconds "$(<"$HUNG_TASK_SECONDS")"
	set_hung_task_seconds "$DEADLINE_SECONDS"
}

# in_background OUTPUT_VARIABLE COMMAND...: runs until the case ends.
in_background()
{
	local -n output=$1

	output=$(mktemp)
	defer rm "$output"
	"${@:2}" >"$output" &
	defer stop_process $!
}

has_ended()
{
	! kill -0 "$1" 2>/dev/null
}

stop_process()
{
	kill "$1" 2>/dev/null || true
	wait_for "process $1 to end" has_ended "$1"
}
