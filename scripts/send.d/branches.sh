# SPDX-License-Identifier: GPL-2.0-only
# Hands the b4 branches over to REPOSITORY.

. "$TOP/scripts/lib/queue/b4.sh"

declare -A FOUND_AT=()	# by submission: its branch's tip as this run found it

refuse_foreign_repository() {
	$HAS_BASE_COMMIT || [[ ! -e $REPOSITORY && ! -L $REPOSITORY ]] ||
		stock_git config -f "$REPOSITORY/.git/config" connectx.send &>/dev/null ||
		die "$REPOSITORY is in the way of the repository for the b4 branches: choose another OUT"
}

refuse_own_branch_as_base() {
	[[ -z $(tree_git for-each-ref --merged "$BASE_COMMIT" "$MADE" "refs/heads/$(branch_of '*')") ]] ||
		die "$TREE is on a b4 branch: use b4 itself there, or switch to the maintainer's branch"
}

# why_kept SUBMISSION: prints why its branch must stay as it is, or nothing.
why_kept() {
	local branch tip

	branch=$(branch_of "$1")
	tip=$(tip_of "refs/heads/$branch")
	if has_edits "$1"; then
		echo "has been edited. Take that into the queue with make collect, or rename it to start again"
	# This changes nothing, and fails if any work tree is on the branch or is rebasing it.
	elif [[ -n $tip ]] && ! branch_git branch --force --no-track "$branch" "$tip" &>/dev/null; then
		echo "is checked out. Switch to another to have it made again"
	fi
}

# Takes the submissions whose branches must stay out of CHOSEN.
drop_kept_submissions() {
	local name reason others=()

	for name in "${CHOSEN[@]}"; do
		FOUND_AT[$name]=$(tip_of "refs/heads/$(branch_of "$name")")
		reason=$(why_kept "$name")
		if [[ -n $reason ]]; then
			say "$name: no new mails, for the branch $(branch_of "$name") in $REPOSITORY $reason."
		else
			others+=("$name")
		fi
	done
	CHOSEN=("${others[@]}")
}

# Copies the revisions on standard input to REPOSITORY.
copy_objects() {
	scratch_git pack-objects -q --revs --stdout | branch_git unpack-objects -q
}

open_repository() {
	local new=$OUT_RECORDS/new-repository

	[[ ! -e $REPOSITORY ]] || return 0
	rm -rf "$new"
	stock_git init -q --template= "$new"
	stock_git -C "$new" config connectx.send true
	REPOSITORY=$new copy_objects <<<"$BASE_COMMIT"
	stock_git -C "$new" checkout -q --detach "$BASE_COMMIT"
	mv -T "$new" "$REPOSITORY"
}

# store_branch SUBMISSION
store_branch() {
	local branch made tip known=()

	branch=refs/heads/$(branch_of "$1")
	{ read -r made && read -r tip; } <"$SCRATCH/out/$1.tips"
	[[ $(tip_of "$branch") == "${FOUND_AT[$1]}" && -z $(why_kept "$1") ]] ||
		die "$branch in $REPOSITORY has just been put to use: it was left alone"
	! $HAS_BASE_COMMIT || known=("^$BASE_COMMIT")
	printf '%s\n' "$tip" "$made" "${known[@]}" | copy_objects
	printf '%s\n' "update $branch $tip ${FOUND_AT[$1]}" "update $MADE/$1 $made" "delete $COLLECTED/$1" |
		branch_git update-ref --create-reflog -m 'make send' --stdin
}
