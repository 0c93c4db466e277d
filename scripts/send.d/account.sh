# SPDX-License-Identifier: GPL-2.0-only
# The letter's account of testing, from what scripts/test-submission has recorded.

. "$TOP/scripts/lib/queue/submissions.sh"

# recorded_figure SUBMISSION KEY
recorded_figure() {
	[[ ! -f $TOP/patches/covers/$1.tested ]] ||
		text_lines "$TOP/patches/covers/$1.tested" | awk -v key="$2" '$1 == key { print $2 }'
}

# list_fixed_cases SUBMISSION
list_fixed_cases() {
	local patch count

	while read -r patch; do
		count=$(recorded_figure "$1" "$(basename "$patch" .patch)")
		[[ -z $count ]] || printf '%4d  %s\n' "$count" \
			"$(text_lines "$TOP/patches/$patch" | scratch_git mailinfo -b /dev/null /dev/null | sed -n 's/^Subject: //p')"
	done < <(patches_of "$1")
}

# account SUBMISSION series|patch
account() {
	local passed fixed

	passed=$(recorded_figure "$1" passed)
	if [[ $(recorded_figure "$1" id) != "$(submission_id "$1")" ]]; then
		say "warning: $1 has not been run as it is now: scripts/test-submission --record $1"
		echo "This version of the $2 has not been run on its own."
	elif ((passed == 0)); then
		echo "This $2 changes only documents."
	else
		fixed=$(list_fixed_cases "$1")
		echo "This $2 was run on Linux $(recorded_figure "$1" release), with nothing else${NEEDS[$1]:+ but what it depends on}." \
			"Of the test cases for its drivers, all that pass on the stock kernel still do, and" \
			"$passed pass in all.${fixed:+ Test cases that fail without each patch and pass with it:}" |
			fmt -w 72 -g 72
		[[ -z $fixed ]] || printf '\n%s\n' "$fixed"
	fi
}
