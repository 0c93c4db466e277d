# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # measure sets the cards' addresses
# The part of "measure" that sends from the bond to a peer on the same wire.

IN_PEER=(ip netns exec peer)
# After the two link-local GIDs come those of the first address, for RoCE v1 and v2.
GID_INDEX=3

# gid_is_there DEVICE [COMMAND_PREFIX]...
gid_is_there() {
	"${@:2}" grep -qs ':ffff:c000:' "$IB/$1/ports/1/gids/$GID_INDEX"
}

# In a namespace, or the kernel would take the peer's address for its own.
add_peer() {
	local netdev

	netdev=$(child_of "$PEER_PF" net)
	ip netns add peer
	ip link set "$netdev" netns peer
	ip -n peer link set "$netdev" up
	ip -n peer address add 192.0.2.2/24 dev "$netdev"
	ip address add 192.0.2.1/24 dev bond0
	wait_for gid_is_there "$1" "${IN_PEER[@]}"
	wait_for gid_is_there mlx5_bond_0
}

sent_by() {
	ethtool -S "$(child_of "$1" net)" | sed -n 's/^ *tx_packets_phy: //p'
}

# has_sent PF BEFORE: far more than the bond's own frames.
has_sent() {
	(($(sent_by "$1") > $2 + 500))
}

# pingpong OPTION...: as a background job. On one CPU, a turn takes much longer than its start.
pingpong() {
	local command=(timeout "$DEADLINE" taskset 1 ibv_rc_pingpong -g "$GID_INDEX" "$@")

	"${IN_PEER[@]}" "${command[@]}" -d "$(child_of "$PEER_PF" infiniband)" >/dev/null &
	wait_for "${IN_PEER[@]}" grep -q ' 0A ' /proc/net/tcp{,6}
	"${command[@]}" -d mlx5_bond_0 192.0.2.2 >/tmp/pingpong &
}

measure_timestamps() {
	pingpong -t -n 500
	wait $!
	awk -v khz="$(/demo/core-clock mlx5_bond_0)" '
		/usec.iter/ { micros = $(NF - 1) }
		/^Average/ { printf "timestamp %.1f\n", $NF * 1000 / khz / micros }' /tmp/pingpong
}

# Only the first cable is in at the start. The transfer ends with the bond.
measure_transfer() {
	local before

	before=$(sent_by "${ETH_PFS[0]}")
	pingpong -e -n 1000000000
	wait_for has_sent "${ETH_PFS[0]}" "$before"
	nicctl "${ETH_PFS[0]}" cable=out
	before=$(sent_by "${ETH_PFS[1]}")
	nicctl "${ETH_PFS[1]}" cable=in
	if within "$DEADLINE" has_sent "${ETH_PFS[1]}" "$before"; then
		echo 'transfer goes on'
	else
		echo 'transfer stops'
	fi
}

measure_traffic() {
	add_peer "$(child_of "$PEER_PF" infiniband)"
	measure_timestamps
	measure_transfer
}
