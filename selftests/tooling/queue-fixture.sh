# SPDX-License-Identifier: GPL-2.0-only
# A copy of the project with a three-patch queue for a tiny kernel. Tests start
# in the copy, with a private home and cache, and no git identity.

. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

AUTHOR='Müller, "Z" Zoë <zoe@example.org>'

# A git command that may commit.
as_developer() {
	GIT_AUTHOR_NAME=Dev GIT_AUTHOR_EMAIL=dev@example.org \
		GIT_COMMITTER_NAME=Dev GIT_COMMITTER_EMAIL=dev@example.org git "$@"
}

# commit_all DIR GIT_COMMIT_OPTION...
commit_all() {
	git -C "$1" add -Af
	as_developer -C "$1" commit -q "${@:2}"
}

# plain_kernel DIR, with the .gitignore of Debian's trees.
plain_kernel() {
	mkdir -p "$1"/{drivers,include}
	printf '%s\n' 'VERSION = 6' 'PATCHLEVEL = 12' 'SUBLEVEL = 7' 'EXTRAVERSION =' >"$1/Makefile"
	printf '%s\n' '.*' '*.o' '/include/config/' '!.gitignore' '/*' '!/debian/' >"$1/.gitignore"
	seq -f 'port %g' 40 >"$1/drivers/port.c"
	seq -f 'lag %g' 40 >"$1/drivers/lag.c"
	seq -f 'other %g' 9 >"$1/drivers/other.c"
	seq -f 'old %g' 9 >"$1/include/old.h"
}

# put_in_git DIR
put_in_git() {
	git init -q -b main "$1"
	commit_all "$1" -m Linux
}

# store_patch NAME SUBJECT: of the changes in $TMP/author.
store_patch() {
	commit_all "$TMP/author" --author="$AUTHOR" --date="2026-01-0$(wc -l <series) 12:00 +0100" \
		-m "$2" -m $'Say why.\n+++ is fine here.' -m 'An LLM wrote this patch.'
	mkdir -p "patches/${1%/*}"
	git -C "$TMP/author" format-patch -1 --stdout --zero-commit --no-signature >"patches/$1"
	echo "$1" >>series
}

# set_status NAME STATUS [TRAILER...]: these become the last paragraph of its message.
set_status() {
	local IFS=$'\n'

	TRAILERS="Upstream-Status: ${*:2}" perl -0pi -e 's/(\nUpstream-Status:.*?)?^---$/\n$ENV{TRAILERS}\n---/ms' "patches/$1"
}

# The second patch changes a line of the first; the third adds and removes files.
write_queue() {
	plain_kernel "$TMP/author"
	put_in_git "$TMP/author"
	printf '%s\n' '# The queue' '' '# Speed' >series
	sed -i 's/^port 10$/speed/' "$TMP/author/drivers/port.c"
	store_patch speed/one.patch 'port: Add speed'
	sed -i 's/^speed$/exact speed/' "$TMP/author/drivers/port.c"
	store_patch speed/two.patch 'port: Make speed exact'
	printf '%s\n' '' '# LAG' >>series
	sed -i 's/^lag 5$/first/; s/^lag 30$/second/' "$TMP/author/drivers/lag.c"
	echo new >"$TMP/author/include/new.h"
	rm "$TMP/author/include/old.h"
	store_patch lag/three.patch 'lag: Add up the ports'
}

isolate() {
	unset BASE COMPILE FEATURE KABI KDIR EMAIL XDG_CONFIG_HOME XDG_DATA_HOME MAKEFLAGS "${!GIT_@}"
	export HOME=$TMP/home XDG_CACHE_HOME=$TMP/cache GIT_CONFIG_NOSYSTEM=1
	mkdir "$HOME"
	git config --global user.useConfigOnly true
}

copy_project() {
	mkdir "$TMP/the project"
	cd "$TMP/the project" || exit
	cp -r "$CHECKOUT"/{Makefile,scripts} .
}

# Sets KERNEL to a tree without git, and DEBIAN to the one that scripts/fetch prints.
set_up() {
	isolate
	copy_project
	write_queue
	KERNEL="$TMP/it's \$HOME, \"linux\""
	DEBIAN=$TMP/debian
	plain_kernel "$KERNEL"
	plain_kernel "$DEBIAN"
	printf '#!/bin/bash\necho %q\n' "$DEBIAN" >scripts/fetch
}

use_plain_kernel() {
	export KDIR=$KERNEL
}

use_git_kernel() {
	put_in_git "$KERNEL"
	use_plain_kernel
}

kernel_git() {
	as_developer -C "$KERNEL" "$@"
}

# contents DIR: every file that is not hidden, with its checksum.
contents() {
	(cd "$1" && find . -name '.?*' -prune -o -type f -exec cksum {} + | sort -k 3)
}

# Files, refs and index of KERNEL.
kernel_state() {
	contents "$KERNEL"
	[[ ! -e $KERNEL/.git ]] || {
		kernel_git for-each-ref
		kernel_git rev-parse --symbolic-full-name HEAD
		kernel_git ls-files -s
	}
}

programs_in() {
	find "$1" -name '.?*' -prune -o -type f -perm -u+x -printf '%P\n' | sort
}

queue_state() {
	contents . | grep -v ' ./scripts/'
}

assert_patched() {
	assert_equal "$(contents "$1")" "$(contents "$TMP/author")"
}

assert_unpatched() {
	assert_equal "$(contents "$1")" "$(contents "$DEBIAN")"
}

# assert_refused MESSAGE COMMAND...: it fails, and KERNEL and the queue stay as they were.
assert_refused() {
	local before

	before=$(kernel_state && queue_state)
	assert_fails "$@"
	assert_equal "$(kernel_state && queue_state)" "$before"
}

# What a git pull might bring.
change_series() {
	sed -i 's/^+second$/+pulled/' patches/lag/three.patch
	sed -i 's/^second$/pulled/' "$TMP/author/drivers/lag.c"
}

# assert_discloses FILE: whatever its line breaks.
assert_discloses() {
	[[ $(tr '\n' ' ' <"$1") =~ An\ LLM\ (found\ this\ and\ )?wrote ]] || fail "$1 does not say that an LLM wrote it"
}

# manual SECTION: that section of docs/queue.md, up to the next heading.
manual() {
	sed -n "/^#* $1\$/,/^#/p" "$CHECKOUT/docs/queue.md"
}

# take_upstream NAME...: as a point release would.
take_upstream() {
	local name

	for name; do
		patch -s -d "$KERNEL" -p1 <"patches/$name"
	done
}

# release_with SED_SCRIPT FILE: Debian's source changes, and KERNEL is that release.
release_with() {
	sed -i "$1" {"$KERNEL","$DEBIAN"}/"$2"
}

# set_release VERSION PATCHLEVEL: of KERNEL.
set_release() {
	sed -i "s/^VERSION = .*/VERSION = $1/; s/^PATCHLEVEL = .*/PATCHLEVEL = $2/" "$KERNEL/Makefile"
}

# KERNEL gets a conflict with the first patch. Of three known commits, only the first is behind it.
move_upstream() {
	sed -i 's/^port 9$/renamed/' "$KERNEL/drivers/port.c"
	printf '%s\t-\tdrivers/port.c\t%s\t%s\t%s\n' 0123456789ab 'renamed\nport 10' '*/@(port|other).c' 'Rename nine' \
		ba9876543210 absent drivers/port.c 'Not in the tree' 111111111111 renamed drivers/lag.c Elsewhere \
		>scripts/lib/queue/known-commits
}

# assert_quilts_agree SOURCE [SERIES]: on copies of it, apply, quilt and git give one tree.
assert_quilts_agree() {
	local tool

	for tool in apply quilt git; do
		cp -r "$1" "$TMP/by-$tool"
	done
	KDIR=$TMP/by-apply scripts/apply
	(
		export QUILT_PATCHES=$PWD/patches QUILT_SERIES=$PWD/${2:-series}
		cd "$TMP/by-quilt" && quilt --quiltrc - push -aq --fuzz=0
		put_in_git "$TMP/by-git"
		as_developer -C "$TMP/by-git" quiltimport
	)
	for tool in quilt git; do
		diff -r -x .pc -x .git "$TMP/by-apply" "$TMP/by-$tool"
		assert_equal "$(programs_in "$TMP/by-$tool")" "$(programs_in "$TMP/by-apply")"
	done
	assert_differs "$(contents "$TMP/by-apply")" "$(contents "$1")"
}
