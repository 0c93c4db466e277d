#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of an mlx4 Ethernet port.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/mlx4_lib.sh"

# The last port, so that taking it for the first would show.
ethernet_port()
{
	ethernet_card
	LINK=${PFS[-1]}
	PORT=$(rdma_port "${LINK#*/}")
	SPEED=$(link_speed "$LINK")
}

ethernet_port_with_the_verb()
{
	ethernet_port
	expect_speed_verb "$PORT"
}

each_port_reads_what_ethtool_shows()
{
	local link

	for link in "${PFS[@]}"; do
		expect_speed "$(rdma_port "${link#*/}")" "$(link_speed "$link")"
	done
}

each_speed_is_exact_and_raises_an_event()
{
	local mbps

	watch_speed "$PORT" "$SPEED"
	for mbps in 100 1000 10000 20000 56000 40000; do
		nic_set "$LINK" "speed=$mbps"
		expect_event "$mbps"
		each_port_reads_what_ethtool_shows
	done
}

sysfs_rate_stays_rounded()
{
	nic_set "$LINK" speed=1000
	expect_rate "$PORT" 10000
}

an_unknown_speed_is_an_error()
{
	watch_speed "$PORT" "$SPEED"
	nic_set "$LINK" speed_code=15
	expect_event "error ENODATA"
}

a_port_without_its_cable_reads_zero()
{
	watch_speed "$PORT" "$SPEED"
	nic_set "$LINK" cable=out
	expect_event 0
	nicctl "$LINK" cable=in
	expect_event "$SPEED"
}

a_port_whose_netdev_is_down_reads_zero()
{
	watch_speed "$PORT" "$SPEED"
	defer bring_up "$LINK"
	set_link "$LINK" down
	expect_event 0
	set_link "$LINK" up
	expect_event "$SPEED"
}

a_port_without_a_netdev_reads_zero()
{
	[[ -e /sys/module/mlx4_en/initstate ]] || skip "needs mlx4_en as a module"
	defer bring_up "${PFS[@]}"
	watch_speed "$PORT" "$SPEED"
	allow_opinion "2 unknown * no netdev in this namespace"
	defer modprobe mlx4_en
	rmmod mlx4_en
	expect_event 0
	expect_speed "$PORT" 0
}

has_link_in_netns()
{
	[[ $(ip -n "$NETNS" link show dev "$1") == *"state UP"* ]]
}

# On some kernels the port goes with its netdev. On others it stays behind, and is down.
a_port_follows_its_netdev_in_another_namespace()
{
	local netdev speed=$SPEED

	netdev=$(netdev_of "$LINK")
	add_netns
	defer bring_up "$LINK"
	watch_speed "$PORT" "$SPEED"
	allow_opinion "2 unknown * no netdev in this namespace"
	move_netdev "$netdev"
	expect_event 0
	ip -n "$NETNS" link set dev "$netdev" up
	wait_for "its link" has_link_in_netns "$netdev"
	[[ $(<"$(port_dir "$PORT")/state") == *ACTIVE ]] || speed=0
	expect_event "$speed"
	ip -n "$NETNS" link set dev "$netdev" down
	expect_event 0
}

a_link_change_raises_one_to_three_events()
{
	watch_speed "$PORT" "$SPEED"
	expect_few_events "$LINK" 0 "$SPEED"
}

a_link_that_is_back_at_once_raises_an_event()
{
	watch_speed "$PORT" "$SPEED"
	expect_event_for_flap "$LINK" "$SPEED"
}

many_changes_at_once_share_their_events()
{
	watch_speed "$PORT" "$SPEED"
	expect_shared_events "$LINK" "$SPEED"
}

a_query_takes_no_firmware_command()
{
	expect_free_query "$PORT" "$SPEED"
}

# The statistics are read four times a second, also between two counts.
count_other_commands()
{
	local counts

	mapfile -t counts < <(nicctl "$PF0" commands.{DUMP_ETH_STATS,QUERY_PORT} commands)
	echo $((counts[2] - counts[1] - counts[0]))
}

ibspeed_only_queries()
{
	local before

	before=$(count_other_commands)
	{ ibspeed --json && ibspeed --check && ibspeed --idle "$PF0"; } >/dev/null ||
		fail "ibspeed failed"
	expect_match "the fingerprint" "$(ibspeed --fingerprint)" "device $(<"$PCI/$PF0/device"),"
	(($(count_other_commands) == before))
}

ibspeed_writes_nothing()
{
	require_nicctl
	wait_for "a run that takes only queries" ibspeed_only_queries
}

fixture ethernet_port
check sysfs_rate_stays_rounded

fixture ethernet_port_with_the_verb
check each_port_reads_what_ethtool_shows
check each_speed_is_exact_and_raises_an_event
check an_unknown_speed_is_an_error
check a_port_without_its_cable_reads_zero
check a_port_whose_netdev_is_down_reads_zero
check a_port_follows_its_netdev_in_another_namespace
check a_link_change_raises_one_to_three_events
check a_link_that_is_back_at_once_raises_an_event
check many_changes_at_once_share_their_events
check a_query_takes_no_firmware_command
check ibspeed_writes_nothing
check a_port_without_a_netdev_reads_zero
run_checks
