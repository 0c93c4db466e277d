# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Builds selftests/rdma with the kernel's own kselftest makefiles.

KSELFTEST_FRAMEWORK=(
	scripts/subarch.include
	tools/testing/selftests/{Makefile,lib.mk,run_kselftest.sh}
	tools/testing/selftests/{kselftest,kselftest.h,kselftest_harness.h}
)

# build_tests DIR. kbuild cannot stand every path, so this works under /tmp.
build_tests() {
	local source=$CACHE/kselftest/source work selftests

	"$TOP/scripts/stage" --unpatched "$source"
	work=$(mktemp -d /tmp/kselftest.XXXXXXXX)
	# shellcheck disable=SC2064 # the variable is gone by then
	trap "rm -rf $work" EXIT
	selftests=$work/tools/testing/selftests

	tar -C "$source" -c "${KSELFTEST_FRAMEWORK[@]}" | tar -C "$work" -x
	cp -R "$TOP/selftests/rdma" "$selftests"
	env -u MAKEFLAGS -u MAKELEVEL make -C "$selftests" -j"$JOBS" TARGETS=rdma FORCE_TARGETS=1 \
		USERCFLAGS=-Werror install
	rm -rf "$1.new"
	mv "$selftests/kselftest_install" "$1.new"
	mv "$1.new" "$1"
}

# Prints the folder that holds run_kselftest.sh.
install_tests() {
	local key dir

	key=$({
		"$TOP/scripts/stage" --unpatched --id
		cat "${BASH_SOURCE[0]}"
		tar -C "$TOP/selftests" -c --sort=name --mtime=@0 rdma
	} | digest)
	dir=$CACHE/kselftest/installed/$key

	lock kselftest
	mkdir -p "${dir%/*}"
	[[ -d $dir ]] || step kselftest "Building the kselftests" build_tests "$dir"
	touch "$dir"
	prune 8 "${dir%/*}"/*
	echo "$dir"
}
