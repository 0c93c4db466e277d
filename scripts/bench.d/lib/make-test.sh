# SPDX-License-Identifier: GPL-2.0-only
# One run of "make test" on all bases, in a cache of its own that outlives the benchmark.

# shellcheck disable=SC2034 # for scripts/bench
ONLY_BY_NAME=true
TEST_CACHE=$CACHE/bench/cache-of-test
MEMORY_LIMIT_MIB=8192

# note_memory PID
note_memory() {
	ps -e -o pid=,ppid=,rss= | awk -v root="$1" -f "$BENCH_DIR/lib/tree-memory.awk" \
		>>"$SAMPLES/memory-each-second"
}

# watch_memory PID: until it is gone.
watch_memory() {
	while sleep 1 && [[ -e /proc/$1 ]]; do
		note_memory "$1"
	done
}

measure_make_test() {
	local self=$BASHPID watcher

	need make ps
	say "XDG_CACHE_HOME is $TEST_CACHE"
	note_memory "$self"
	watch_memory "$self" &
	watcher=$!
	timed test env -u BASE XDG_CACHE_HOME="$TEST_CACHE" make --no-print-directory -C "$TOP" test
	kill "$watcher"
	sample memory "$(sort -n "$SAMPLES/memory-each-second" | tail -n 1)"
}

# report_make_test CACHE_STATE MINUTES
report_make_test() {
	heading "make test, $1: $(tail -n 1 "$SAMPLES/test.log")" 'make test'
	time_rows 'Wall time' test - $(($2 * 60))
	row 'Peak memory, MiB' memory - "$MEMORY_LIMIT_MIB"
}
