# SPDX-License-Identifier: GPL-2.0-only
# From one edited line of mlx5_ib to the verdict of the port speed test.

. "$TOP/scripts/bench.d/lib/copies.sh"

EDITED_FILE=drivers/infiniband/hw/mlx5/main.c
TEST=mlx5_speed_pf.sh

# write_edit TEXT: as a last patch, which puts it into the module's description.
write_edit() {
	local file=$source/$EDITED_FILE

	{
		printf '%s\n' 'From: Dev <dev@example.org>' "Date: $(date -R)" \
			'Subject: [PATCH] RDMA/mlx5: Edit a line' '' --- \
			"diff --git a/$EDITED_FILE b/$EDITED_FILE"
		sed "s/^MODULE_DESCRIPTION(\"/&$1 /" "$file" |
			diff -U1 --label={a,b}/"$EDITED_FILE" "$file" - || (($? == 1))
	} >"$PROJECT/patches/edit.patch"
}

# edit_and_test NAME: the text is new each time, so that no cache has the answer.
edit_and_test() {
	local text="edit $EPOCHREALTIME" kernel

	write_edit "$text"
	timed "$1" "$PROJECT/scripts/kselftest" "$TEST"
	kernel=$("$PROJECT/scripts/build")
	grep -rqF --include=mlx5_ib.ko "$text" "$kernel" || die "the tested module lacks the edit"
	# Or these would push all the real kernels out of the cache.
	rm -rf "$kernel"
}

measure() {
	local source

	source=$(source_of "$BASE")
	copy_checkout
	printf '\nedit.patch\n' >>"$PROJECT_SERIES"
	# The build tree may be missing, or hold another state.
	edit_and_test warm-up
	for _ in $(rounds 5); do
		edit_and_test edit
	done
}

report() {
	heading "One line of mlx5_ib edited, to the verdict of $TEST" scripts/kselftest
	time_rows 'Wall time' edit - 30
}
