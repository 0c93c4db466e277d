# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The folder that the user names for a command's results.

# Makes OUT an absolute path to a folder, which no other run writes to until this one ends.
open_out() {
	local fd

	expand_tilde OUT
	mkdir -p -- "$OUT" 2>/dev/null || true
	[[ -d $OUT && -w $OUT ]] || die "OUT=$OUT is not a folder that you can write to"
	OUT=$(realpath -- "$OUT")
	exec {fd}<"$OUT"
	flock "$fd"
}
