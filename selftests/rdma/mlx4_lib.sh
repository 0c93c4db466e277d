# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Adapts lib.sh to mlx4, where one PCI function has all the ports.
#
# PF0 stays the PCI function, but PFS lists its ports as PCI_ADDRESS/PORT, which
# the helpers for links, bonds and nicctl then take in place of a function.

MLX4_DRIVER=/sys/bus/pci/drivers/mlx4_core

PFS=()
for file in "$PCI/$PF0"/mlx4_port[12]; do
	[[ ! -e $file ]] || PFS+=("$PF0/${file##*port}")
done

netdev_of()
{
	local dir

	for dir in "$PCI/${1%/*}"/net/*; do
		[[ -e $dir && $(<"$dir/dev_port") == $((${1#*/} - 1)) ]] || continue
		echo "${dir##*/}"
		return
	done
	return 1
}

# rdma_port NUMBER
rdma_port()
{
	local first

	first=$(port_of "$PF0")
	echo "${first%/*}/$1"
}

# Without this, each case would wait out its deadline on a driver that lacks the verb.
expect_speed_verb()
{
	! speed_is "$1" "error EOPNOTSUPP" ||
		fail_after_second_opinion "$1" 0 "mlx4_ib has no query_port_speed"
}

claim_card()
{
	local port

	[[ -n $PF0 ]] || skip "RDMA_PFS names no card"
	[[ -e $MLX4_DRIVER/$PF0 ]] || skip "$PF0 is not bound to mlx4_core"
	((EUID == 0)) || skip "needs root"
	require_idle_card "$PF0"
	for port in "${PFS[@]}"; do
		keep_link_state "$port"
	done
}

unbind_card()
{
	[[ ! -e $MLX4_DRIVER/$PF0 ]] || echo "$PF0" >"$MLX4_DRIVER/unbind"
}

bind_card()
{
	[[ -e $MLX4_DRIVER/$PF0 ]] || echo "$PF0" >"$MLX4_DRIVER/bind"
}

rebind_card()
{
	unbind_card && bind_card
}

require_lag()
{
	((${#PFS[@]} == 2)) || skip "needs a card with two ports"
}

rdma_port_count_is()
{
	local ports=("$PCI/$PF0"/infiniband/*/ports/*)

	[[ -e ${ports[0]} && ${#ports[@]} == "$1" ]]
}

# The IB device is made anew, with one port for the bond or one for each link.
expect_lag()
{
	local count=2

	[[ $1 == disabled ]] || count=1
	wait_for "an RDMA device with $count ports" rdma_port_count_is "$count"
	wait_for "its uverbs node" has_uverbs_node
}

has_uverbs_node()
{
	local nodes=("$PCI/$PF0"/infiniband_verbs/*)

	[[ -e /dev/infiniband/${nodes[0]##*/} && -e ${nodes[0]} ]]
}

# mlx4_en fetches statistics four times a second, whatever else goes on.
commands_but_statistics()
{
	local counts

	mapfile -t counts < <(nicctl "$PF0" commands.DUMP_ETH_STATS commands)
	echo $((counts[1] - counts[0]))
}

query_is_free()
{
	local before

	before=$(commands_but_statistics)
	speed_is "$@" && (($(commands_but_statistics) == before))
}

# expect_free_query PORT SPEED: it takes no firmware command.
expect_free_query()
{
	require_nicctl
	wait_for "a query on $1 that takes no command" query_is_free "$@"
}
