#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The speed of an mlx4 InfiniBand port.

source "$(dirname "$0")/lib.sh"
source "$TEST_DIR/mlx4_lib.sh"

port_at_4x_qdr()
{
	require_link_layer InfiniBand
	LINK=${PFS[-1]}
	PORT=$(rdma_port "${LINK#*/}")
	expect_speed_verb "$PORT"
	nic_set "$LINK" ib_rate=4xQDR
}

# NAME LANE_MBPS
the_speed_is_lane_rate_times_lanes()
{
	watch_speed "$PORT" 40000
	nic_set "$LINK" "ib_rate=1x$1"
	expect_event "$2"
	nicctl "$LINK" "ib_rate=4x$1"
	expect_event $((4 * $2))
	expect_file "$(port_dir "$PORT")/rate" "$((4 * $2 / 1000)) Gb/sec (4X $1)"
}

pulling_the_cable_gives_zero()
{
	watch_speed "$PORT" 40000
	nic_set "$LINK" cable=out
	expect_event 0
	nicctl "$LINK" cable=in
	expect_event 40000
}

queries_do_not_reach_failing_firmware()
{
	local failed

	expect_speed "$PORT" 40000
	nic_fail "$PF0" MAD_IFC:0
	failed=$(nicctl "$PF0" failed)
	expect_log_lines 0 repeat 3 expect_speed_now "$PORT" 40000
	expect_equal "the count of failures" "$(nicctl "$PF0" failed)" "$failed"
}

an_unreadable_link_is_an_error_until_firmware_answers()
{
	watch_speed "$PORT" 40000
	nic_fail "$PF0" MAD_IFC:0
	nic_set "$LINK" ib_rate=4xDDR
	expect_event "error ENODATA"
	nicctl "$PF0" fail=none
	expect_speed "$PORT" 20000
}

fixture port_at_4x_qdr
check queries_do_not_reach_failing_firmware
check the_speed_is_lane_rate_times_lanes SDR 2500
check the_speed_is_lane_rate_times_lanes DDR 5000
check the_speed_is_lane_rate_times_lanes QDR 10000
check the_speed_is_lane_rate_times_lanes FDR10 10000
check the_speed_is_lane_rate_times_lanes FDR 14000
check pulling_the_cable_gives_zero
check an_unreadable_link_is_an_error_until_firmware_answers
run_checks
