# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The card under test: its functions, netdevs and RDMA ports, and nicctl.
#
# A function is a PCI address, or an SF's name on the auxiliary bus.

PCI=/sys/bus/pci/devices
MLX5_DRIVER=/sys/bus/pci/drivers/mlx5_core
# shellcheck disable=SC2034 # for harness.sh
BEFORE_FIXTURE=claim_card

read -ra PFS <<<"${RDMA_PFS:-}"
PF0=${PFS[0]:-}
# shellcheck disable=SC2034
PF1=${PFS[1]:-}

function_dir()
{
	if [[ -e $PCI/$1 ]]; then
		echo "$PCI/$1"
	else
		echo "/sys/bus/auxiliary/devices/$1"
	fi
}

# In switchdev mode, representors share the PF's folder with its own netdev.
netdev_of()
{
	local dir name

	for dir in "$(function_dir "$1")"/net/*; do
		[[ -e $dir ]] || continue
		{ read -r name <"$dir/phys_port_name"; } 2>/dev/null || name=
		[[ $name == *pf* ]] && continue
		echo "${dir##*/}"
		return
	done
	return 1
}

find_rdma_device()
{
	local dirs=("$(function_dir "$1")"/infiniband/*)

	FOUND=${dirs[0]##*/}
	[[ -e ${dirs[0]}/ports/1 ]]
}

# port_of FUNCTION: the first port of its RDMA device.
port_of()
{
	local FOUND

	wait_for "an RDMA device on $1" find_rdma_device "$1"
	echo "$FOUND/1"
}

find_port_of_netdev()
{
	local netdev links

	links=$(rdma link show)
	for netdev; do
		[[ $links =~ link\ ([^ ]+)[^$'\n']*\ netdev\ $netdev([[:space:]]|$) ]] || continue
		FOUND=${BASH_REMATCH[1]}
		return 0
	done
	return 1
}

# port_of_netdev NETDEV...: the RDMA port of the first of them that has one.
port_of_netdev()
{
	local FOUND

	wait_for "an RDMA port for $*" find_port_of_netdev "$@"
	echo "$FOUND"
}

port_dir()
{
	echo "$IB/${1%/*}/ports/${1#*/}"
}

# set_link FUNCTION up|down
set_link()
{
	ip link set dev "$(netdev_of "$1")" "$2"
}

bring_up()
{
	local function

	for function; do
		wait_for "a netdev on $function" netdev_of "$function" >/dev/null
		set_link "$function" up
		expect_file "$NET/$(netdev_of "$function")/operstate" up
	done
}

expect_links_up()
{
	local function

	for function in "${PFS[@]}"; do
		expect_file "$NET/$(netdev_of "$function")/operstate" up
	done
}

# link_speed PF: as ethtool has it, in Mb/s.
link_speed()
{
	echo "$(<"$NET/$(netdev_of "$1")/speed")"
}

# A card that is in use could not be put back as it was.
require_idle_card()
{
	local use status=0

	use=$(ibspeed --idle "$1") || status=$?
	((status != 1)) || skip "$use"
	return "$status"
}

# Its netdev ends up or down, as it is now.
keep_link_state()
{
	local netdev state=down

	netdev=$(netdev_of "$1") || return 0
	(($(<"$NET/$netdev/flags") & 1)) && state=up
	defer set_link "$1" "$state"
}

claim_card()
{
	local pf

	((${#PFS[@]})) || skip "RDMA_PFS names no card"
	require_root
	for pf in "${PFS[@]}"; do
		[[ -e $PCI/$pf ]] || fail "RDMA_PFS: $pf is not a PCI function"
		[[ -e $MLX5_DRIVER/$pf ]] || skip "$pf is not bound to mlx5_core"
		require_idle_card "$pf"
	done
	for pf in "${PFS[@]}"; do
		keep_link_state "$pf"
	done
	# shellcheck disable=SC2034 # for throttling.sh
	CARD_TELLS_THROTTLING=$(nicctl "$PF0" throttled 2>/dev/null || true)
}

# For programs and modules that open every RDMA device that they find.
require_no_other_card()
{
	local devices=("$IB"/*) ours=() pf

	for pf in "${PFS[@]}"; do
		[[ ! -d $PCI/$pf/infiniband ]] || ours+=("$PCI/$pf"/infiniband/*)
	done
	((${#devices[@]} == ${#ours[@]})) || skip "would touch an RDMA device outside RDMA_PFS"
}

require_pfs()
{
	((${#PFS[@]} >= $1)) || skip "needs $1 PFs in RDMA_PFS"
}

# require_link_layer Ethernet|InfiniBand
require_link_layer()
{
	[[ $(<"$(port_dir "$(port_of "$PF0")")/link_layer") == "$1" ]] || skip "needs an $1 card"
}

ethernet_card()
{
	require_link_layer Ethernet
	bring_up "${PFS[@]}"
}

load_srpt()
{
	require_no_other_card
	[[ ! -e /sys/module/ib_srpt ]] || return 0
	modprobe ib_srpt || skip "needs ib_srpt"
	defer rmmod ib_srpt
}

require_nicctl()
{
	[[ -n ${HAVE_NICCTL:-} ]] || nicctl "$PF0" cable &>/dev/null ||
		skip "needs nicctl, and a card that obeys it"
	HAVE_NICCTL=1
}

# nic_set FUNCTION KEY=VALUE: nicctl, undone at the end.
nic_set()
{
	local key=${2%%=*} old

	require_nicctl
	old=$(nicctl "$1" "$key" "$2")
	defer nicctl "$1" "$key=$old"
}

# nic_fail FUNCTION COMMAND_OR_REGISTER:NTH[:STATUS]
nic_fail()
{
	require_nicctl
	# shellcheck disable=SC2034 # for second_opinion.sh
	FAULT_IS_ARMED=1
	defer nicctl "$1" fail=none
	nicctl "$1" "fail=$2"
}

# more_faults_than FUNCTION COUNT
more_faults_than()
{
	(($(nicctl "$1" failed) > $2))
}

# has_sent FUNCTION COMMAND COUNT: more often than that.
has_sent()
{
	(($(nicctl "$1" "commands.$2") > $3))
}

# The driver takes the same path as in an unbind, and may be bound again afterwards.
replug()
{
	local bridge

	bridge=$(realpath "$PCI/$1/..")
	echo 1 >"$PCI/$1/remove" && echo 1 >"$bridge/rescan"
}

unbind_driver()
{
	local function

	for function; do
		# With lockdep, the PCI core may warn of a lock that it takes only for a removal.
		if [[ -e /proc/lockdep && -e $PCI/$function/virtfn0 ]]; then
			replug "$function" || return
		fi
		[[ -e $MLX5_DRIVER/$function ]] || continue
		echo "$function" >"$MLX5_DRIVER/unbind" || return
	done
}

bind_driver()
{
	local function

	for function; do
		[[ ! -e $MLX5_DRIVER/$function ]] || continue
		echo "$function" >"$MLX5_DRIVER/bind" || return
	done
}

rebind_card()
{
	unbind_driver "${PFS[@]}" && bind_driver "${PFS[@]}"
}

# with_firmware KEY=VALUE...: for settings that the driver reads once, at probe.
with_firmware()
{
	local setting pf

	require_nicctl
	defer rebind_card
	for setting; do
		for pf in "${PFS[@]}"; do
			nic_set "$pf" "$setting"
		done
	done
	rebind_card
}
