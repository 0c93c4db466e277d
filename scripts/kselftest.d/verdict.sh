# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Turns the records of flatten.awk into TAP.

# The table gives each test a card that can run all of it, so only these may be missing,
# and what the base's kernel lacks.
# is_allowed_skip REASON: prints how to get what is missing.
is_allowed_skip() {
	case $1 in
	'needs rdma-core '*) echo "install micromamba to get it" ;;
	'needs prometheus-node-exporter') echo "it comes from Debian" ;;
	*) return 1 ;;
	esac
}

# Each rule is "VALUE<tab>PATTERN". An empty value makes an exception.
skips=()
failures=()

# expect_skips LIST: of what the kernel lacks. A base may have none.
expect_skips() {
	local line reason

	[[ -e $1 ]] || return 0
	while IFS= read -r line; do
		case $line in
		'' | '#'*) ;;
		$'\t'*) skips+=("$reason$line") ;;
		*) reason=$line ;;
		esac
	done <"$1"
}

# expect_failures LIST: there, the last pattern that matches decides.
expect_failures() {
	local line

	[[ -e $1 ]] || die "--unpatched needs ${1#"$TOP"/}, the list of the cases that fail without the queue"
	while IFS= read -r line || [[ -n $line ]]; do
		case $line in
		'' | '#'*) ;;
		'!'*) failures=($'\t'"${line#!}" "${failures[@]}") ;;
		*) failures=($'fail\t'"$line" "${failures[@]}") ;;
		esac
	done <"$1"
}

# is_listed SCENARIO "TEST: CASE" RULE...: sets listed_as to the value of the first rule that
# matches. A pattern may leave the scenario out.
is_listed() {
	local rule pattern

	listed_as=
	for rule in "${@:3}"; do
		pattern=${rule#*$'\t'}
		# shellcheck disable=SC2053 # the lists hold patterns
		[[ $2 == $pattern || "$1: $2" == $pattern ]] || continue
		listed_as=${rule%%$'\t'*}
		break
	done
	[[ -n $listed_as ]]
}

# judge_records SCENARIO: what a case printed is shown only if it went wrong.
judge_records() {
	local result name reason expected advice listed_as notes=()

	while IFS=$'\t' read -r result name reason; do
		if [[ $result == note ]]; then
			notes+=("# $name $reason")
			continue
		fi
		expected=pass
		! is_listed "$1" "$name" "${failures[@]}" || expected=fail
		! is_listed "$1" "fixture of $name" "${failures[@]}" || expected=fixture
		! is_listed "$1" "$name" "${skips[@]}" || expected="skip ($listed_as)"

		if [[ $result == skip ]] && advice=$(is_allowed_skip "$reason"); then
			tap ok "$1: $name # SKIP $reason ($advice)"
		elif [[ "$result ($reason)" == "$expected" ]]; then
			tap ok "$1: $name # SKIP $reason"
		elif [[ $result-$expected == pass-pass ]]; then
			tap ok "$1: $name"
		elif [[ $result == "$expected" ]]; then
			tap ok "$1: $name fails without the queue"
		else
			((${#notes[@]} == 0)) || printf '%s\n' "${notes[@]}"
			echo "# expected: $expected, got: $result${reason:+ ($reason)}"
			tap "not ok" "$1: $name"
		fi
		notes=()
	done
}

# A kernel that is expected to crash leaves no results for its cases.
# judge_scenario SCENARIO VM_STATUS VM_ERRORS
judge_scenario() {
	local name="$1: the kernel neither warns nor hangs" status=$2 listed_as

	if is_listed "" "$name" "${failures[@]}"; then
		name+=" fails without the queue"
		grep -q '^error: the kernel reported' "$3" && status=0 || status=1
	else
		judge_records "$1"
	fi
	if ((status == 0)); then
		tap ok "$name"
	else
		sed 's/^/# /' "$3"
		tap "not ok" "$name"
	fi
}
