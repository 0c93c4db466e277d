# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2153 # the kselftests' library sets PF0 and PF1
# The firmware commands of one speed query, for each kind of device.

# cost KIND PORT SPEED [FUNCTION]: on the PFs and that function, once the port reads right.
cost() {
	local commands

	expect_speed "$2" "$3"
	commands=$(query_cost "$2" "${PFS[@]}" "${@:4}")
	sample "$1" "$commands"
}

legacy() {
	local vf

	ethernet_card
	cost pf "$(port_of "$PF0")" 100000
	add_vfs "$PF0" 1
	vf=$(vf_of "$PF0" 0)
	bring_up "$vf"
	cost vf "$(port_of "$vf")" 100000 "$vf"
}

roce_lag() {
	ethernet_card
	add_bond balance-xor
	cost bond "$(port_of "$PF0")" 200000
}

dual_port() {
	local first

	with_firmware multiport=1
	ethernet_card
	first=$(port_of "$PF0")
	cost dual-port "${first%/*}/2" 100000
}

# vport_costs KIND SPEED
vport_costs() {
	cost "$1-vf" "$(vf_port "$PF0" 0)" "$2" "$(vf_of "$PF0" 0)"
	cost "$1-representor" "$(representor_port "$PF0" 0)" "$2"
	add_sf "$PF0"
	cost "$1-sf" "$(port_of "$SF")" "$2" "$PF0/sf.$SF_NUMBER"
}

switchdev() {
	switchdev_card
	add_vfs "$PF0" 1
	start_vf "$PF0" 0
	cost switchdev-uplink "$(port_of_netdev "$(netdev_of "$PF0")")" 100000
	vport_costs switchdev 100000
}

bonded_switchdev() {
	vf_lag balance-xor
	cost lag-uplink "$(bond_uplink_port)" 200000
	vport_costs lag 200000
}

multiport_eswitch() {
	vf_lag mpesw
	cost mpesw-uplink "$(port_of_netdev "$(netdev_of "$PF0")")" 100000
	vport_costs mpesw 200000
}

infiniband() {
	cost infiniband "$(port_of "$PF0")" 100000
}

# mlx4_cost KIND SPEED: the card is one function.
mlx4_cost() {
	local PFS=("$PF0")

	cost "$1" "$(rdma_port 1)" "$2"
}

mlx4_infiniband() {
	# shellcheck source=/dev/null
	. /rdma/mlx4_lib.sh
	mlx4_cost mlx4-infiniband 40000
}

mlx4_ethernet() {
	# shellcheck source=/dev/null
	. /rdma/mlx4_lib.sh
	bring_up "${PFS[@]}"
	mlx4_cost mlx4-port 40000
	add_bond balance-xor
	mlx4_cost mlx4-bond 80000
}
