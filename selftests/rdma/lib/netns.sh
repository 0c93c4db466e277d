# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A network namespace, as a container has.

NETNS=rdmatest

add_netns()
{
	ip netns add "$NETNS" || skip "needs network namespaces"
	defer ip netns del "$NETNS"
}

set_rdma_mode()
{
	rdma system set netns "$1"
}

# A namespace is gone only a moment after it is deleted.
# use_rdma_mode shared|exclusive
use_rdma_mode()
{
	MODE=$1
	require_command rdma
	require_nicctl
	require_no_other_card
	[[ $(rdma system show netns) == "netns shared"* ]] || skip "needs RDMA's shared mode"
	defer wait_for "shared mode" set_rdma_mode shared
	wait_for "$MODE mode" set_rdma_mode "$MODE" 2>/dev/null
}

# container_card shared|exclusive
container_card()
{
	use_rdma_mode "$1"
	ethernet_card
	add_netns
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

# give_device PORT: in exclusive mode, a namespace has only the devices that it is given.
give_device()
{
	query_from_netns
	[[ $MODE == exclusive ]] || return 0
	expect_speed_now "$1" "ibspeed: ${1%/*}: no such RDMA device"
	rdma dev set "${1%/*}" netns "$NETNS"
}

# child_of PF net|infiniband: sysfs shows it only inside.
child_of()
{
	in_netns ls "$PCI/$1/$2"
}

# add_bond_in_netns OPTION...: of the PFs' netdevs, which are there and down.
add_bond_in_netns()
{
	local pf

	ip -n "$NETNS" link add name "$BOND" type bond "$@"
	defer ip -n "$NETNS" link del dev "$BOND"
	for pf in "${PFS[@]}"; do
		ip -n "$NETNS" link set dev "$(child_of "$pf" net)" master "$BOND"
	done
	ip -n "$NETNS" link set dev "$BOND" up
}

# move_netdev NETDEV: which leaves it down.
move_netdev()
{
	ip link set dev "$1" netns "$NETNS"
	defer ip -n "$NETNS" link set dev "$1" netns $$
}
