# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Every suite, in the order in which they start. Each prints TAP.
#
# A "shared" suite runs beside others; one that is "alone" uses all cores itself.
# "make test" runs the quick tier, and "make test-all" both.

#	tier	cores	name			command
suite	quick	alone	lint			scripts/lint
suite	quick	alone	selftests-patch		scripts/sync-selftests --check
suite	quick	alone	model			make -s -j "$JOBS" -C selftests/model check O="$BUILD"
for file in selftests/tooling/*.test; do
	suite	quick	shared	"tooling-$(basename "$file" .test)"	"$file"
done
suite	quick	alone	kselftest		scripts/kselftest
suite	quick	alone	kselftest-unpatched	scripts/kselftest --unpatched
suite	slow	alone	builds			scripts/test-builds
suite	slow	alone	kselftest-debug		scripts/kselftest --debug
suite	slow	alone	mutations		scripts/test-mutations
