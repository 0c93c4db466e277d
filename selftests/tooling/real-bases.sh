# SPDX-License-Identifier: GPL-2.0-only
# Makes tests for the kernels that really have a queue. Source it after tap.sh.

# ask_bases FUNCTION ARGUMENT...: one of scripts/lib/base.sh.
ask_bases() {
	bash -c '. "$0/common.sh"; . "$0/base.sh"; "$@"' "$CHECKOUT/scripts/lib" "$@"
}

# Those that scripts/test was asked for, else all.
real_bases() {
	echo "${TESTED_BASES:-$(ask_bases list_bases)}"
}

# need_source BASE: skips if this host has no way to get it, unless that base is the first.
need_source() {
	local reason status=0

	reason=$(ask_bases source_of "$1" 2>&1) || status=$?
	[[ $status != 3 || $(real_bases | xargs) == "$1"?( *) ]] || skip "${reason##*$'\n'}"
}

# for_each_base FUNCTION: it runs with BASE set.
for_each_base() {
	local base

	for base in $(real_bases); do
		eval "test_$1_on_$base() { need_source $base; BASE=$base $1; }"
	done
}

# for_each_lts_base FUNCTION
for_each_lts_base() {
	local base found=false

	for base in $(real_bases); do
		ask_bases debian_release "$base" >/dev/null || continue
		eval "test_$1_on_$base() { BASE=$base $1; }"
		found=true
	done
	$found || eval "test_$1() { skip 'only for the LTS kernels of Debian'; }"
}
