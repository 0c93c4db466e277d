# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Bonds over all the PFs, multiport e-switch, and what they should carry.

BOND=rdmatest0
LAG_DEBUGFS=/sys/kernel/debug/mlx5/$PF0/lag

require_lag()
{
	require_pfs 2
	[[ -e $LAG_DEBUGFS/state ]] || skip "needs a card that offers LAG, and debugfs"
}

# expect_lag active|disabled. The driver holds this read back while it is at work.
expect_lag()
{
	expect_file "$LAG_DEBUGFS/state" "$1"
}

delete_bond()
{
	delete_netdev "$BOND" && expect_lag disabled
}

# create_bond MODE [defaults]: by default bonding does not watch its links.
create_bond()
{
	local options=(miimon 100)

	[[ ${2:-} != defaults ]] || options=()
	ip link add name "$BOND" type bond mode "$1" "${options[@]}"
}

enslave_pfs()
{
	local pf netdev

	for pf in "${PFS[@]}"; do
		netdev=$(netdev_of "$pf")
		[[ ! -e $NET/$netdev/master ]] || continue
		ip link set dev "$netdev" down
		ip link set dev "$netdev" master "$BOND"
	done
	ip link set dev "$BOND" up
}

count_busy_lags()
{
	dmesg | grep -c 'Failed to create LAG port selection(-16)' || true
}

# lag_is_active_or_busy EARLIER_FAILURES
lag_is_active_or_busy()
{
	file_reads "$LAG_DEBUGFS/state" active || (($(count_busy_lags) > $1))
}

# With more than two ports the driver adds dozens of rules with one key to an
# rhashtable, which gives EBUSY when it is still rehashing. Only that is retried.
enslave_many_pfs()
{
	local attempt failures

	for ((attempt = 0; attempt < 20; attempt++)); do
		failures=$(count_busy_lags)
		enslave_pfs
		wait_for "the LAG" lag_is_active_or_busy "$failures"
		! file_reads "$LAG_DEBUGFS/state" active || return 0

		echo "the driver failed to create the LAG with EBUSY, trying again"
		ip link set dev "$(netdev_of "${PFS[-1]}")" nomaster
		expect_lag disabled
	done
	fail "the driver never created the LAG"
}

form_lag()
{
	if ((${#PFS[@]} > 2)); then
		enslave_many_pfs
	else
		enslave_pfs
	fi
	expect_lag active
}

# A real link takes seconds, and nothing but miimon tells the driver of it.
form_lag_before_links()
{
	set_cables out
	form_lag
	set_cables in
	expect_links_up
}

# add_bond MODE [defaults]
add_bond()
{
	require_lag
	create_bond "$@" || skip "needs bonding"
	defer delete_bond
	if [[ ${2:-} == defaults ]] && nicctl "$PF0" cable &>/dev/null; then
		form_lag_before_links
	else
		form_lag
	fi
	expect_members_up
}

expect_members_up()
{
	local pf

	for pf in "${PFS[@]}"; do
		expect_file "$NET/$(netdev_of "$pf")/bonding_slave/mii_status" up
	done
}

set_active_member()
{
	ip link set dev "$BOND" type bond active_slave "$(netdev_of "$1")"
}

# A LAG picks its port by a map in firmware, or by a flow table.
count_lag_updates()
{
	echo $(($(sum_of_key commands.MODIFY_LAG "${PFS[@]}") +
		$(sum_of_key commands.SET_FLOW_TABLE_ENTRY "${PFS[@]}")))
}

lag_was_updated_since()
{
	(($(count_lag_updates) > $1))
}

# fail_over_to PF: returns once the driver has told firmware. It needs nicctl.
fail_over_to()
{
	local before

	before=$(count_lag_updates)
	set_active_member "$1"
	wait_for "the failover to reach firmware" lag_was_updated_since "$before"
}

# set_mpesw true|false
set_mpesw()
{
	devlink dev param set "pci/$PF0" name esw_multiport value "$1" cmode runtime
}

kernel_has_mpesw()
{
	devlink dev param show "pci/$PF0" name esw_multiport &>/dev/null
}

# require_kernel_for KIND_OF_LAG
require_kernel_for()
{
	[[ $1 != mpesw ]] || kernel_has_mpesw || skip "this kernel has no esw_multiport"
}

# require_card_for KIND_OF_LAG: a kernel without TC offload has the parameter, but refuses it.
require_card_for()
{
	[[ $1 == mpesw ]] || return 0
	set_eswitch_mode switchdev
	set_mpesw true || skip "needs a card that offers multiport e-switch"
	set_mpesw false
}

enable_mpesw()
{
	require_lag
	if ! set_mpesw true; then
		require_kernel_for mpesw
		skip "needs a card that offers multiport e-switch"
	fi
	defer set_mpesw false
	expect_lag active
}

# The nominal rate of the card's own PCIe link, in Mb/s.
pcie_speed()
{
	local rate

	read -r rate _ <"$PCI/$PF0/current_link_speed"
	[[ $rate =~ ^[0-9]+\.[0-9]$ ]] || fail "unknown PCIe rate $rate"
	echo $((${rate/./} * 100 * $(<"$PCI/$PF0/current_link_width")))
}

sum_of_links()
{
	local pf sum=0

	for pf; do
		((sum += $(link_speed "$pf")))
	done
	echo "$sum"
}

# lag_speed PF...: what a LAG should read while just these members can send.
lag_speed()
{
	local sum cap

	sum=$(sum_of_links "$@")
	cap=$(pcie_speed)
	echo $((sum < cap ? sum : cap))
}

# port_speed PF: what it and its vports should read outside a LAG.
port_speed()
{
	lag_speed "$1"
}

# lag_speed_without PF
lag_speed_without()
{
	local pf others=()

	for pf in "${PFS[@]}"; do
		[[ $pf == "$1" ]] || others+=("$pf")
	done
	lag_speed "${others[@]}"
}

# set_cables in|out
set_cables()
{
	local pf

	for pf in "${PFS[@]}"; do
		nic_set "$pf" "cable=$1"
	done
}

# expect_port_follows_cable PORT PF FULL REDUCED: both ways, each with its event.
expect_port_follows_cable()
{
	watch_speed "$1" "$3"
	nic_set "$2" cable=out
	expect_event "$4"
	nicctl "$2" cable=in
	expect_event "$3"
}

# expect_lag_follows_cable PORT PF
expect_lag_follows_cable()
{
	local full reduced

	require_nicctl
	expect_links_up
	full=$(lag_speed "${PFS[@]}")
	reduced=$(lag_speed_without "$2")
	expect_port_follows_cable "$1" "$2" "$full" "$reduced"
}
