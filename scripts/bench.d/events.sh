# SPDX-License-Identifier: GPL-2.0-only
# Speed events per real change.

. "$TOP/scripts/bench.d/lib/guest.sh"

measure() {
	prepare_guests
	in_both_guests mlx5,ports=2,vfs=1 events.sh lone_pf roce_lag vf_above_a_lag
	in_both_guests mlx5,ports=2,vfs=16 events.sh many_representors
}

# event_rows TITLE KIND
event_rows() {
	driver_row "$1" "$2.events" 3
	driver_row "  missing, in $(wc -l <"$SAMPLES/ours.$2.events") changes" "$2.missing" 0
	driver_row '  stale after the last event' "$2.stale" 0
}

report() {
	driver_heading 'Speed events per real change'
	event_rows 'PF: cable, or renegotiation' pf
	driver_row '  ms to the first event, nicctl included' pf.delay 2x
	event_rows 'RoCE LAG: either cable' bond
	event_rows 'RoCE LAG: renegotiation' renegotiation
	event_rows 'VF above a LAG: either cable' vf
	event_rows '16 representors: cable' representors
}
