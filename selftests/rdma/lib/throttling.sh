# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Firmware may enforce a vport's max_tx_speed. Where nicctl can tell that one is
# held below its links, ask at each speed that is expected and as each case ends.

no_vport_is_throttled()
{
	SEEN=$(nicctl "$PF0" throttled)
	[[ $SEEN == none ]]
}

# A link that comes up is ahead of the driver for a moment.
expect_no_throttling()
{
	require_nicctl
	wait_for "no vport to be held below its links" no_vport_is_throttled
}

check_for_throttling()
{
	[[ -z ${CARD_TELLS_THROTTLING:-} || -n ${RDMA_MAY_THROTTLE:-} ]] || expect_no_throttling
}

# In place of that of harness.sh, so that the check comes before the undo.
call()
{
	local words

	read -ra words <<<"$1"
	"${words[@]}"
	check_for_throttling
}
