# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/port reads what this sets
# Has git merge a form of a patch into STATE, the git tree that the patches before it have made.

. "$TOP/scripts/port.d/forms.sh"

# Where a change could lie in several places, git picks the lowest, and so may see a conflict with the line below.
# Read from the end, the files get the highest. Prints the merge of the three stages, if that has no conflict.
merge_upside_down() (
	cd "$SCRATCH" || exit
	# tac needs the last newline.
	[[ -z $(tail -qc 1 stage-?) ]] || exit
	for stage in 1 2 3; do
		tac "stage-$stage" >"stage-$stage.up"
	done
	scratch_git merge-file -p stage-{2,1,3}.up | tac
)

# merge_diff TREE DIFF [-R]: prints the number of conflicts, and the tree that results if the diff wins them.
# Fails if git cannot merge, for want of a file or of its ancestor.
merge_diff() {
	local mode blob stage path found conflicts=''

	scratch_git read-tree "$1"
	if ! scratch_git apply --cached --3way --whitespace=nowarn "${@:3}" "$2" 2>/dev/null; then
		while read -rd '' mode blob stage path; do
			scratch_git cat-file blob "$blob" >"$SCRATCH/stage-$stage"
			[[ $stage == 3 ]] || continue
			touch "$SCRATCH/stage-1"
			found=0
			blob=$(merge_upside_down | scratch_git hash-object -w --stdin) || {
				scratch_git merge-file -p stage-{2,1,3} >/dev/null || found=$?
				blob=$(scratch_git merge-file -p --theirs stage-{2,1,3} | scratch_git hash-object -w --stdin)
			}
			conflicts=$((conflicts + found))
			scratch_git update-index --cacheinfo "$mode" "$blob" "$path"
			rm "$SCRATCH"/stage-?
		done < <(scratch_git ls-files -uz)
		[[ -n $conflicts ]] || return 1
	fi
	echo "${conflicts:-0} $(scratch_git write-tree)"
}

# merge_best_form NAME QUEUE...: takes the first form with the fewest conflicts. Sets MERGED_FROM and MERGED_NAME, and
# writes the patch to $SCRATCH/merged. Fails if the tree has its changes.
merge_best_form() {
	local queue form result stem='' best='' before=$STATE

	for queue in "${@:2}"; do
		form=${FORM["$queue $1"]}
		result=$(merge_diff "$before" "${FORMS_IN[$queue]}/${form%% *}.diff") || result=
		if [[ -z $stem || (-n $result && (-z $best || ${result% *} -lt ${best% *})) ]]; then
			best=$result stem=${FORMS_IN[$queue]}/${form%% *} MERGED_FROM=$queue MERGED_NAME=${form#* }
		fi
		[[ $best != '0 '* ]] || break
	done
	if [[ -z $best ]]; then
		cat "$stem".{mail,diff} >"$SCRATCH/merged"
		return
	fi
	STATE=${best#* }
	[[ $best != "0 $before" ]] || return 1
	# With the ancestor's lines in the place of each conflict, only those hunks fail on the real tree.
	[[ $best == '0 '* ]] || { result=$(merge_diff "$STATE" "$stem.diff" -R) && before=${result#* }; }
	{
		cat "$stem.mail" && echo --- && cat "$stem.notes"
		scratch_git diff-tree -r --stat=72 --summary --patch --binary --abbrev=12 "$before" "$STATE"
	} >"$SCRATCH/merged"
}
