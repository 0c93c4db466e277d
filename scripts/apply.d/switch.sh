# SPDX-License-Identifier: GPL-2.0-only
# The only code that writes to a kernel tree. It moves the files from one commit
# to another, and notes both first, so that a move that is cut short is undone.

. "$TOP/scripts/lib/queue/record.sh"

refuse_untracked() {
	die "the queue adds $1, and $TREE has an untracked one: move it away"
}

# Debian's "/*" makes git take every untracked file for build output, which it overwrites.
refuse_overwrites() {
	local path

	while IFS= read -rd '' path; do
		[[ ! -e $TREE/$path && ! -L $TREE/$path ]] || refuse_untracked "$path"
	done < <(changed_paths "$1" "$2" --diff-filter=A)
}

refuse_unwritable() {
	local path folder

	while IFS= read -rd '' path; do
		folder=$TREE/$path
		folder=${folder%/*}
		while [[ ! -e $folder ]]; do
			folder=${folder%/*}
		done
		[[ -d $folder && -w $folder ]] || die "cannot write $path: $folder is no writable folder"
	done < <(changed_paths "$1" "$2")
}

forget_move() {
	printf 'delete %s\n' "$RECORD/from" "$RECORD/to" | tree_git update-ref --stdin
}

# Puts the moved files back, unless someone has edited one since.
undo_move() {
	local from to now path moved=$SCRATCH/moved

	from=$(resolve "$RECORD/from")
	to=$(resolve "$RECORD/to")
	[[ -n $to ]] || return 0
	if [[ $(resolve HEAD) == "$to" || ($TREE_KIND == git && $(resolve HEAD) != "$from") ]]; then
		forget_move
		return
	fi

	changed_paths "$from" "$to" | sort -z >"$moved"
	now=$(tree_of_folder "$TREE" "$moved")
	while IFS= read -rd '' path; do
		[[ ! -s $TREE/$path ]] ||
			die "an apply to $TREE was cut short, and $path is now neither" \
			    "the old nor the new version: move it away, and run this again"
	done < <(comm -z -12 <(changed_paths "$from" "$now" | sort -z) \
		<(changed_paths "$to" "$now" | sort -z) | comm -z -12 - "$moved")

	say "undoing an apply that was cut short"
	tree_git --literal-pathspecs reset -q "$to" --pathspec-from-file="$moved" --pathspec-file-nul
	tree_git --literal-pathspecs restore --source="$from" --staged --worktree \
		--pathspec-from-file="$moved" --pathspec-file-nul
	forget_move
}

move_files() {
	tree_git update-index -q --refresh --force-write-index >/dev/null ||
		die "cannot write git's index in $TREE (is there a stale index.lock?)"
	printf 'update %s %s\n' "$RECORD/from" "$1" "$RECORD/to" "$2" | tree_git update-ref --stdin
	if ! tree_git read-tree -m -u "$1" "$2" ||
	   ! tree_git update-ref --create-reflog -m 'make apply' --stdin <"$SCRATCH/commands"; then
		undo_move
		die "cannot write to $TREE; it is as it was"
	fi
	tree_git symbolic-ref -m "checkout: moving from $3 to $BRANCH" HEAD "refs/heads/$BRANCH"
	forget_move
}

# switch_tree FROM TO REF_COMMANDS: TO becomes the checked-out branch, in one step with those commands.
switch_tree() {
	local previous

	refuse_overwrites "$1" "$2"
	refuse_unwritable "$1" "$2"
	printf '%s\n' "$3" "update refs/heads/$BRANCH $2" >"$SCRATCH/commands"
	previous=$(tree_git symbolic-ref -q --short HEAD || echo "$1")
	uninterrupted move_files "$1" "$2" "$previous"
}
