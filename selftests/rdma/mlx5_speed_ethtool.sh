#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# Links that are changed with ethtool and ip. None of this needs nicctl.

source "$(dirname "$0")/lib.sh"

SLOW=25000
# 25000baseCR/Full, which is also among the legacy modes of firmware
SLOW_MODE=0x80000000

# link_modes NETDEV Supported|Advertised
link_modes()
{
	ethtool "$1" | sed -n "/$2 link modes/,/$2 pause/p" | grep -oE '[0-9]+base[^ ]+'
}

advertise_all()
{
	ethtool -s "$(netdev_of "$1")" autoneg on
}

# slow_down PF [advertise]
slow_down()
{
	local netdev supported

	require_command ethtool
	netdev=$(netdev_of "$1")
	supported=$(link_modes "$netdev" Supported)
	[[ $supported == *${SLOW}base* && $(link_speed "$1") -gt $SLOW ]] ||
		skip "needs a link that can be slowed down to $SLOW Mb/s"
	[[ $(link_modes "$netdev" Advertised) == "$supported" ]] ||
		skip "$1 is in use: its link modes have been restricted"

	defer expect_file "$NET/$netdev/speed" "$(link_speed "$1")"
	defer advertise_all "$1"
	if [[ ${2:-} == advertise ]]; then
		ethtool -s "$netdev" advertise "$SLOW_MODE"
	else
		ethtool -s "$netdev" speed "$SLOW" autoneg off
	fi
	expect_file "$NET/$netdev/speed" "$SLOW"
}

a_pf_follows_ethtool()
{
	watch_speed "$(port_of "$PF0")" "$(port_speed "$PF0")"
	slow_down "$PF0" "$1"
	expect_event "$SLOW"
}

sysfs_rate_follows_a_legacy_mode()
{
	slow_down "$PF0" advertise
	expect_rate "$(port_of "$PF0")" "$SLOW"
}

a_multiport_eswitch_counts_a_link_in_a_legacy_mode()
{
	slow_down "$PF1" advertise
	enable_mpesw
	add_unbound_vfs "$PF0" 1
	ip link set dev "$(representor_of "$PF0" "vfnum 0")" up
	expect_speed "$(representor_port "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
}

query_for_ever()
{
	while :; do
		query_speed "$1"
		echo "$SEEN"
	done
}

# expect_speed_during PORT SPEED ACTION...
expect_speed_during()
{
	local log round

	expect_speed "$1" "$2"
	in_background log query_for_ever "$1"
	for ((round = 0; round < 4; round++)); do
		wait_for "more queries" has_more_lines "$log" "$(wc -l <"$log")"
		"${@:3}"
	done
	expect_equal "what was read" "$(sort -u "$log" | xargs)" "$2"
}

# Each of these drops the netdev's carrier twice.
toggle_mtu()
{
	local mtu

	mtu=$(<"$NET/$1/mtu")
	ip link set dev "$1" mtu $((mtu + 1000))
	ip link set dev "$1" mtu "$mtu"
}

toggle_rings()
{
	local size

	size=$(ethtool -g "$1" | awk '$1 == "TX:" { size = $2 } END { print size }')
	ethtool -G "$1" tx $((size / 2))
	ethtool -G "$1" tx "$size"
}

a_pf_keeps_its_speed_while_its_channels_are_made_anew()
{
	require_command ethtool
	expect_speed_during "$(port_of "$PF0")" "$(port_speed "$PF0")" \
		toggle_rings "$(netdev_of "$PF0")"
}

a_pf_keeps_its_speed_while_its_mtu_changes()
{
	expect_speed_during "$(port_of "$PF0")" "$(port_speed "$PF0")" \
		toggle_mtu "$(netdev_of "$PF0")"
}

a_bond_keeps_its_speed_while_its_mtu_changes()
{
	defer bring_up "${PFS[@]}"
	add_bond balance-xor
	expect_speed_during "$(port_of "$PF0")" "$(lag_speed "${PFS[@]}")" toggle_mtu "$BOND"
}

an_uplink_and_a_vf_keep_their_speed_while_their_mtu_changes()
{
	local netdev speed

	netdev=$(netdev_of "$PF0")
	speed=$(port_speed "$PF0")
	expect_speed_during "$(port_of_netdev "$netdev")" "$speed" toggle_mtu "$netdev"
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
	expect_speed_during "$(vf_port "$PF0" 0)" "$speed" \
		toggle_mtu "$(netdev_of "$(vf_of "$PF0" 0)")"
}

a_bond_reads_a_slower_active_member()
{
	local pf

	require_lag
	slow_down "$PF1"
	# A bond takes its members down as it goes.
	defer bring_up "${PFS[@]}"
	add_bond active-backup
	for pf in "$PF1" "$PF0"; do
		set_active_member "$pf"
		expect_speed "$(port_of "$PF0")" "$(lag_speed "$pf")"
	done
}

a_bond_counts_a_link_in_a_legacy_mode()
{
	local sum

	require_lag
	slow_down "$PF1" advertise
	defer bring_up "${PFS[@]}"
	add_bond balance-xor
	sum=$(lag_speed "${PFS[@]}")
	watch_speed "$(port_of "$PF0")" "$sum"
	ip link set dev "$BOND" down
	expect_event 0
	ip link set dev "$BOND" up
	expect_event "$sum"
}

a_vf_follows_ethtool_after_a_lag()
{
	local vf

	add_shared_fdb_lag balance-xor
	add_unbound_vfs "$PF0" 1
	ip link set dev "$(representor_of "$PF0" "vfnum 0")" up
	expect_speed "$(representor_port "$PF0" 0)" "$(lag_speed "${PFS[@]}")"
	delete_bond

	vf=$(vf_of "$PF0" 0)
	bind_driver "$vf"
	bring_up "$PF0" "$vf"
	slow_down "$PF0"
	expect_speed "$(port_of "$vf")" "$SLOW"
}

fixture ethernet_card
check a_pf_follows_ethtool speed
check a_pf_follows_ethtool advertise
check sysfs_rate_follows_a_legacy_mode
check a_pf_keeps_its_speed_while_its_mtu_changes
check a_pf_keeps_its_speed_while_its_channels_are_made_anew
check a_bond_keeps_its_speed_while_its_mtu_changes
check a_bond_reads_a_slower_active_member
check a_bond_counts_a_link_in_a_legacy_mode

fixture switchdev_card
check an_uplink_and_a_vf_keep_their_speed_while_their_mtu_changes
check a_multiport_eswitch_counts_a_link_in_a_legacy_mode
check a_vf_follows_ethtool_after_a_lag
run_checks
