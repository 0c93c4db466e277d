# SPDX-License-Identifier: GPL-2.0-only
# Finds and opens the kernel tree to work on.

. "$TOP/scripts/lib/base.sh"
. "$TOP/scripts/lib/queue/scratch.sh"

# work_tree BASE: prints where "make apply" keeps a git tree for those who have none.
work_tree() {
	local name

	name=work/linux-$1-$(digest <<<"$TOP")
	# Earlier releases kept it in the cache.
	if [[ -d $CACHE/$name && ! -e $DATA_HOME/$name ]]; then
		printf '%s\n' "$CACHE/$name"
	else
		printf '%s\n' "$DATA_HOME/$name"
	fi
}

# move_out_of_cache TREE: it goes only once its copy is whole.
move_out_of_cache() (
	local new=$DATA_HOME/work/${1##*/}

	lock_folder "$1"
	[[ ! -e $new ]] || return 0
	say "moving the work tree from $1 to $new"
	{ mkdir -p "${new%/*}" && rm -rf "$new.new" && cp -a --reflink=auto "$1" "$new.new" && mv -T "$new.new" "$new"; } ||
		die "cannot write $new. The work tree stays in $1: set XDG_DATA_HOME to a folder with room for it"
	rm -rf "$1"
	user_git "$new" worktree repair >&2
)

# find_tree BASE KDIR: sets TREE, and TREE_KIND to git, plain or (never written) pristine.
find_tree() {
	local release

	TREE_KIND=plain TREE=${2:-$(work_tree "$1")}
	if [[ -z $2 && $TREE == "$CACHE"/work/* && $CACHE != "$DATA_HOME" ]]; then
		move_out_of_cache "$TREE" || exit
		TREE=$(work_tree "$1")
	fi
	if [[ -z $2 ]] && release=$(kernel_release "$TOP/kernel") && fits "$1" "$release"; then
		TREE=$TOP/kernel
	elif [[ ! -d $TREE ]]; then
		TREE=$(source_of "$1")
		TREE_KIND=pristine
		return
	fi
	[[ ! -e $TREE/.git ]] || TREE_KIND=git
}

# copy_source FROM TO CP_OPTION...: without its .git, through which git would write to the original.
copy_source() {
	find "$1/" -mindepth 1 -maxdepth 1 ! -name .git -exec cp -a "${@:3}" -t "$2" -- {} +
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

# Names the pristine source in TREE, which does not change under one path and release.
pristine_id() {
	digest <<<"$(kernel_release "$TREE") ${TREE#"$CACHE"/}"
}

# user_git DIR ARGUMENT...: with the user's settings, but none of their hooks.
user_git() {
	GIT_OPTIONAL_LOCKS=0 git -C "$1" -c core.hooksPath=/dev/null -c core.fsmonitor=false "${@:2}"
}

tree_git() {
	if [[ $TREE_KIND == git ]]; then
		user_git "$TREE" "$@"
	else
		stock_git -C "$TREE" --git-dir="$SHADOW" --work-tree=. "$@"
	fi
}

# resolve NAME: prints the object's id, or nothing.
resolve() {
	[[ $TREE_KIND == git || -d $SHADOW ]] || return 0
	tree_git rev-parse -q --verify "$1" || true
}

# open_tree [--shared]: locks TREE, sets RELEASE and SHADOW, and opens a scratch repository that
# can read the objects of the tree, or of its shadow.
open_tree() {
	local format=sha1 objects

	lock_folder "$TREE" "$@"
	RELEASE=$(kernel_release "$TREE") || die "$TREE is not the top of a kernel source tree"
	[[ $TREE_KIND == git ]] || ! grep -qm 1 $'\r$' "$TREE/Makefile" ||
		die "$TREE has CRLF line ends, and no git to undo them: unpack it again"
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

refuse_unfinished_git_command() {
	local name

	for name in rebase-apply rebase-merge MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD; do
		[[ ! -e $(tree_git rev-parse --path-format=absolute --git-path $name) ]] ||
			die "$TREE is in the middle of a git am, rebase, merge or cherry-pick:" \
			    "finish or abort it"
	done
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
