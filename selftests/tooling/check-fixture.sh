# SPDX-License-Identifier: GPL-2.0-only
# A copy of the project whose queue the test writes, for the real kernel. It shares
# the cache for the source and the build folders, but keeps its results apart.

. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"

# A file of ib_core that is quick to compile.
SMALL_FILE=drivers/infiniband/core/packer.c
TRAILERS='Upstream-Status: Pending [next]'

author_git() {
	GIT_CONFIG_GLOBAL=/dev/null git -C "$TMP/author" -c user.name=Dev -c user.email=dev@example.org "$@"
}

# use_base BASE: with an empty queue.
use_base() {
	export BASE=$1
	LINUX=$(scripts/fetch "linux-$BASE")
	SERIES=series
	[[ $BASE == 6.12 ]] || SERIES=patches/series.$BASE
	: >"$SERIES"
	rm -rf "$TMP/author"
	git init -q "$TMP/author"
	author_git commit -q --allow-empty -m Linux
}

set_up() {
	local shared=${XDG_CACHE_HOME:-$HOME/.cache}/connectx-series folder

	unset KDIR
	mkdir -p project/patches/{covers,topic} cache/connectx-series
	for folder in build ccache downloads locks source-ids src; do
		mkdir -p "$shared/$folder"
		ln -s "$shared/$folder" cache/connectx-series/
	done
	export XDG_CACHE_HOME=$TMP/cache XDG_DATA_HOME=$TMP/data
	cd project || exit
	cp -r "$CHECKOUT/scripts" .
	printf '%s\n' 'Subject: Features' 'Tree: rdma-next' '' Text. >patches/covers/next.txt
	printf '%s\n' 'Subject: Fixes' 'Tree: rdma-rc' '' Text. >patches/covers/rc.txt
	use_base 6.12
}

# take FILE: the author's copy of a file of the kernel, if there is such a file.
take() {
	mkdir -p "$(dirname "$TMP/author/$1")"
	[[ ! -e $TMP/author/$1 && -e $LINUX/$1 ]] || return 0
	cp "$LINUX/$1" "$TMP/author/$1"
	author_git add -f "$1"
	author_git commit -qm "Take $1" -- "$1"
}

# append FILE LINE...
append() {
	take "$1"
	[[ ! -e $TMP/author/$1 ]] || echo >>"$TMP/author/$1"
	printf '%s\n' "${@:2}" >>"$TMP/author/$1"
}

# edit FILE SED_SCRIPT
edit() {
	take "$1"
	sed -i "$2" "$TMP/author/$1"
}

# store NAME [SUBJECT [TRAILERS]]: the edits so far become the next patch, whose text may be given in TEXT.
store() {
	author_git add -Af
	author_git commit -q -m "${2:-IB/core: Add a sample}" -m "${TEXT:-It shows why. An LLM wrote this patch.}" \
		-m "${3:-$TRAILERS}"
	author_git format-patch -1 --stdout --zero-commit --no-signature >"patches/topic/$1.patch"
	echo "topic/$1.patch" >>"$SERIES"
}

# store_message NAME SUBJECT [TRAILERS]: with a harmless change.
store_message() {
	append "$SMALL_FILE" "/* $1 */"
	store "$@"
}

# check GATE...: sets OUTPUT and STATUS.
check() {
	STATUS=0
	OUTPUT=$(scripts/check "$@" 2>&1) || STATUS=$?
}

# assert_row NAME VERDICT
assert_row() {
	grep -qx "topic/$1.patch  *$2" <<<"$OUTPUT" || fail "expected $1 to be: $2" "in: $OUTPUT"
}

# assert_finding GATE NAME|queue PART...
assert_finding() {
	local title="FAIL $1: patches/topic/$2.patch" findings part

	[[ $2 != queue ]] || title="FAIL $1: the whole queue"
	assert_equal "$STATUS" 1
	assert_contains "$OUTPUT" "$title"
	findings=$(sed -n '1d; /^    /!q; p' <<<"${OUTPUT#*"$title"}")
	for part in "${@:3}"; do
		assert_contains "$findings" "$part"
	done
}

# mock TOOL BODY: it runs before the real one, but for --version.
mock() {
	mkdir -p "$TMP/bin"
	printf '#!/bin/bash\n[[ $* == *--version* ]] || { %s; }\nexec %q "$@"\n' "$2" "$(type -P "$1")" \
		>"$TMP/bin/$1"
	chmod +x "$TMP/bin/$1"
}
