# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What every script needs: the checkout, the cache, errors, locks and logged steps.

set -euo pipefail
shopt -s inherit_errexit

TOP=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd -P)
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/connectx-series
[[ $CACHE == /* ]] || CACHE=$PWD/$CACHE
export TOP CACHE

# Progress goes to stderr: stdout belongs to results.
say() {
	printf '%s\n' "$*" >&2
}

die() {
	say "error: $*"
	exit 1
}

# need TOOL...
need() {
	local tool missing=()

	for tool; do
		command -v "$tool" >/dev/null || missing+=("$tool")
	done
	((${#missing[@]} == 0)) || die "missing tools: ${missing[*]}"
}

# lock NAME: held until this shell, or subshell, and its children exit.
lock() {
	local fd

	mkdir -p "$CACHE/locks"
	exec {fd}>"$CACHE/locks/$1"
	flock -n "$fd" && return
	say "waiting for another run to finish with $1"
	flock "$fd"
}

# A short cache key for standard input.
digest() {
	sha256sum | cut -c1-16
}
