# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A network namespace, as a container has.

NETNS=rdmatest

add_netns()
{
	ip netns add "$NETNS" || skip "needs network namespaces"
	defer ip netns del "$NETNS"
}

in_netns()
{
	ip netns exec "$NETNS" "$@"
}

# Speeds are asked for from inside it, until the case or fixture ends.
query_from_netns()
{
	# shellcheck disable=SC2034 # for speed.sh
	IBSPEED=(ip netns exec "$NETNS" ibspeed)
	allow_opinion "2 unknown * no netdev in this namespace"
}

# move_netdev NETDEV: which leaves it down.
move_netdev()
{
	ip link set dev "$1" netns "$NETNS"
	defer ip -n "$NETNS" link set dev "$1" netns $$
}
