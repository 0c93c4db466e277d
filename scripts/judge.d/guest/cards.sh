# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # the scripts that source this use its variables
# Finds the guest's RDMA ports, and gives them addresses. The demo, the audit and a benchmark use it too.

CARD1=0000:01:00.0 CARD2=0000:02:00.0 ADDRESS1=192.0.2.1 ADDRESS2=192.0.2.2 IN_PEER=(ip netns exec peer)
MEMBERS=("$CARD1" 0000:01:00.1)
IB=/sys/class/infiniband
DRIVER=/sys/bus/pci/drivers/mlx5_core
WAIT_SECONDS=30

fail() {
	echo "$*" >&2
	exit 1
}

# within SECONDS COMMAND...
within() {
	local end=$((SECONDS + $1))

	until "${@:2}"; do
		((SECONDS < end)) || return 1
		sleep 0.1
	done
}

# wait_for WHAT COMMAND...
wait_for() {
	within "$WAIT_SECONDS" "${@:2}" || fail "gave up waiting for $1"
}

# device_of PCI_ADDRESS
device_of() {
	basename "/sys/bus/pci/devices/$1"/infiniband/*
}

# netdev_of PCI_ADDRESS
netdev_of() {
	basename "/sys/bus/pci/devices/$1"/net/*
}

# rebind PCI_ADDRESS
rebind() {
	echo "$1" >"$DRIVER/unbind"
	echo "$1" >"$DRIVER/bind"
}

# gid_of DEVICE: the index of its RoCE v2 GID for an IPv4 address.
gid_of() {
	local port=$IB/$1/ports/1 i

	for i in {0..15}; do
		[[ $(<"$port/gids/$i") == *:0000:ffff:* && $(<"$port/gid_attrs/types/$i") == 'RoCE v2' ]] || continue
		echo "$i"
		return
	done
	return 1
}

is_ready() {
	[[ $(<"$IB/$1/ports/1/state") == *ACTIVE ]] && gid_of "$1" >/dev/null
}

# set_up_port DEVICE NETDEV ADDRESS
set_up_port() {
	ip address add "$3/24" dev "$2"
	ip link set dev "$2" up
	wait_for "the port of $1" is_ready "$1"
}

# set_up_peer DEVICE NETDEV: in a namespace, or the kernel would deliver its packets without the wire.
set_up_peer() {
	PEER=$1
	ip netns add peer
	ip link set dev "$2" netns peer
	ip -n peer link set dev lo up
	# shellcheck disable=SC2016 # the inner shell expands it
	PEER_GID=$("${IN_PEER[@]}" bash -ec '. "$0"; set_up_port "$@"; gid_of "$1"' \
		"${BASH_SOURCE[0]}" "$@" "$ADDRESS2")
}

# The first card, or its bond if it has one, and its peer.
set_up_cards() {
	local netdev=bond0

	[[ -e /sys/class/net/bond0 ]] || netdev=$(netdev_of "$CARD1")
	DEVICE=$(device_of "$CARD1")
	set_up_port "$DEVICE" "$netdev" "$ADDRESS1"
	GID=$(gid_of "$DEVICE")
	set_up_peer "$(device_of "$CARD2")" "$(netdev_of "$CARD2")"
}

lag_is_ready() {
	[[ $(<"/sys/kernel/debug/mlx5/$CARD1/lag/state") == active && -e $IB/mlx5_bond_0/ports/1 ]]
}

lag_has_ended() {
	local pf

	for pf in "${MEMBERS[@]}"; do
		[[ -e $IB/$(device_of "$pf")/ports/1 && ! -e $IB/mlx5_bond_0 ]] || return
	done
}

# set_up_lag MODE: bonds the first card's two ports.
set_up_lag() {
	local pf

	ip link add bond0 type bond mode "$1" miimon 100
	for pf in "${MEMBERS[@]}"; do
		ip link set dev "$(netdev_of "$pf")" master bond0
	done
	ip link set dev bond0 up
	wait_for "the LAG" lag_is_ready
}

# lag_uses PORT_NUMBER
lag_uses() {
	grep -q "$1" "/sys/kernel/debug/mlx5/$CARD1/lag/mapping"
}

member_is() {
	[[ $(<"/sys/class/net/$(netdev_of "$1")/bonding_slave/mii_status") == "$2" ]]
}

# move_cable PF in|out
move_cable() {
	local -A states=([in]=up [out]=down)

	nicctl "$1" "cable=$2"
	wait_for "the bond to notice" member_is "$1" "${states[$2]}"
}

# sent_by PF: the packets that left by its cable.
sent_by() {
	ethtool -S "$(netdev_of "$1")" | sed -n 's/^ *tx_packets_phy: //p'
}

# has_sent PF PACKETS
has_sent() {
	(($(sent_by "$1") >= $2))
}

# set_up_rxe ADDRESS: adds the device rxe0.
set_up_rxe() {
	modprobe -a dummy rdma_rxe
	ip link add name under-rxe type dummy
	rdma link add rxe0 type rxe netdev under-rxe
	set_up_port rxe0 under-rxe "$1"
}
