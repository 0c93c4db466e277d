# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Makes every test of a speed a test of "ibspeed --check" too, by replacing the
# assertions of speed.sh. It must expect what the test expects, and so agree
# when the test passes and find the difference when it fails.

OTHER_OPINION=

# allow_opinion PATTERN: of its status and line, in a case where it rightly says something else.
allow_opinion()
{
	OTHER_OPINION="$1*"
}

opinion_fits()
{
	local status=0

	SEEN=$(exec "${IBSPEED[@]}" --check "${1%/*}" "${1#*/}" 2>&1) || status=$?
	# shellcheck disable=SC2254 # it is a pattern
	case "$status ${SEEN#"${1/\// } "} " in
	"0 agrees verb=$2 expected=$2"[\ :]*) ;;
	"1 differs verb=EPROTONOSUPPORT "*": this kernel lacks the verb ") ;;
	"1 differs verb=EOPNOTSUPP "*": the loaded mlx"[45]"_ib is not the patched one ") ;;
	"1 differs verb="*" expected=$2"[\ :]*) ;;
	$OTHER_OPINION) ;;
	*) return 1 ;;
	esac
}

# second_opinion PORT SPEED. Its commands would use up a fault that is meant for the driver.
second_opinion()
{
	[[ $2 == [0-9]* && -z ${FAULT_IS_ARMED:-} ]] || return 0
	wait_for "ibspeed --check to expect $2" opinion_fits "$@"
}

# fail_after_second_opinion PORT SPEED COMPLAINT: a wrong opinion hides the complaint.
fail_after_second_opinion()
{
	second_opinion "$1" "$2"
	fail "$3"
}

expect_speed()
{
	comes_true "$1 to read $2" speed_is "$@" || fail_after_second_opinion "$@" "$COMPLAINT"
	second_opinion "$@"
	check_for_throttling
}

expect_speed_now()
{
	speed_is "$@" || fail_after_second_opinion "$@" "$1 reads $SEEN, expected $2"
}

expect_event()
{
	comes_true "an event after which $WATCHED_PORT reads $1" last_report_is "$1" ||
		fail_after_second_opinion "$WATCHED_PORT" "$1" "$COMPLAINT"
	expect_speed "$WATCHED_PORT" "$1"
}
