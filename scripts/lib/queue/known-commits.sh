# SPDX-License-Identifier: GPL-2.0-only
# The one reader of the table known-commits, which tells what may lie behind a conflict.

# commits_behind BASE TREE FILE...: of the commits that change one of these files, prints
# those that only one of the tree and the base has, each on a line.
commits_behind() {
	local commit bases marked mark pattern subject file expected state

	while IFS=$'\t' read -r commit bases marked mark pattern subject; do
		[[ ,$bases, == *,"$1",* ]] && expected=has || expected=lacks
		grep -qsPz -- "$mark" "$2/$marked" && state=has || state=lacks
		[[ $state != "$expected" ]] || continue
		for file in "${@:3}"; do
			# shellcheck disable=SC2053 # the table holds patterns
			[[ $file != $pattern ]] || { echo "the tree $state $commit (\"$subject\")" && break; }
		done
	done < <(text_lines "$TOP/scripts/lib/queue/known-commits" '/^\s*\(#\|$\)/d')
}
