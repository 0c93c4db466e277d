# SPDX-License-Identifier: GPL-2.0-only
# Where our kselftests and ibspeed go in a kernel tree.

SELFTESTS=tools/testing/selftests

# add_selftests TREE
add_selftests() {
	mkdir -p "$1/$SELFTESTS"
	rsync -r --executability --filter=':- .gitignore' "$TOP/selftests/rdma" "$1/$SELFTESTS"
	rsync -r --executability --filter=':- .gitignore' "$TOP/tools/ibspeed" "$1/tools"
}
