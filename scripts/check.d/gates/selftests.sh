# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The kselftests build and install without the later patches, and with no warning.

TIER=quick
INPUT=tools
USES_SOURCE=true
TOOLS='ccache gcc make rsync'

FOLDER=tools/testing/selftests/rdma

identify() {
	gcc --version
}

judge() {
	[[ -n $(change_diff --raw "$FOLDER") ]] || not_applicable
	use_source "$AFTER"
	mkdir "$WORK/output"
	env -i PATH="$PATH" CCACHE_DIR="$CACHE/ccache" make -s -j "$JOBS" -C "$FOLDER" \
		CC='ccache gcc' USERCFLAGS=-Werror OUTPUT="$WORK/output" INSTALL_PATH="$WORK/installed" \
		install >"$WORK/log" 2>&1 && return
	cat "$WORK/log"
	broken_build
}
