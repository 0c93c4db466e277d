# SPDX-License-Identifier: GPL-2.0-only
# Applies each submission after those that it depends on, less what the tree has.

. "$TOP/scripts/lib/queue/known-commits.sh"
. "$TOP/scripts/lib/queue/merged.sh"
. "$TOP/scripts/lib/queue/tree.sh"
. "$TOP/scripts/lib/queue/submissions.sh"

# By submission
declare -A TIP_OF=()	# the last replayed commit
declare -A OWN_COUNT=()	# how many of the commits are to be mailed
declare -A LACKING=()	# the submissions of which the others are, as words

# note_skipped 'NAME...': adds them to IN_TREE.
note_skipped() {
	local patches patch

	read -ra patches <<<"$1"
	for patch in "${patches[@]}"; do
		IN_TREE[$patch]=1
	done
}

# Leaves out the patches that are in IN_TREE.
lacking() {
	local patch

	while read -r patch; do
		[[ -v IN_TREE[$patch] ]] || printf '%s\n' "$patch"
	done
}

# name_commits_behind N: the patch at which the replay has stopped.
name_commits_behind() {
	local files

	mapfile -t files < <(apply_to_index "$1" --check 2>&1 |
		sed -nE 's/^error: (.*): (patch does not apply|does not exist in index)$/\1/p')
	commits_behind "$BASE" "$TREE" "${files[@]}" | sed 's/^/  /' >&2
}

# replay_submission NAME TREE
# shellcheck disable=SC2034 # for the caller
replay_submission() {
	local -A run cover
	local name=$1 needs patches other patch

	read -ra needs <<<"${NEEDS[$name]}"
	mapfile -t patches < <(patches_of "${needs[@]}" "$name" | lacking)
	load_patches "$TOP/patches" "${patches[@]}"
	replay "$2" run
	read_cover "$name" cover
	if [[ -n ${run[pending]} ]]; then
		name_commits_behind "${run[pending]%% *}"
		die "the submission $name, for ${cover[tree]}, does not apply to $TREE${needs:+ after ${needs[*]}}." \
		    "Nothing was written. See \"When a submission does not apply\" in docs/send.md."
	fi
	note_skipped "${run[skipped]}"

	TIP_OF[$name]=${run[tip]}
	OWN_COUNT[$name]=0
	for other in "${needs[@]}"; do
		[[ -z $(patches_of "$other" | lacking) ]] || LACKING[$name]+=" $other"
	done
	while read -r patch; do
		if [[ -v IN_TREE[$patch] ]]; then
			say "left out patches/$patch: already in the tree"
		elif [[ -v MERGED_AS[$patch] ]]; then
			say "left out patches/$patch: merged as ${MERGED_AS[$patch]}, which this tree lacks"
			[[ "${LACKING[$name]:-} " == *" $name "* ]] || LACKING[$name]+=" $name"
		else
			OWN_COUNT[$name]=$((${OWN_COUNT[$name]} + 1))
		fi
	done < <(patches_of "$name")
}

# replay_submissions COMMIT
replay_submissions() {
	local -A run
	local files name

	# Only the whole queue shows a patch that the tree has under one of another submission.
	declare -gA IN_TREE=()
	files=$(tree_of_commit "$1")
	! $HAS_BASE_COMMIT || note_merged "$TREE" "$1"
	replay "$files" run 2>/dev/null
	note_skipped "${run[skipped]}"
	for name in "${CHOSEN[@]}"; do
		replay_submission "$name" "$files"
	done
}
