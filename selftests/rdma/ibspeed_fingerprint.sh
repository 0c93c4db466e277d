#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A fingerprint tells firmware apart. nicctl makes the card behave in each way.

source "$(dirname "$0")/lib.sh"

linked_card()
{
	require_nicctl
	require_no_other_card
	[[ $(<"$(port_dir "$(port_of "$PF0")")/link_layer") != Ethernet ]] || ethernet_card
}

# expect_standing STANDING START_OF_ASSUMPTION: in RECORD.
expect_standing()
{
	expect_match "the record" "$RECORD" $'\n'"  $1 +$2"
}

count_all_writes()
{
	sum_of_key writes "${PFS[@]}"
}

take_fingerprint()
{
	local before

	before=$(count_all_writes)
	RECORD=$(ibspeed --fingerprint)
	expect_equal "the count of writes" "$(count_all_writes)" "$before"
}

port_settings()
{
	ibspeed --fingerprint | grep -E '^  (port|ptys|vport [1-9])'
}

run_lab()
{
	local before

	before=$(port_settings)
	RECORD=$(ibspeed-lab "$PF0")
	expect_equal "the port" "$(port_settings)" "$before"
	[[ $RECORD != *"a VF has"* ]] || fail "an earlier run has left its speed: $RECORD"
}

a_live_port_shows_its_card_and_no_identity()
{
	local secret device

	device=$(port_of "$PF0")
	device=$IB/${device%/*}
	take_fingerprint
	expect_match "the record" "$RECORD" \
		"card 1, function 0: device $(<"$PCI/$PF0/device"), firmware $(<"$device/fw_ver"),"
	expect_match "the record" "$RECORD" "device_frequency_khz=$(nicctl "$PF0" khz) roce_accl=1"
	expect_match "the record" "$RECORD" "vport 0: .* max_tx_speed=$(port_speed "$PF0")"
	expect_standing confirmed "A vport starts with"
	expect_standing confirmed "data_rate_oper counts"
	expect_standing open "A dead Ethernet port"
	for secret in "$PF0" "${device##*/}" "$(netdev_of "$PF0")"; do
		[[ $RECORD != *"$secret"* ]] || fail "the record has $secret"
	done
	[[ ! $RECORD =~ [0-9a-f]{12}|[0-9a-f]{2}:[0-9a-f]{2} ]] || fail "it has ${BASH_REMATCH[0]}"
}

a_dead_port_shows_whether_it_keeps_its_mode()
{
	defer bring_up "$PF0"
	nic_set "$PF0" "$1"
	nic_set "$PF0" cable=out
	take_fingerprint
	expect_standing "$2" "A dead Ethernet port"
}

a_rate_in_another_unit_is_seen()
{
	nic_set "$PF0" data_rate=1000
	take_fingerprint
	expect_standing contradicted "data_rate_oper counts"
}

firmware_that_fails_leaves_all_open()
{
	nic_fail "$PF0" QUERY_HCA_CAP:0
	RECORD=$(ibspeed --fingerprint 2>&1) && fail "it succeeded"
	expect_match "the record" "$RECORD" "firmware was not read whole"
	expect_standing open "A vport starts with"
}

the_lab_confirms_the_defaults()
{
	run_lab
	expect_standing confirmed "Writing a max_tx_speed of 0"
	expect_standing confirmed "A written max_tx_speed is not clamped"
	expect_standing confirmed "A change of max_tx_speed raises"
	expect_standing open "A vport that is forced[^:]*: the link stayed up"
	expect_standing confirmed "Closing a PF"
	expect_standing open "max_tx_speed limits no traffic"
	expect_standing confirmed "max_tx_speed follows the link"
	expect_standing confirmed "A written max_tx_speed stays"
}

the_lab_sees_firmware_that_does_the_least()
{
	nic_set "$PF0" speed_follows=never
	nic_set "$PF0" speed_event=0
	nic_set "$PF0" stale_ptys=0
	nic_set "$PF0" keep_link_up=0
	run_lab
	expect_standing contradicted "Closing a PF"
	expect_standing confirmed "A vport that is forced"
	expect_standing contradicted "A change of max_tx_speed raises"
	expect_standing contradicted "A dead Ethernet port"
	expect_standing contradicted "max_tx_speed follows the link"
	expect_standing confirmed "A written max_tx_speed stays"
}

the_lab_sees_firmware_that_always_follows()
{
	nic_set "$PF0" speed_follows=always
	run_lab
	expect_standing confirmed "max_tx_speed follows the link"
	expect_standing contradicted "A written max_tx_speed stays"
}

the_lab_writes_no_speed_to_firmware_without_the_field()
{
	defer bring_up "${PFS[@]}"
	with_firmware cap.esw_vport_state_max_tx_speed=0
	bring_up "${PFS[@]}"
	nic_set "$PF0" keep_link_up=0
	run_lab
	expect_match "the record" "$RECORD" "esw_vport_state_max_tx_speed=0"
	expect_standing open "Writing a max_tx_speed of 0"
	expect_standing confirmed "A dead Ethernet port"
}

link_is_slower_than()
{
	SEEN=$(link_speed "$PF0")
	((SEEN > 0 && SEEN < $1))
}

an_interrupted_lab_puts_the_port_back()
{
	# shellcheck disable=SC2034 # in_background sets it
	local before speed log

	before=$(port_settings)
	speed=$(link_speed "$PF0")
	in_background log ibspeed-lab "$PF0" 2>/dev/null
	wait_for "a slower link" link_is_slower_than "$speed"
	kill $!
	wait $! && fail "it succeeded"
	bring_up "$PF0"
	expect_equal "the port" "$(port_settings)" "$before"
}

an_infiniband_port_keeps_its_rate()
{
	run_lab
	expect_standing confirmed "A dead InfiniBand port"
	nic_set "$PF0" cable=out
	take_fingerprint
	expect_standing confirmed "A dead InfiniBand port"
}

fixture linked_card
if [[ $(cat "$PCI/$PF0"/infiniband/*/ports/1/link_layer 2>/dev/null) == InfiniBand ]]; then
	check an_infiniband_port_keeps_its_rate
else
	check a_live_port_shows_its_card_and_no_identity
	check a_dead_port_shows_whether_it_keeps_its_mode stale_ptys=1 confirmed
	check a_dead_port_shows_whether_it_keeps_its_mode stale_ptys=0 contradicted
	check a_rate_in_another_unit_is_seen
	check firmware_that_fails_leaves_all_open
	check the_lab_confirms_the_defaults
	check the_lab_sees_firmware_that_does_the_least
	check the_lab_sees_firmware_that_always_follows
	check an_interrupted_lab_puts_the_port_back
	check the_lab_writes_no_speed_to_firmware_without_the_field
fi
run_checks
