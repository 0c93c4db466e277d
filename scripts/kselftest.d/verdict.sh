# SPDX-License-Identifier: GPL-2.0-only
# Turns the records of flatten.awk into TAP.

. "$TOP/scripts/lib/tap.sh"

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

# Each rule is "LIST:LINE<tab>HEADING<tab>PATTERN", the last line first. An exception has no heading.
skips=()
failures=()
declare -A used_rules=()
declare -A fixed_by=()	# by LIST:LINE: the patches that the cases need

# read_rules ARRAY LIST: a heading holds for the patterns under it, up to an empty line. So does
# a line "Fixed-by: [PATCH...]".
read_rules() {
	local -n rules=$1
	local list=${2#"$TOP"/} line number=0 heading='' unused='' patches=''

	while IFS= read -r line; do
		((++number))
		case $line in
		'#'*) ;;
		'Include: '*)
			[[ -f $TOP/${line#* } && $2 != "$TOP/${line#* }" ]] || die "$list:$number: there is no other list ${line#* }"
			read_rules "$1" "$TOP/${line#* }"
			;;
		Fixed-by:*) read -r patches <<<"${line#*:}" ;;
		$'\t!'*) rules=("$list:$number"$'\t\t'"${line#??}" "${rules[@]}") ;;
		$'\t'*)
			# shellcheck disable=SC2053 # a heading that fits anything says nothing
			[[ '' != $heading ]] || die "$list:$number: no heading says how this case ends"
			rules=("$list:$number"$'\t'"$heading$line" "${rules[@]}")
			[[ -z $patches ]] || fixed_by[$list:$number]=$patches
			unused=
			;;
		*)
			[[ -z $unused ]] || die "$list:$unused: this heading has no case." \
				"Write how the cases end, and under it each case after a tab"
			heading=$line unused=${line:+$number} patches=${line:+$patches}
			;;
		esac
	done < <(text_lines "$2" && printf '\n\n')
}

# expect_skips LIST: of what the kernel lacks.
expect_skips() {
	read_rules skips "$1"
}

# expect_failures LIST
expect_failures() {
	[[ -e $1 ]] || die "--unpatched needs ${1#"$TOP"/}, the list of the cases that fail without the queue"
	read_rules failures "$1"
}

# is_listed SCENARIO "TEST: CASE" RULE...: sets listed_as and listed_at to the heading and place of
# the first rule that matches. A pattern may leave the scenario out.
is_listed() {
	local rule pattern heading

	for rule in "${@:3}"; do
		pattern=${rule#*$'\t'*$'\t'}
		# shellcheck disable=SC2053 # the lists hold patterns
		[[ $2 == $pattern || "$1: $2" == $pattern ]] || continue
		used_rules[$rule]=1
		heading=${rule#*$'\t'}
		heading=${heading%%$'\t'*}
		[[ -n $heading ]] || break
		listed_as=$heading listed_at=${rule%%$'\t'*}
		return 0
	done
	return 1
}

# any_matches PATTERN TEXT...
any_matches() {
	local text

	for text in "${@:2}"; do
		# shellcheck disable=SC2053 # it is a pattern
		[[ $text != $1 ]] || return 0
	done
	return 1
}

# For a case that is listed. Fails if this run says nothing of it. Sets remark, and expected if
# the case is to pass after all.
# shellcheck disable=SC2154 # scripts/kselftest sets submission and unpatched
judge_claim() {
	remark=" fails without the queue"
	[[ -n $submission ]] || return 0
	[[ -v IS_CLAIMED[$listed_at] ]] || return 1
	remark=" fails without ${fixed_by[$listed_at]}"
	$unpatched || expected=pass remark=" passes with ${fixed_by[$listed_at]}"
}

# judge_records SCENARIO: what a case printed is shown only if it went wrong. No list tells what a tree
# with merged patches lacks, so there a case may skip for any reason that it gives.
judge_records() {
	local result name reason expected advice remark listed_as listed_at notes=() fixture_notes=()

	while IFS=$'\t' read -r result name reason; do
		if [[ $result == note ]]; then
			notes+=("$name${reason:+ $reason}")
			continue
		fi
		# A fixture says only once why it failed, for all of its cases.
		if [[ $result == fixture ]]; then
			((${#notes[@]})) || notes=("${fixture_notes[@]}")
			fixture_notes=("${notes[@]}")
		else
			fixture_notes=()
		fi
		expected=pass remark=
		! is_listed "$1" "$name" "${failures[@]}" || expected=fail
		! is_listed "$1" "fixture of $name" "${failures[@]}" || expected=fixture
		if [[ $expected != pass && $result != broken ]] && ! judge_claim; then
			notes=()
			continue
		fi
		[[ $expected != fail || "$listed_as " != 'SKIP '* ]] || expected="skip (${listed_as:5})"
		# A case that its fixture keeps from running cannot skip.
		[[ $expected-$result == fixture-fixture ]] ||
			! is_listed "$1" "$name" "${skips[@]}" || expected="skip ($listed_as)"

		if [[ $result == skip ]] && advice=$(is_allowed_skip "$reason"); then
			tap ok "$1: $name # SKIP $reason ($advice)"
		elif [[ "$result ($reason)" == "$expected" || $result-${queue:-} == skip-merged ]]; then
			tap ok "$1: $name # SKIP $reason"
		elif [[ $result-$expected == pass-pass ]]; then
			tap ok "$1: $name$remark"
		elif [[ $result != "$expected" ]]; then
			((${#notes[@]} == 0)) || printf '# %s\n' "${notes[@]}"
			echo "# expected: $expected, got: $result${reason:+ ($reason)}"
			tap "not ok" "$1: $name"
		elif any_matches "$listed_as" "${notes[@]}"; then
			tap ok "$1: $name$remark"
		else
			echo "# expected: $listed_as"
			printf '#      got: %s\n' "${notes[@]:-(no output)}"
			tap "not ok" "$1: $name fails in another way"
		fi
		notes=()
	done
}

# A kernel that is expected to crash leaves no results for its cases.
# judge_scenario SCENARIO VM_STATUS VM_ERRORS
judge_scenario() {
	local name="$1: the kernel neither warns nor hangs" expected=pass remark='' listed_as listed_at report

	mapfile -t report <"$3"
	if is_listed "" "$name" "${failures[@]}"; then
		expected=fail
		judge_claim || return 0
	fi
	if [[ $expected == pass ]]; then
		judge_records "$1"
		if (($2 == 0)); then
			tap ok "$name$remark"
		else
			sed 's/^/# /' "$3"
			tap "not ok" "$name"
		fi
	elif any_matches 'error: the @(kernel reported|firmware model refused)*' "${report[@]}" &&
	     any_matches "$listed_as" "${report[@]}"; then
		tap ok "$name$remark"
	else
		echo "# expected: a kernel report with $listed_as"
		printf '#      got: %s\n' "${report[@]:-(no report)}"
		tap "not ok" "$name$remark"
	fi
}

# may_be_for RULE NAME...: it may match a case of the named scenarios and tests.
may_be_for() {
	local start=${1#*$'\t'*$'\t'}

	start=${start#fixture of }
	start=${start%%: *}
	any_matches "${start/\**/*}" "${@:2}"
}

# judge_unused_rules NAME...: spares those that may be for the named scenarios and tests,
# whose cases were not all seen.
judge_unused_rules() {
	local rule pattern

	for rule in "${failures[@]}"; do
		[[ -z ${used_rules[$rule]:-} ]] || continue
		[[ -z $submission || -v IS_CLAIMED[${rule%%$'\t'*}] ]] || continue
		pattern=${rule#*$'\t'*$'\t'}
		may_be_for "$rule" "$@" ||
			tap "not ok" "${rule%%$'\t'*} is stale: '$pattern' decides no case"
	done
}
