# SPDX-License-Identifier: GPL-2.0-only
# Brings a build folder up to date. A file is written only if its content
# differs, and then gets the present time, so kbuild rebuilds just what it must.
#
# DIR/.staged remembers the id and origin of what DIR holds, and which of its
# files are not the origin's.

. "$TOP/scripts/lib/queue/tree.sh"

# files_under DIR: without its hidden folders, where the builds are.
files_under() {
	find "$1" -mindepth 1 \( -type d -name '.*' -prune -o ! -type d ! -name .git -printf '%P\0' \)
}

origin_files() {
	case $TREE_KIND in
	pristine) files_under "$TREE" ;;
	plain) untracked_paths ;;
	git) tree_git ls-files -z ;;
	esac | sort -zu
}

# copy_files FROM TO: those named on standard input. It replaces files and never
# writes into one, for they may be hard links to the pristine source.
copy_files() {
	rsync --links --checksum --force --ignore-missing-args --from0 --files-from=- "$1/" "$2/"
}

remove_files() {
	(cd "$1" && xargs -0r rm -f --)
}

# is_unused DIR: it has nothing but hidden folders, which mirror leaves alone.
is_unused() {
	[[ -z $(find "$1" -mindepth 1 -maxdepth 1 ! \( -type d -name '.*' \) -print -quit) ]]
}

# mirror_origin DIR: all but the files of interest.
mirror_origin() {
	if [[ $TREE_KIND == pristine ]] && is_unused "$1" &&
	   copy_source "$TREE" "$1" --link 2>/dev/null; then
		return
	fi
	origin_files | comm -z -23 - "$PATHS" >"$SCRATCH/wanted"
	files_under "$1" | sort -z | comm -z -23 - "$SCRATCH/wanted" | comm -z -23 - "$PATHS" |
		remove_files "$1"
	copy_files "$TREE" "$1" <"$SCRATCH/wanted"
}

# restore_origin DIR: the files that were of interest last time, and are no longer.
restore_origin() {
	comm -z -23 "$1/.staged/paths" "$PATHS" >"$SCRATCH/former"
	mirror_tree "$(tree_of_folder "$TREE" "$SCRATCH/former")" "$1" "$SCRATCH/former"
}

# mirror_tree GIT_TREE DIR LIST: the listed files become GIT_TREE's, or go.
mirror_tree() {
	rm -rf "$SCRATCH/export"
	export_tree "$1" "$SCRATCH/export"
	scratch_git ls-files -z >"$SCRATCH/exported"
	comm -z -23 "$3" "$SCRATCH/exported" | remove_files "$2"
	copy_files "$SCRATCH/export" "$2" <"$SCRATCH/exported"
}

# staged DIR id|origin
staged() {
	cat "$1/.staged/$2" 2>/dev/null || true
}

# mirror DIR ID ORIGIN_ID GIT_TREE: TREE, with the files of interest from GIT_TREE.
mirror() {
	local dir=$1 state=$1/.staged previous

	previous=$(staged "$dir" origin)
	mkdir -p "$state"
	# If this run is cut short, the next compares every file.
	rm -f "$state/id" "$state/origin"
	if [[ $previous == "$3" ]]; then
		restore_origin "$dir"
	else
		mirror_origin "$dir"
	fi
	mirror_tree "$4" "$dir" "$PATHS"
	cp "$PATHS" "$state/paths"
	echo "$3" >"$state/origin"
	echo "$2" >"$state/id"
}
