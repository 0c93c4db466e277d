# SPDX-License-Identifier: GPL-2.0-only
# A throwaway git repository that holds only the files of interest. Patches are
# tried here: it is quick, it harms no tree, and no user's git settings reach it.

export LC_ALL=C
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_COMMON_DIR
unset GIT_DIFF_OPTS GIT_EXTERNAL_DIFF

STAND_IN_IDENTITY=(-c user.name=connectx-series -c user.email=nobody@invalid)

# git as it comes, without the user's or the system's settings.
stock_git() {
	GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 \
		GIT_CONFIG_COUNT=0 GIT_CONFIG_PARAMETERS='' \
		git --literal-pathspecs -c core.attributesFile=/dev/null \
		-c core.excludesFile=/dev/null -c gc.auto=0 -c maintenance.auto=false \
		"${STAND_IN_IDENTITY[@]}" "$@"
}

# new_repository DIR [OPTION...]: one that stores files byte for byte.
new_repository() {
	stock_git init -q --bare --template= "${@:2}" "$1"
	mkdir -p "$1/info"
	printf '%s\n' '* -text -filter -ident' '*.[ch] diff=cpp' >"$1/info/attributes"
}

scratch_git() {
	stock_git -C "$SCRATCH" --git-dir="$SCRATCH/git" "$@"
}

# scratch_git_in DIR ARGUMENT...: with DIR as the work tree.
scratch_git_in() {
	stock_git -C "$1" --git-dir="$SCRATCH/git" --work-tree=. "${@:2}"
}

# open_scratch OBJECT_FORMAT
open_scratch() {
	SCRATCH=$(realpath -- "$(mktemp -d)")
	trap 'rm -rf "$SCRATCH"' EXIT
	new_repository "$SCRATCH/git" --object-format="$1"
	PATHS=$SCRATCH/paths
	: >"$PATHS"
}

# Adds the NUL-terminated paths on standard input to the files of interest.
add_paths() {
	sort -zu -o "$PATHS" - "$PATHS"
}

# tree_of_folder DIR [LIST]: prints a git tree of those files as DIR has them.
tree_of_folder() {
	scratch_git read-tree --empty
	scratch_git_in "$1" update-index --add --remove -z --stdin <"${2:-$PATHS}"
	scratch_git write-tree
}

# tree_of_commit COMMIT [LIST]: prints a git tree of those files as COMMIT has them.
tree_of_commit() {
	local paths

	scratch_git read-tree --empty
	# In batches: git tries every path on every file, and a command line has its limit.
	while mapfile -d '' -n 500 paths && ((${#paths[@]})); do
		scratch_git ls-tree -rz "$1" -- "${paths[@]}" </dev/null
	done <"${2:-$PATHS}" | scratch_git update-index -z --index-info
	scratch_git write-tree
}

# overlay LOWER UPPER: prints the tree with the files of both.
overlay() {
	scratch_git read-tree "$1"
	scratch_git ls-tree -rz "$2" | scratch_git update-index -z --index-info
	scratch_git write-tree
}

# export_tree TREE DIR
export_tree() {
	mkdir -p "$2"
	scratch_git read-tree "$1"
	scratch_git_in "$2" checkout-index -af
}

# changed_paths FROM TO [OPTION...]
changed_paths() {
	scratch_git diff-tree -r -z --name-only "${@:3}" "$1" "$2"
}
