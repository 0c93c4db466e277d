# SPDX-License-Identifier: GPL-2.0-only
# Tells the replay which patches a git tree has by their Upstream-Status.

. "$TOP/scripts/lib/queue/replay.sh"
. "$TOP/scripts/lib/queue/tree.sh"

# note_merged TREE COMMIT: of the loaded patches.
# shellcheck disable=SC2034 # judge_patch reads it
note_merged() {
	local i commit

	while read -r i commit; do
		! user_git "$1" merge-base --is-ancestor "$commit" "$2" 2>/dev/null || IS_ANCESTOR["${LOADED[i]}"]=1
	done < <(cd "$SCRATCH/mails" && grep -rao --include='*.mail' '^Upstream-Status: Merged \[[0-9a-f]*' |
		sed 's/\.mail:.*\[/ /')
}
