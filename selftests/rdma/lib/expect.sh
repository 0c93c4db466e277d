# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Assertions, and waiting for conditions.

# Long enough for a real link to train.
DEADLINE_SECONDS=${RDMA_DEADLINE:-30}
POLL_SECONDS=0.05
# The kernel holds a link event back for up to a second, and mlx5 its work on a bond.
SETTLE_SECONDS=1.3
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

# comes_true WHAT COMMAND...: or sets COMPLAINT. COMMAND may leave what it saw in SEEN.
comes_true()
{
	local what=$1 start=$SECONDS SEEN=

	shift
	until "$@"; do
		COMPLAINT="timed out waiting for $what${SEEN:+, saw $SEEN}"
		((SECONDS - start < DEADLINE_SECONDS)) || return
		if ((SECONDS - start < 2)); then
			pause
		else
			pause 1
		fi
	done
}

# wait_for WHAT COMMAND...
wait_for()
{
	comes_true "$@" || fail "$COMPLAINT"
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

# follow_kernel_log VARIABLE: a file from which kernel_log reads what is logged from now on.
follow_kernel_log()
{
	local fd

	exec {fd}</dev/kmsg
	kernel_log start <&"$fd"
	printf -v "$1" %d "$fd"
}

# log_is_quiet FILE
log_is_quiet()
{
	pause "$SETTLE_SECONDS"
	SEEN=$(kernel_log print <&"$1")
	[[ -z $SEEN ]]
}

# expect_log_lines MAX COMMAND...: COMMAND makes the kernel log at most MAX lines.
# MAX is arithmetic, and may use the seconds that COMMAND took.
expect_log_lines()
{
	local log lines seconds

	follow_kernel_log log
	wait_for "the kernel log to be quiet" log_is_quiet "$log"
	seconds=$SECONDS
	"${@:2}"
	seconds=$((SECONDS - seconds))
	# A guest's random generator and its clocks speak up at any time.
	mapfile -t lines < <(kernel_log print <&"$log" | sed -E '/^(random|clocksource|hrtimer|sched|tsc): /d')
	((${#lines[@]} > ($1))) || return 0

	printf '%s\n' "${lines[@]:0:10}"
	fail "the kernel logged ${#lines[@]} lines, expected at most $(($1))"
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
