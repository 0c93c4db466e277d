# SPDX-License-Identifier: GPL-2.0-only
# What apply has recorded about the open tree.
#
# The record is a few refs under $RECORD:
#
#   base      the commit under the queue
#   applied   the commit that equals the stored series
#   series    a blob: that series' id, whether a conflict kept apply from
#             finishing, then the names of the skipped patches
#   origin    a blob: the branch from which apply started
#   from, to  only while apply changes the tree's files
#
# A repository has a record, and a branch, for each line of work that got the queue:
# the first goes by BASE, and the others by BASE+ORIGIN.
#
# A tree without git has them in a shadow repository in the cache, whose
# commits hold only the files that the queue touches.

. "$TOP/scripts/lib/queue/tree.sh"

declare -A RECORDED=()

use_record() {
	RECORD=refs/connectx/$1 BRANCH=connectx/$1
}

# list_records BASE: the first also if it does not exist.
list_records() {
	echo "$1"
	[[ $TREE_KIND != git ]] ||
		tree_git for-each-ref --format='%(refname:lstrip=2)' "refs/connectx/$1+*/applied" | sed 's|/applied$||'
}

# Or nothing, if HEAD is detached.
current_branch() {
	local ref

	ref=$(tree_git symbolic-ref -q HEAD) || true
	printf '%s\n' "${ref#refs/heads/}"
}

# is_free_for BRANCH: the record is not that of another line of work.
is_free_for() {
	local base origin=

	[[ -n $(resolve "refs/heads/$BRANCH") ]] || return 0
	[[ -z $(tree_git for-each-ref --format='%(worktreepath)' "refs/heads/$BRANCH") ]] || return 1
	base=$(resolve "$RECORD/base")
	[[ -n $base && $base != "$(resolve HEAD)" ]] || return 0
	[[ -z $(resolve "$RECORD/origin") ]] || origin=$(tree_git cat-file blob "$RECORD/origin")
	if [[ -n $origin && -n $1 ]]; then
		[[ $origin == "$1" ]]
	else
		tree_git merge-base --is-ancestor "$base" HEAD
	fi
}

# choose_record BASE: the one that HEAD has, or else the one that apply may write.
choose_record() {
	local current name count=1

	current=$(current_branch)
	if [[ $current == "connectx/$1"?(+*) ]]; then
		use_record "${current#connectx/}"
		return
	fi
	for name in $(list_records "$1"); do
		use_record "$name"
		! has_queue || return 0
	done
	name=${current//\//-}
	name=$1+${name:-$(tree_git rev-parse --short=12 HEAD)}
	use_record "$1"
	is_free_for "$current" || use_record "$name"
	until is_free_for "$current"; do
		use_record "$name-$((++count))"
	done
}

# open_record BASE [--shared]: opens the tree, and sets RECORD and BRANCH.
open_record() {
	open_tree "${@:2}"
	use_record "$1"
	[[ $TREE_KIND != git ]] || choose_record "$1"
}

# Prints a further line for git update-ref --stdin, as apply leaves the user's branch.
origin_command() {
	[[ $TREE_KIND != git || $(current_branch) == "$BRANCH" ]] ||
		printf '\nupdate %s %s' "$RECORD/origin" "$(current_branch | tree_git hash-object -w --stdin)"
}

# recorded base|applied|series|partial|skipped: as has_queue found it.
recorded() {
	printf '%s\n' "${RECORDED[$1]:-}"
}

# Reads the record. Succeeds if the tree, as it is now, holds the queue that it describes.
has_queue() {
	local lines foreign

	RECORDED[base]=$(resolve "$RECORD/base")
	RECORDED[applied]=$(resolve "$RECORD/applied")
	[[ -n ${RECORDED[base]} && -n ${RECORDED[applied]} ]] || return 1
	mapfile -t lines < <(tree_git cat-file blob "$RECORD/series")
	RECORDED+=([series]=${lines[0]} [partial]=${lines[1]} [skipped]=${lines[*]:2})

	if [[ $TREE_KIND != git ]]; then
		# The record outlives a tree that is unpacked again, and so may the queue's new files.
		scratch_git ls-tree -rz --name-only "${RECORDED[base]}" | sort -z >"$SCRATCH/old"
		changed_paths "${RECORDED[base]}" "${RECORDED[applied]}" |
			comm -z -12 - "$SCRATCH/old" >"$SCRATCH/written"
		uncommitted_paths | comm -z -13 - "$SCRATCH/written" >"$SCRATCH/intact"
		[[ -s $SCRATCH/intact ]]
	elif [[ $(current_branch) != "$BRANCH" ]]; then
		[[ ${RECORDED[applied]} != "${RECORDED[base]}" && $(current_branch) != "${BRANCH%%+*}"?(+*) ]] &&
			tree_git merge-base --is-ancestor "${RECORDED[applied]}" HEAD
	elif [[ ${RECORDED[applied]} != "${RECORDED[base]}" ]]; then
		# The branch may have been reset to the base, or to another branch.
		foreign=$(foreign_ref)
		! tree_git merge-base --is-ancestor HEAD "${foreign:-${RECORDED[base]}}"
	fi
}

# has_queue_subject RANGE
has_queue_subject() {
	grep -qxFf <(tree_git log --format=%s "${RECORDED[base]}..${RECORDED[applied]}") \
		<(tree_git log --format=%s "$1")
}

# Prints a branch or tag without the queue that has the first commit above the recorded base.
foreign_ref() {
	local first ref

	first=$(tree_git rev-list --first-parent "${RECORDED[base]}..HEAD" | tail -n 1)
	[[ -n $first ]] && ! has_queue_subject "$first^!" || return 0
	while read -r ref; do
		if [[ $ref != "refs/heads/$BRANCH" ]] && ! has_queue_subject "${RECORDED[base]}..$ref"; then
			echo "$ref"
			return
		fi
	done < <(tree_git for-each-ref --format='%(refname)' --contains "$first" refs/{heads,remotes,tags})
}

refuse_moved_base() {
	if [[ $(tree_git show "${RECORDED[base]}:Makefile" | parse_release) != "$RELEASE" ]] ||
	   ! tree_git merge-base --is-ancestor "${RECORDED[base]}" HEAD || [[ -n $(foreign_ref) ]]; then
		die "the branch has moved to another base. Name the commit under the queue:" \
		    "git update-ref $RECORD/base COMMIT"
	fi
}

# record_commands BASE APPLIED SERIES_ID PARTIAL 'SKIPPED...': prints input for git update-ref --stdin.
record_commands() {
	local blob skipped

	read -ra skipped <<<"$5"
	blob=$(printf '%s\n' "$3" "$4" "${skipped[@]}" | tree_git hash-object -w --stdin)
	printf 'update %s %s\n' "$RECORD/base" "$1" "$RECORD/applied" "$2" "$RECORD/series" "$blob"
}

# The files that a shadow repository knows.
recorded_paths() {
	{
		scratch_git ls-tree -rz --name-only "${RECORDED[base]}"
		scratch_git ls-tree -rz --name-only "${RECORDED[applied]}"
	} | sort -zu
}

# Prints a git tree of the files of interest as they were before apply.
plain_tree_without_queue() {
	recorded_paths | comm -z -13 - "$PATHS" >"$SCRATCH/unrecorded"
	overlay "$(tree_of_folder "$TREE" "$SCRATCH/unrecorded")" "${RECORDED[base]}"
}

# Known files that differ from the last commit.
uncommitted_paths() {
	if [[ $TREE_KIND == git ]]; then
		tree_git status --porcelain -z -uno --no-renames --ignore-submodules | cut -z -c 4-
	else
		recorded_paths >"$SCRATCH/recorded"
		changed_paths "${RECORDED[applied]}" "$(tree_of_folder "$TREE" "$SCRATCH/recorded")"
	fi
}

refuse_interrupted_apply() {
	[[ -z $(resolve "$RECORD/to") ]] ||
		die "an apply to $TREE was cut short: run 'make apply' again"
}

refuse_uncommitted() {
	local changed

	changed=$(uncommitted_paths | tr '\0' '\n')
	[[ -z $changed ]] ||
		die "$TREE has uncommitted changes (${changed%%$'\n'*}): commit or stash them"
}

# What is made from the stored patches would lack these edits.
refuse_unrefreshed() {
	local tip

	if has_queue; then
		tip=$(resolve HEAD)
		[[ $TREE_KIND == git ]] || tip=${RECORDED[applied]}
		[[ $(uncommitted_paths | wc -c) == 0 ]] || tip=uncommitted
	else
		tip=$(resolve "refs/heads/$BRANCH")
		[[ -n $tip && -n ${RECORDED[applied]} && $tip != "${RECORDED[base]}" ]] || return 0
	fi
	[[ $tip == "${RECORDED[applied]}" ]] ||
		die "the queue in $TREE has edits that are not in patches/: commit them on $BRANCH, and run" \
		    "'make refresh' with that KDIR"
}

refuse_diverged() {
	die "the stored series has changed since it was applied to $TREE, and that tree" \
	    "has edits of its own. See \"When both have changed\" in docs/queue.md."
}
