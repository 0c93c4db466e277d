# SPDX-License-Identifier: GPL-2.0-only
# "make test" from an empty cache, downloads included. It leaves that cache for test-warm.

. "$TOP/scripts/bench.d/lib/make-test.sh"

measure() {
	lock bench-cache-of-test
	rm -rf "$TEST_CACHE"
	mkdir "$TEST_CACHE"
	measure_make_test
}

report() {
	report_make_test 'from an empty cache' 50
}
