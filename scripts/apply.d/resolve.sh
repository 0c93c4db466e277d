# SPDX-License-Identifier: GPL-2.0-only
# Leaves a conflict, and the patches after it, to git am and the user.

. "$TOP/scripts/lib/queue/replay.sh"
. "$TOP/scripts/apply.d/switch.sh"

# am_state NAME: the path of one of git am's files.
am_state() {
	tree_git rev-parse --path-format=absolute --git-path "rebase-apply/$1"
}

is_resolving() {
	[[ -e $(am_state applying) ]] && has_queue && [[ $(recorded partial) == true ]]
}

# git am may have been left with --quit or --skip. Only refresh can tell which.
# refuse_missing_commits PATCH_COUNT
refuse_missing_commits() {
	local commits

	commits=$(tree_git rev-list --count "$(recorded base)..HEAD")
	((commits + $(recorded skipped | wc -w) >= $1)) ||
		die "since the conflict, not every patch has a commit in $TREE: run 'make refresh'"
}

# The files of the patch at which git am has stopped.
stopped_paths() {
	paths_in "$(am_state patch)" | sort -zu
}

reject_files() {
	local path

	stopped_paths | while IFS= read -rd '' path; do
		[[ ! -e $TREE/$path.rej ]] || printf '  %s\n' "$path.rej"
	done
}

# git am writes no .rej for a file that is missing, or that is new but there already.
untouched_files() {
	local list=$SCRATCH/stopped path

	stopped_paths >"$list"
	changed_paths "$(tree_of_commit "$(resolve HEAD)" "$list")" \
		"$(tree_of_folder "$TREE" "$list")" | sort -z | comm -z -13 - "$list" |
		while IFS= read -rd '' path; do
			[[ -e $TREE/$path.rej ]] || printf '  %s\n' "$path"
		done
}

explain_stop() {
	local rejects untouched

	rejects=$(reject_files)
	untouched=$(untouched_files)
	say "git am has stopped in $TREE, at \"$(head -n 1 "$(am_state final-commit)")\"."
	if [[ -n $rejects ]]; then
		say "Work the hunks of these files in, and delete the files:"$'\n'"$rejects"
	else
		sed -nE 's/^(error|fatal):/ /p' "$SCRATCH/am.log" >&2
	fi
	if [[ -n $untouched ]]; then
		say "Change these by hand, as 'git am --show-current-patch' has it:"
		say "$untouched"
	fi
	say "Then run this again."
}

# run_am ARGUMENT...: exits at a conflict.
run_am() {
	local identity=()

	tree_git var GIT_COMMITTER_IDENT &>/dev/null || identity=("${STAND_IN_IDENTITY[@]}")
	tree_git "${identity[@]}" am "$@" </dev/null &>"$SCRATCH/am.log" && return
	[[ -e $(am_state final-commit) ]] || die "git am failed: $(<"$SCRATCH/am.log")"
	explain_stop
	exit 1
}

# git am applies no part of a patch whose new file is there already.
refuse_leftovers() {
	local path

	while IFS= read -rd '' path; do
		refuse_untracked "$path"
	done < <(untracked_paths | sort -z | comm -z -12 - "$PATHS")
}

# start_resolving 'INDEX...'
start_resolving() {
	local i

	mkdir "$SCRATCH/pending"
	for i in $1; do
		cat "$SCRATCH/mails/$i".{mail,diff} >"$SCRATCH/pending/$(printf %04d "$i")"
	done
	run_am --reject --no-3way --keep-non-patch --whitespace=nowarn "$SCRATCH"/pending/*
}

continue_resolving() {
	local rejects

	rejects=$(reject_files)
	[[ -z $rejects ]] || die "work the hunks of these files in, and delete the files:"$'\n'"$rejects"
	tree_git add -u
	# After a conflict, git am leaves the patch's new files untracked.
	stopped_paths | tree_git update-index --add --remove -z --stdin
	! tree_git diff-index --cached --quiet HEAD ||
		die "nothing of the patch is left. If $TREE has it in another form, run 'git am --skip' there"
	run_am --continue
}
