# SPDX-License-Identifier: GPL-2.0-only
# Finds the commit that a maintainer has made of a patch.

. "$TOP/scripts/lib/queue/b4.sh"
. "$TOP/scripts/lib/queue/replay.sh"

# changed_lines PATCH_FILE
changed_lines() {
	text_lines "$1" '0,/^diff --git /d; /^[-+]/!d; /^-- $/d'
}

# changes_same_lines PATCH_FILE COMMIT: whatever is around them.
changes_same_lines() {
	cmp -s <(changed_lines "$1") <(scratch_git diff-tree -p "$2" | changed_lines -)
}

# history_of N OPTION...: of its files since it was written, in HEAD or in a remote's branch.
history_of() {
	local -A mail
	local paths

	read_mail "$1" mail
	mapfile -d '' paths < <(paths_in "mails/$1.diff")
	branch_git --literal-pathspecs rev-list --no-merges --since="${mail[Date]}" "${@:2}" --remotes HEAD -- "${paths[@]}"
}

# find_taken N OUR_ADDRESS: prints the oldest with its subject or its changes that someone else
# has committed, and nobody has reverted.
find_taken() {
	local -A mail
	local commit email subject

	read_mail "$1" mail
	while read -r commit email subject; do
		[[ $email != "$2" && $SENDER != *"<$email>" ]] || continue
		[[ $subject == "${mail[Subject]}" ]] || changes_same_lines "$SCRATCH/mails/$1.diff" "$commit" || continue
		# That would be make apply's.
		! grep -q '^Upstream-Status:' <(message_of "$commit") || continue
		[[ -z $(history_of "$1" --grep="This reverts commit ${commit:0:12}") ]] || continue
		echo "${commit:0:12}"
		return
	done < <(history_of "$1" --reverse --no-commit-header --format='%H %ce %s')
}
