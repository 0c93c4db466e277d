# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Fixtures, cases, undo and KTAP.
#
# A fixture runs in a subshell, and each of its cases in a subshell of that.
# Any command that fails there fails the case, and so does a kernel warning.
# Lines that start with "@" carry the results out to the process that prints KTAP.

FIXTURES=()
BEFORE_FIXTURE=require_root
FIXTURE_OF_CASE=()
CASES=()
CASE_NAMES=()

# fixture FUNCTION [ARG...]: the set-up that the cases after it share.
fixture()
{
	FIXTURES+=("$*")
}

# case_name FUNCTION [ARG...]: sets NAME to the function as a sentence, then the
# arguments of the last fixture and its own.
case_name()
{
	local fixture args

	read -ra fixture <<<"${FIXTURES[-1]}"
	args=("${fixture[@]:1}" "${@:2}")
	NAME="${1//_/ }${args[*]:+ (${args[*]})}"
}

# Sets FILTER to the first line of RDMA_FILTER that fits: + or -, a pattern, and maybe " # REASON".
find_filter()
{
	local pattern

	while IFS= read -r FILTER; do
		pattern=${FILTER%% # *}
		# shellcheck disable=SC2053 # it is a pattern
		[[ ${0##*/}:\ $1 != ${pattern#?} ]] || break
	done <<<"${RDMA_FILTER:-}"
}

# check FUNCTION [ARG...]: a case. RDMA_CASES, if set, lists the functions to keep.
check()
{
	local NAME FILTER

	[[ -z ${RDMA_CASES:-} || " $RDMA_CASES " == *" $1 "* ]] || return 0
	case_name "$@"
	find_filter "$NAME"
	case $FILTER in
	-*' # '*) set -- skip "${FILTER#* # }" ;;
	-*) return 0 ;;
	esac
	CASES+=("$*")
	CASE_NAMES+=("$NAME")
	FIXTURE_OF_CASE+=($((${#FIXTURES[@]} - 1)))
}

fail()
{
	echo "$*" >&2
	# Nobody sees the status of a "$(...)" that is an argument.
	((BASHPID == ${SCOPE:-$BASHPID})) || kill -USR1 "$SCOPE"
	exit "$KSFT_FAIL"
}

skip()
{
	echo "@reason $*" >&2
	exit "$KSFT_SKIP"
}

# defer COMMAND...: runs when the case or fixture ends, last in, first out.
defer()
{
	UNDO=("${*@Q}" "${UNDO[@]}")
}

undo_and_exit()
{
	local status=$? step

	trap - ERR
	trap '' INT TERM
	trap 'status=$KSFT_FAIL' USR1
	set +e
	for step in "${UNDO[@]}"; do
		(eval "$step") && continue
		echo "could not undo: $step"
		status=$KSFT_FAIL
	done
	[[ -z ${KERNEL_LOG:-} ]] || kernel_log check <&"$KERNEL_LOG" || status=$KSFT_FAIL
	exit "$status"
}

in_own_scope()
(
	UNDO=()
	SCOPE=$BASHPID
	trap undo_and_exit EXIT
	trap 'exit "$KSFT_FAIL"' USR1
	trap 'fail interrupted' INT TERM
	trap 'fail "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND"' ERR
	set -Eu
	"$@"
)

call()
{
	local words

	read -ra words <<<"$1"
	"${words[@]}"
}

run_fixture_and_cases()
{
	local i

	"$BEFORE_FIXTURE"
	follow_kernel_log KERNEL_LOG
	call "${FIXTURES[$1]}"

	trap - ERR
	for i in "${!CASES[@]}"; do
		((FIXTURE_OF_CASE[i] == $1)) || continue
		in_own_scope call "${CASES[i]}"
		echo "@case $?"
	done
}

run_fixtures()
{
	local i

	trap exit INT TERM
	for i in "${!FIXTURES[@]}"; do
		[[ " ${FIXTURE_OF_CASE[*]} " == *" $i "* ]] || continue
		in_own_scope run_fixture_and_cases "$i"
		echo "@fixture $? $i"
	done
}

# report_case INDEX STATUS SKIP_REASON
report_case()
{
	local name=${CASE_NAMES[$1]}

	if (($2 == KSFT_PASS)); then
		ktap_test_pass "$name"
	elif (($2 == KSFT_SKIP)); then
		# ktap_test_skip() has no room for a reason.
		__ktap_test ok "$name" "SKIP $3"
		KTAP_CNT_SKIP=$((KTAP_CNT_SKIP + 1))
	else
		ktap_test_fail "$name"
	fi
}

report()
{
	local line status index reason next=0 undone=true

	trap '' INT TERM
	ktap_print_header
	ktap_set_plan "${#CASES[@]}"
	while IFS= read -r line; do
		case $line in
		"@reason "*)
			reason=${line#* }
			;;
		"@case "*)
			report_case $((next++)) "${line#* }" "$reason"
			;;
		"@fixture "*)
			read -r _ status index <<<"$line"
			((status == KSFT_PASS || status == KSFT_SKIP)) || undone=false
			# Cases that never ran skip with their fixture, or else fail.
			((status == KSFT_SKIP)) || status=$KSFT_FAIL
			while [[ ${FIXTURE_OF_CASE[next]:-} == "$index" ]]; do
				((status == KSFT_SKIP)) || echo "# its fixture failed"
				report_case $((next++)) "$status" "$reason"
			done
			;;
		*)
			echo "# $line"
			;;
		esac
	done

	(ktap_finished) && $undone || return
	((KTAP_CNT_PASS)) || return "$KSFT_SKIP"
}

run_checks()
{
	[[ ${CASES[*]}${RDMA_FILTER:-} ]] || fail "RDMA_CASES names no case of this file"

	# Outlive an interrupt, so that the undo is over when this script is.
	trap : INT TERM
	run_fixtures 2>&1 | report
}
