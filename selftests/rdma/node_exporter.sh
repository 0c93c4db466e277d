#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# The Prometheus node exporter agrees about an InfiniBand port and its planes.

source "$(dirname "$0")/lib.sh"

ADDRESS=127.0.0.1:19100

scrape()
{
	METRICS=$(wget -q -O - "http://$ADDRESS/metrics" 2>/dev/null)
}

exported_planes()
{
	# shellcheck disable=SC2034 # in_background sets it
	local log

	require_command prometheus-node-exporter
	require_command wget
	require_no_other_card
	smi_device_if_any
	TEXTFILES=$(mktemp -d)
	defer rm -r "$TEXTFILES"
	in_background log prometheus-node-exporter --web.listen-address="$ADDRESS" \
		--collector.disable-defaults --collector.infiniband --log.level=error \
		--collector.textfile --collector.textfile.directory="$TEXTFILES" \
		--web.disable-exporter-metrics
	wait_for "the exporter" scrape
}

# expect_metric NAME PORT VALUE: in the last scrape, which writes 5e+10 and the like.
expect_metric()
{
	local labels="device=\"${2%/*}\",port=\"${2#*/}\"" value

	[[ $METRICS =~ node_infiniband_$1\{$labels\}\ ([0-9.e+]+) ]] || fail "$2 has no $1"
	LC_ALL=C printf -v value %.0f "${BASH_REMATCH[1]}"
	expect_equal "$1 of $2" "$value" "$3"
}

its_rate_is_the_speed_of_the_port()
{
	query_speed "$PARENT"
	expect_metric rate_bytes_per_second "$PARENT" $((SEEN * 1000000 / 8))
}

it_takes_the_metrics_of_ibspeed()
{
	local name=$'r"\\\xff' device

	require_pfs 2
	query_speed "$PARENT"
	device=$(port_of "$PF1")
	rdma dev set "${device%/*}" name "$name"
	ibspeed --prometheus >"$TEXTFILES/rdma.prom" || true
	# The exporter's own collector panics on such a name.
	rdma dev set "$name" name "${device%/*}"
	scrape
	expect_match "the metrics" "$METRICS" 'node_textfile_scrape_error 0'
	[[ $METRICS == *$'_per_second{device="r\\"\\\\\xef\xbf\xbd"'* ]] ||
		fail "the odd name is missing: $(<"$TEXTFILES/rdma.prom")"
	[[ $METRICS =~ per_second\{device=\"${PARENT%/*}\"[^\ ]*\ ([0-9.e+]+) ]]
	expect_equal "the speed" "$(LC_ALL=C printf %.0f "${BASH_REMATCH[1]}")" $((SEEN * 125000))
}

it_shows_the_errors_of_each_plane()
{
	local plane

	require_smi
	for ((plane = 1; plane <= PLANES; plane++)); do
		nic_set "$PF0/$plane" "pma.link_downed_counter=$plane"
	done
	scrape
	for ((plane = 1; plane <= PLANES; plane++)); do
		expect_metric link_downed_total "$SMI/$plane" "$plane"
	done
	expect_metric link_downed_total "$PARENT" $((PLANES * (PLANES + 1) / 2))
}

it_shows_the_bytes_of_each_plane()
{
	require_smi
	# Earlier tests may have sent MADs.
	nic_set "$PF0" pma.port_xmit_data=0
	nic_set "$PF0/2" pma.port_xmit_data=4096
	scrape
	expect_metric port_data_transmitted_bytes_total "$SMI/1" 0
	expect_metric port_data_transmitted_bytes_total "$SMI/2" 4096
	expect_metric port_data_transmitted_bytes_total "$PARENT" 4096
}

a_refused_register_costs_neither_the_other_pf_nor_the_log()
{
	require_pfs 2
	nic_set "$PF1/1" pma.link_downed_counter=7
	nic_fail "$PF0" PPCNT:0:2
	expect_rate_limited_log scrape
	expect_metric link_downed_total "$(port_of "$PF1")" 7
}

fixture exported_planes
check its_rate_is_the_speed_of_the_port
check it_takes_the_metrics_of_ibspeed
check it_shows_the_errors_of_each_plane
check it_shows_the_bytes_of_each_plane
check a_refused_register_costs_neither_the_other_pf_nor_the_log
run_checks
