# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The patch says how it stands upstream, and what is to be sent has a submission that suits it.

TIER=quick
INPUT=mail

. "$TOP/scripts/lib/queue/upstream.sh"
. "$TOP/scripts/lib/queue/cover.sh"

identify() {
	local name

	cat "$TOP"/scripts/lib/queue/{upstream,cover}.sh
	for name in $(list_covers); do
		echo "$name"
		cat "$TOP/patches/covers/$name.txt"
	done
}

judge() {
	local -A cover
	local status tree

	if ! status=$(read_upstream "$PATCH"); then
		echo "$status"
		return
	fi
	[[ $status == 'Pending '* ]] || return 0
	commit_message >message
	if ! tree=$(exec 2>&1 && read_cover "${status#* }" cover && echo "${cover[tree]}"); then
		echo "${tree#error: }"
	elif [[ $tree == *-next ]] && grep -qiE '^Cc:.*\bstable\b' message; then
		echo "Cc: stable, but ${status#* } goes to $tree"
	elif [[ $tree == @(net|rdma-rc) ]] && ! grep -q '^Fixes: ' message; then
		echo "no Fixes: tag, but ${status#* } goes to $tree"
	fi
}
