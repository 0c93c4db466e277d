# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Makes tests for the kernels that really have a queue. Source it after tap.sh.

# Those that scripts/test was asked for, else all.
real_bases() {
	[[ -z ${TESTED_BASES:-} ]] || { echo "$TESTED_BASES" && return; }
	bash -c '. "$1/common.sh"; . "$1/base.sh"; echo "${BASES[@]%%[[:space:]]*}"' - "$CHECKOUT/scripts/lib"
}

# for_each_lts_base FUNCTION: it runs with BASE set.
for_each_lts_base() {
	local base

	[[ $(real_bases) != mainline ]] || eval "test_$1() { skip 'only for LTS kernels'; }"
	for base in $(real_bases); do
		[[ $base == mainline ]] || eval "test_$1_on_$base() { BASE=$base $1; }"
	done
}
