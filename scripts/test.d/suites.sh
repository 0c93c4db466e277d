# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets all, bases and state
# Every suite, in the order in which they start. Each prints TAP.
#
# A "shared" suite runs beside others; one that is "alone" uses all cores itself. One in the
# "background" mostly waits, so even those that are alone start beside it.
# "make test" runs the quick tier, and "make test-all" both.

. "$TOP/scripts/lib/base.sh"
. "$TOP/scripts/lib/queue/cover.sh"

# base_suite TEST TIER CORES NAME COMMAND...: for each base under test of which "TEST BASE" is true.
base_suite() {
	local base

	for base in "${bases[@]}"; do
		! "$1" "$base" >/dev/null || suite "$2" "$3" "$4-$base" env BASE="$base" "${@:5}"
	done
}

each() { true; }
first() { [[ $1 == "${bases[0]}" ]]; }
later() { ! first "$1"; }
mainline() { [[ $1 == mainline ]]; }
has_kabi() { [[ -e $(kabi_series_of "$1") ]]; }
has_mutants() { [[ -s $(base_file "$1" mutants.sh) ]]; }

# From an empty cache, "make test" has time for the first base's kselftests, and the others' samples.
sample_suites() {
	local base sample

	for base in "${bases[@]:1}"; do
		read -ra sample <<<"$(base_setting "$base" sample)"
		[[ $all == true || -z ${sample[*]} ]] ||
			suite "$1" "$2" "$3-$base" env BASE="$base" "${@:4}" "${sample[@]}"
	done
}

# submission_suites TIER CORES NAME COMMAND...
submission_suites() {
	local name

	for name in $(list_covers); do
		base_suite mainline "$1" "$2" "$3-$name" "${@:4}" "$name"
	done
}

# tooling_suites TIER CORES SUFFIX FILE...: these set BASE and KDIR themselves.
tooling_suites() {
	local file

	for file in "${@:4}"; do
		suite "$1" "$2" "tooling-$(basename "$file" .test)$3" \
			env -u BASE -u KDIR TESTED_BASES="${bases[*]}" "$file"
	done
}

kselftest=(scripts/kselftest ${state:+"--resume=$state/scenarios"})

#			tier	cores	name			command
suite			quick	alone	lint			scripts/lint
suite			quick	alone	selftests-patch		scripts/sync-selftests --check
suite			quick	alone	model			make -s -j "$JOBS" -C selftests/model check O="$BUILD"
base_suite each		quick	shared	check			scripts/check --tap --quick
tooling_suites		quick	shared	''			selftests/tooling/*.test
base_suite first	quick	alone	kselftest		"${kselftest[@]}"
sample_suites		quick	alone	kselftest-sample	"${kselftest[@]}"
base_suite first	quick	shared	judges			scripts/judge pingpong diags
base_suite first	slow	shared	judges-slow		scripts/judge perftest node-exporter ucx pyverbs
base_suite first	slow	shared	judges-unpatched	scripts/judge --unpatched
base_suite later	slow	alone	kselftest		"${kselftest[@]}"
base_suite each		slow	alone	kselftest-unpatched	"${kselftest[@]}" --unpatched
base_suite has_kabi	slow	alone	kselftest-debian	"${kselftest[@]}" --debian
base_suite has_kabi	slow	shared	check-kabi		env KABI=1 scripts/check --tap --quick
submission_suites	slow	alone	submission		scripts/test-submission "${kselftest[@]:1}"
base_suite has_mutants	slow	background	mutations	scripts/test-mutations
base_suite each		slow	alone	check-slow		scripts/check --tap --slow
tooling_suites		slow	shared	-slow			selftests/tooling/slow/*.test
base_suite is_from_debian slow	shared	point-releases		scripts/test-point-releases
base_suite each		slow	alone	kselftest-debug		"${kselftest[@]}" --debug
base_suite mainline	slow	alone	kselftest-debug-unpatched	"${kselftest[@]}" --debug --unpatched \
										debug-mainline-xsk
