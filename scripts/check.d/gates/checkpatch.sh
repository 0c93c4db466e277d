# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# checkpatch --strict, on the patch as it would be mailed.

TIER=quick
INPUT=mail
TOOLS=perl

. "$TOP/scripts/lib/checkpatch.sh"

identify() {
	cat "$TOP/scripts/lib/checkpatch.sh" "$("$TOP/scripts/fetch" checkpatch)"/*
}

judge_ahead() {
	folder=$("$TOP/scripts/fetch" checkpatch)
}

# The maintainers gate answers FILE_PATH_CHANGES, and UNKNOWN_COMMIT_ID needs the kernel's history.
judge() {
	local checker=checkpatch findings

	[[ -n $(change_diff --raw . ':!tools') ]] || checker=checkpatch_program
	cat "$SCRATCH/mails/$CHANGE".{mail,diff} |
		sed '1,/^---$/s/^\(Upstream-Status:\).*/\1 not mailed/' >mail.patch
	findings=$($checker "$folder" "$WORK/mail.patch" --ignore FILE_PATH_CHANGES,UNKNOWN_COMMIT_ID)
	[[ -z $findings ]] || echo "${findings//"$WORK/mail.patch:"/line }"
}
