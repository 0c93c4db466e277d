# SPDX-License-Identifier: GPL-2.0-only
# What the linters share: our files, and how to compile them.

# shellcheck source=scripts/lib/common.sh
. "${BASH_SOURCE[0]%/*}/../../lib/common.sh"
. "$TOP/scripts/lib/base.sh"

select_base
cd "$TOP" || exit
QEMU_GLUE=selftests/model/qemu

# our_files FIND_TEST...: everything but the kernel and the patches, tracked by git or not.
our_files() {
	find . \( -path ./.git -o -path ./.pc -o -path ./kernel -o -path ./patches \) -prune -o \
		-type f \( "$@" \) -printf '%P\n' | LC_ALL=C sort
}

# Sets C_FLAGS for FILE. Others' headers come in as system headers: they are not ours to judge.
c_flags() {
	local glib

	case $1 in
	"$QEMU_GLUE"/*)
		QEMU_TREE=${QEMU_TREE:-$(qemu_tree)}
		read -ra glib < <(pkg-config --cflags-only-I glib-2.0 | sed 's/-I/-isystem /g')
		C_FLAGS=(-std=gnu11 -D_GNU_SOURCE -isystem "$QEMU_TREE/include"
			-isystem "$QEMU_TREE/build" -isystem "$QEMU_TREE" "${glib[@]}"
			-isystem "$QEMU_TREE/host/include/generic")
		;;
	selftests/rdma/*)
		# The tests include "../kselftest_harness.h".
		KSELFTEST_TREE=${KSELFTEST_TREE:-$(kselftest_tree)}
		C_FLAGS=(-D_GNU_SOURCE= -I tools/ibspeed
			-isystem "$KSELFTEST_TREE/tools/testing/selftests/kselftest")
		;;
	tools/ibspeed/*) C_FLAGS=(-D_GNU_SOURCE= '-DIBSPEED_VERSION=""') ;;
	scripts/demo.d/*) C_FLAGS=(-I tools/ibspeed) ;;
	selftests/model/*) C_FLAGS=(-std=c11) ;;
	*) C_FLAGS=() ;;
	esac
}

# The program's folder is named after the tree that it was built in.
qemu_tree() {
	local name

	name=$("$TOP/scripts/build-qemu")
	name=$(basename "${name%/*}")
	echo "$CACHE/qemu/${name%-*}"
}

kselftest_tree() {
	"$TOP/scripts/stage" --unpatched "$CACHE/kselftest/source-$BASE"
	echo "$CACHE/kselftest/source-$BASE"
}

# in_parallel FUNCTION FILE...: runs it on each, JOBS at a time, and prints what the failures said.
in_parallel() {
	local job file files=("${@:2}") findings

	findings=$(
		for ((job = 0; job < JOBS; job++)); do
			for ((file = job; file < ${#files[@]}; file += JOBS)); do
				output=$("$1" "${files[file]}" 2>&1) ||
					printf '%s\n' "${output:-${files[file]}: failed}"
			done &
		done
		wait
	)
	[[ -z $findings ]] || printf '%s\n' "$findings"
	[[ -z $findings ]]
}

# on_c_files FUNCTION: runs it on each of our .c files, which has C_FLAGS at hand.
on_c_files() {
	local file files

	C_CHECK=$1
	mapfile -t files < <(our_files -name '*.c')
	# Fetches and builds once, before the jobs start.
	for file in "${files[@]}"; do
		c_flags "$file"
	done
	in_parallel check_c_file "${files[@]}"
}

check_c_file() {
	c_flags "$1"
	"$C_CHECK" "$1" "${C_FLAGS[@]}"
}
