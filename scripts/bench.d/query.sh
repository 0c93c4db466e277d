# SPDX-License-Identifier: GPL-2.0-only
# Firmware commands per speed query.

. "$TOP/scripts/bench.d/lib/guest.sh"

measure() {
	! base_lacks "$BASE" esw_multiport || die "$BASE has no multiport e-switch to measure: use another BASE"
	prepare_guests
	in_both_guests mlx5,ports=2,vfs=1 query.sh \
		legacy roce_lag dual_port switchdev bonded_switchdev multiport_eswitch
	in_both_guests mlx5,link=ib query.sh infiniband
	# Unpatched, mlx4 has no such query.
	in_guest ours mlx4,ports=2 query.sh mlx4_ethernet
	in_guest ours mlx4,link=ib query.sh mlx4_infiniband
}

report() {
	driver_heading 'Firmware commands per speed query'
	driver_row 'Ethernet PF' pf 1x 1
	driver_row 'VF, legacy mode' vf 1x 1
	driver_row 'RoCE LAG' bond 1x 0
	driver_row 'Dual-port RoCE, port 2' dual-port 1x 1
	driver_row 'Switchdev: uplink' switchdev-uplink 1x 0
	driver_row '  VF' switchdev-vf 1x 1
	driver_row '  SF' switchdev-sf 1x 1
	driver_row '  representor' switchdev-representor 1x 0
	driver_row 'VF LAG: uplink' lag-uplink 1x 0
	driver_row '  VF' lag-vf 1x 1
	driver_row '  SF' lag-sf 1x 1
	driver_row '  representor' lag-representor 1x 0
	driver_row 'Multiport e-switch: uplink' mpesw-uplink 1x 0
	driver_row '  VF' mpesw-vf 1x 1
	driver_row '  SF' mpesw-sf 1x 1
	driver_row '  representor' mpesw-representor 1x 0
	driver_row 'InfiniBand' infiniband 1x
	row 'mlx4: Ethernet' ours.mlx4-port - 0
	row '  bond' ours.mlx4-bond - 0
	row '  InfiniBand' ours.mlx4-infiniband - 0
}
