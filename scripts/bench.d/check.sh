# SPDX-License-Identifier: GPL-2.0-only
# "make check" unchanged, and after an edit to the queue's last fix, beside nothing cached.

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/bench.d/lib/copies.sh"

# edit_fix: a comment behind the first short statement that it adds, so the hunks still fit.
edit_fix() {
	sed -E '0,/^\+\t.{1,50}[;:]$/ s,^\+\t.{1\,50}[;:]$,& /* edited */,' "$TOP/patches/$fix" \
		>"$PROJECT/patches/$fix"
	! cmp -s {"$TOP","$PROJECT"}"/patches/$fix" || die "$fix adds no line that can be edited"
}

measure() {
	local fix

	read_series "$(series_of "$BASE")"
	fix=$(cd "$TOP/patches" && grep -l '^Fixes: ' -- "${PATCHES[@]}" | tail -n 1) ||
		die "no patch has a Fixes: trailer"
	echo "$fix" >"$SAMPLES/fix"
	copy_checkout
	for _ in $(rounds 3); do
		use_empty_cache checkpatch
		cp {"$TOP","$PROJECT"}"/patches/$fix"
		timed cold make -C "$PROJECT" check
		timed unchanged make -C "$PROJECT" check
		edit_fix
		timed edited make -C "$PROJECT" check
	done
}

report() {
	heading "make check; the edit is to $(<"$SAMPLES/fix")" cached 'nothing cached'
	time_rows 'After the edit' edited cold 0.1x
	time_rows 'Unchanged' unchanged cold 10
}
