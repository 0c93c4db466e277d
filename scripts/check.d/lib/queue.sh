# SPDX-License-Identifier: GPL-2.0-only
# The queue as the gates see it: a commit for each patch in the scratch repository,
# and SOURCE, a kernel tree that can be put into the state of any of them.
#
# A gate judges a "change": a patch, by its index in PATCHES, or the whole "queue".

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/lib/queue/merged.sh"
. "$TOP/scripts/lib/queue/mirror.sh"

# Pathspecs of what kbuild reads.
KERNEL_CODE=(. ':!tools' ':!Documentation' ':!MAINTAINERS')

# Sets SOURCE; ORIGIN, which names the unpatched source; the commits ROOT and TIP;
# and for the patches that the source lacks:
#
#   INDEXES     their indexes in PATCHES
#   COMMITS     their commits, by index
open_queue() {
	local -A run
	local i commits

	SOURCE=$CACHE/build/$BASE-check
	read_queue "$BASE"
	lock "build-$BASE-check"
	"$TOP/scripts/stage" --unpatched "$SOURCE"
	# shellcheck disable=SC2034 # for the gates
	ORIGIN=$(staged "$SOURCE" id)
	open_scratch sha1
	load_patches "$TOP/patches" "${PATCHES[@]}"
	printf 'MAINTAINERS\0' | add_paths
	[[ -z $KDIR || ! -e $KDIR/.git ]] || note_merged "$KDIR" HEAD
	replay "$(tree_of_folder "$SOURCE")" run
	[[ -z ${run[pending]} ]] || die "the series does not fit Linux $(kernel_release "$SOURCE")"
	report_skipped "${run[skipped]}"

	ROOT=${run[root]} TIP=${run[tip]} INDEXES=() COMMITS=()
	mapfile -t commits < <(scratch_git rev-list --reverse "$ROOT..$TIP")
	for i in "${!PATCHES[@]}"; do
		[[ " ${run[skipped]} " != *" ${PATCHES[i]} "* ]] || continue
		COMMITS[i]=${commits[${#INDEXES[@]}]}
		INDEXES+=("$i")
	done
}

# select_change INDEX|queue: sets the commits BEFORE and AFTER, and for a patch its file, PATCH.
# shellcheck disable=SC2034 # for the gates
select_change() {
	CHANGE=$1
	if [[ $1 == queue ]]; then
		BEFORE=$ROOT AFTER=$TIP
	else
		BEFORE=${COMMITS[$1]}^ AFTER=${COMMITS[$1]} PATCH=$TOP/patches/${PATCHES[$1]}
	fi
}

# diff_trees ARGUMENT...: git diff-tree, with patterns in its pathspecs.
diff_trees() {
	scratch_git --no-literal-pathspecs -c core.quotePath=false diff-tree -r "$@"
}

# change_diff OPTION [PATHSPEC...]
change_diff() {
	diff_trees "$1" "$BEFORE" "$AFTER" -- "${@:2}"
}

# touched_files [PATHSPEC...]: those that the change does not remove.
touched_files() {
	diff_trees --name-only --diff-filter=d "$BEFORE" "$AFTER" -- "$@"
}

# The touched .c and .h files, but for the programs under tools/.
touched_sources() {
	touched_files '*.[ch]' ':!tools'
}

commit_message() {
	scratch_git log -1 --format=%B "$AFTER"
}

# export_file COMMIT FILE DIR: as DIR/FILE, which is empty if COMMIT has no such file.
export_file() {
	mkdir -p "$(dirname "$3/$2")"
	: >"$3/$2"
	[[ -z $(scratch_git ls-tree "$1" -- "$2") ]] || scratch_git cat-file blob "$1:$2" >"$3/$2"
}

# use_source COMMIT: tells scripts/stage first which files it will have to put back.
use_source() {
	rm -f "$SOURCE/.staged/id"
	sort -zu -o "$SCRATCH/staged-paths" "$PATHS" "$SOURCE/.staged/paths"
	mv "$SCRATCH/staged-paths" "$SOURCE/.staged/paths"
	mirror_tree "$1" "$SOURCE" "$PATHS"
	cd "$SOURCE" || exit
}

# Each input_* function prints all that the gates with that INPUT read of a change.
# "after" parts it from the earlier patches, or two changes could print the same.

input_mail() {
	cat "$PATCH"
}

input_files() {
	echo "$ORIGIN"
	change_diff --raw
}

# Of the .c files that only earlier patches touch, just the definitions count: unless
# this one changes a header, for which any of them may be compiled.
input_code() {
	local own

	echo "$ORIGIN"
	own=$(change_diff --raw "${KERNEL_CODE[@]}")
	echo "$own after"
	[[ -n $own ]] || return 0
	if grep -qv '\.c$' <<<"$own"; then
		diff_trees "$ROOT" "$BEFORE" -- "${KERNEL_CODE[@]}"
	else
		diff_trees "$ROOT" "$BEFORE" -- "${KERNEL_CODE[@]}" ':!*.c'
		diff_trees -U0 "$ROOT" "$BEFORE" -- '*.c' ':!tools' | sed -n '/^[-+][^[:space:]]/p'
	fi
}

input_tools() {
	echo "$ORIGIN"
	change_diff --raw tools include/uapi/rdma
	echo after
	diff_trees "$ROOT" "$BEFORE" -- tools include/uapi/rdma
}
