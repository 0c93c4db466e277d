# SPDX-License-Identifier: GPL-2.0-only
# "make test" in the cache that test-cold left, where every suite that passed is reused.

. "$TOP/scripts/bench.d/lib/make-test.sh"

measure() {
	lock bench-cache-of-test
	[[ -d $TEST_CACHE ]] || die "there is no cache to run in: run scripts/bench test-cold first"
	measure_make_test
}

report() {
	report_make_test 'again in the same cache' 1
}
