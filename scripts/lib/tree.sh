# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Finds the kernel tree to work on, and what apply has recorded about it.
#
# The record is a few refs under $RECORD:
#
#   base      the commit under the queue
#   applied   the commit that equals the stored series
#   series    a blob: that series' id, whether a conflict kept apply from
#             finishing, then the names of the skipped patches
#   from, to  only while apply changes the tree's files
#
# A tree without git has them in a shadow repository in the cache, whose
# commits hold only the files that the queue touches.

BRANCH=connectx/$BASE
RECORD=refs/connectx/$BASE
WORK_TREE=$CACHE/work/linux-$BASE-$(digest <<<"$TOP")

# Sets TREE, and TREE_KIND to git, plain or (for Debian's source, never written) pristine.
find_tree() {
	local release

	TREE_KIND=plain
	if [[ -n $KDIR ]]; then
		TREE=$KDIR
	elif release=$(kernel_release "$TOP/kernel") && [[ $(base_of "$release") == "$BASE" ]]; then
		TREE=$TOP/kernel
	elif [[ -d $WORK_TREE ]]; then
		TREE=$WORK_TREE
	else
		TREE=$("$TOP/scripts/fetch" "$BASE_DOWNLOAD")
		TREE_KIND=pristine
	fi
	[[ ! -e $TREE/.git ]] || TREE_KIND=git
}

# lock_folder DIR [--shared]: locks the folder itself, which leaves no file in
# it and holds against runs that have another cache.
lock_folder() {
	local fd

	exec {fd}<"$1"
	flock -n "${@:2}" "$fd" && return
	say "waiting for another run to finish with $1"
	flock "${@:2}" "$fd"
}

# Names Debian's source in TREE. Its folder in the cache is keyed by content.
pristine_id() {
	digest <<<"$(kernel_release "$TREE") ${TREE#"$CACHE"/}"
}

tree_git() {
	if [[ $TREE_KIND == git ]]; then
		GIT_OPTIONAL_LOCKS=0 git -C "$TREE" -c core.hooksPath=/dev/null \
			-c core.fsmonitor=false "$@"
	else
		stock_git -C "$TREE" --git-dir="$SHADOW" --work-tree=. "$@"
	fi
}

# resolve NAME: prints the object's id, or nothing.
resolve() {
	[[ $TREE_KIND == git || -d $SHADOW ]] || return 0
	tree_git rev-parse -q --verify "$1" || true
}

# open_tree [--shared]: locks TREE, and opens a scratch repository that can read its objects.
open_tree() {
	local format=sha1 objects

	lock_folder "$TREE" "$@"
	RELEASE=$(kernel_release "$TREE") || die "$TREE is not the top of a kernel source tree"
	SHADOW=$CACHE/shadows/$(digest <<<"$TREE $RELEASE")
	objects=$SHADOW/objects
	if [[ $TREE_KIND == git ]]; then
		format=$(tree_git rev-parse --show-object-format) || die "git cannot read $TREE"
		[[ -n $(resolve HEAD) ]] || die "the git repository in $TREE has no commit yet"
		objects=$(tree_git rev-parse --path-format=absolute --git-path objects)
	fi
	open_scratch "$format"
	[[ ! -d $objects ]] || printf '%s\n' "$objects" >"$SCRATCH/git/objects/info/alternates"
}

# Sets QUEUE_BASE, QUEUE_APPLIED, QUEUE_SERIES, QUEUE_PARTIAL and QUEUE_SKIPPED.
# Succeeds if the tree, as it is now, holds the queue that they describe.
# shellcheck disable=SC2034 # for the caller
has_queue() {
	local lines foreign

	QUEUE_BASE=$(resolve "$RECORD/base")
	QUEUE_APPLIED=$(resolve "$RECORD/applied")
	[[ -n $QUEUE_BASE && -n $QUEUE_APPLIED ]] || return 1
	mapfile -t lines < <(tree_git cat-file blob "$RECORD/series")
	QUEUE_SERIES=${lines[0]}
	QUEUE_PARTIAL=${lines[1]}
	QUEUE_SKIPPED=("${lines[@]:2}")

	if [[ $TREE_KIND != git ]]; then
		# The record outlives a tree that is unpacked again, and so may the queue's new files.
		scratch_git ls-tree -rz --name-only "$QUEUE_BASE" | sort -z >"$SCRATCH/old"
		changed_paths "$QUEUE_BASE" "$QUEUE_APPLIED" |
			comm -z -12 - "$SCRATCH/old" >"$SCRATCH/written"
		uncommitted_paths | comm -z -13 - "$SCRATCH/written" >"$SCRATCH/intact"
		[[ -s $SCRATCH/intact ]]
	elif [[ $(tree_git symbolic-ref -q HEAD) != "refs/heads/$BRANCH" ]]; then
		[[ $QUEUE_APPLIED != "$QUEUE_BASE" ]] &&
			tree_git merge-base --is-ancestor "$QUEUE_APPLIED" HEAD
	elif [[ $QUEUE_APPLIED != "$QUEUE_BASE" ]]; then
		# The branch may have been reset to the base, or to another branch.
		foreign=$(foreign_ref)
		! tree_git merge-base --is-ancestor HEAD "${foreign:-$QUEUE_BASE}"
	fi
}

# has_queue_subject RANGE
has_queue_subject() {
	grep -qxFf <(tree_git log --format=%s "$QUEUE_BASE..$QUEUE_APPLIED") \
		<(tree_git log --format=%s "$1")
}

# Prints a branch or tag without the queue that has the first commit above the recorded base.
foreign_ref() {
	local first ref

	first=$(tree_git rev-list --first-parent "$QUEUE_BASE..HEAD" | tail -n 1)
	[[ -n $first ]] && ! has_queue_subject "$first^!" || return 0
	while read -r ref; do
		if [[ $ref != "refs/heads/$BRANCH" ]] && ! has_queue_subject "$QUEUE_BASE..$ref"; then
			echo "$ref"
			return
		fi
	done < <(tree_git for-each-ref --format='%(refname)' --contains "$first" refs/{heads,remotes,tags})
}

refuse_moved_base() {
	if [[ $(tree_git show "$QUEUE_BASE:Makefile" | parse_release) != "$RELEASE" ]] ||
	   ! tree_git merge-base --is-ancestor "$QUEUE_BASE" HEAD || [[ -n $(foreign_ref) ]]; then
		die "the branch has moved to another base. Name the commit under the queue:" \
		    "git update-ref $RECORD/base COMMIT"
	fi
}

# record_commands BASE APPLIED PARTIAL [SKIPPED...]: prints input for git update-ref --stdin.
record_commands() {
	local blob

	blob=$(printf '%s\n' "$SERIES_ID" "${@:3}" | tree_git hash-object -w --stdin)
	printf 'update %s %s\n' "$RECORD/base" "$1" "$RECORD/applied" "$2" "$RECORD/series" "$blob"
}

# The files that a shadow repository knows.
recorded_paths() {
	{
		scratch_git ls-tree -rz --name-only "$QUEUE_BASE"
		scratch_git ls-tree -rz --name-only "$QUEUE_APPLIED"
	} | sort -zu
}

# Prints a git tree of the files of interest as they were before apply.
plain_tree_without_queue() {
	recorded_paths | comm -z -13 - "$PATHS" >"$SCRATCH/unrecorded"
	overlay "$(tree_of_folder "$TREE" "$SCRATCH/unrecorded")" "$QUEUE_BASE"
}

# Known files that differ from the last commit.
uncommitted_paths() {
	if [[ $TREE_KIND == git ]]; then
		tree_git status --porcelain -z -uno --no-renames --ignore-submodules | cut -z -c 4-
	else
		recorded_paths >"$SCRATCH/recorded"
		changed_paths "$QUEUE_APPLIED" "$(tree_of_folder "$TREE" "$SCRATCH/recorded")"
	fi
}

# Source files that git does not know: all of them, in a tree without git. The
# kernel's own ignore rules tell source from build output, but Debian ends them
# with "/*", which has to be overruled.
untracked_paths() {
	local rule options=(ls-files -z --others --exclude-per-directory=.gitignore)

	for rule in '!/*/' '/.*/' '!/'{Makefile,Kbuild,Kconfig,MAINTAINERS,COPYING,CREDITS,README}; do
		options+=(--exclude="$rule")
	done
	if [[ $TREE_KIND == git ]]; then
		tree_git "${options[@]}"
	else
		scratch_git read-tree --empty
		scratch_git_in "$TREE" "${options[@]}"
	fi | sed -z '/\/$/d'
}

refuse_interrupted_apply() {
	[[ -z $(resolve "$RECORD/to") ]] ||
		die "an apply to $TREE was cut short: run 'make apply' again"
}

refuse_unfinished_git_command() {
	local name

	for name in rebase-apply rebase-merge MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD; do
		[[ ! -e $(tree_git rev-parse --path-format=absolute --git-path $name) ]] ||
			die "$TREE is in the middle of a git am, rebase, merge or cherry-pick:" \
			    "finish or abort it"
	done
}

refuse_uncommitted() {
	local changed

	changed=$(uncommitted_paths | tr '\0' '\n')
	[[ -z $changed ]] ||
		die "$TREE has uncommitted changes (${changed%%$'\n'*}): commit or stash them"
}

refuse_diverged() {
	die "the stored series has changed since it was applied to $TREE, and that tree" \
	    "has edits of its own. See \"When both have changed\" in docs/queue.md."
}

# uninterrupted COMMAND...: runs it in a process group of its own, out of reach
# of Ctrl-C. Not to be used as a condition, which would turn errexit off in it.
uninterrupted() {
	trap '' INT TERM HUP
	set -m
	"$@" </dev/null &
	set +m
	wait $!
	trap - INT TERM HUP
}
