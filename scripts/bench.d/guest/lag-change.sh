# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2153 # the kselftests' library sets PF0 and PF1
# The firmware commands of a failover in an active-backup VF LAG.

# fail_over KIND PF SPEED VF...: it counts only if every VF ends up with the speed.
fail_over() {
	local commands writes vf

	writes=$(settled_vport_writes)
	commands=$(sum_of_key commands "${PFS[@]}")
	fail_over_to "$2"
	wait_for "the last VF to get $3" vport_holds "${*: -1}" "$3"
	sample "$1.writes" $(($(settled_vport_writes) - writes))
	sample "$1.commands" $(($(sum_of_key commands "${PFS[@]}") - commands))
	for vf in "${@:4}"; do
		vport_holds "$vf" "$3" || fail "$vf has $SEEN, expected $3"
	done
}

# with_vfs COUNT: half of them on each PF.
with_vfs() {
	local pf link round vfs=()

	for pf in "${PFS[@]}"; do
		add_unbound_vfs "$pf" $(($1 / 2))
		for link in "$PCI/$pf"/virtfn*; do
			cd -P "$link" || exit
			vfs+=("${PWD##*/}")
		done
	done
	for ((round = 0; round < ROUNDS; round++)); do
		nicctl "$PF1" speed=25000
		expect_file "$NET/$(netdev_of "$PF1")/speed" 25000
		fail_over "$1.new" "$PF1" 25000 "${vfs[@]}"
		fail_over "$1.new" "$PF0" 100000 "${vfs[@]}"
		nicctl "$PF1" speed=100000
		expect_file "$NET/$(netdev_of "$PF1")/speed" 100000
		fail_over "$1.same" "$PF1" 100000 "${vfs[@]}"
		fail_over "$1.same" "$PF0" 100000 "${vfs[@]}"
	done
}

# failovers COUNT...
failovers() {
	local count

	switchdev_card
	add_shared_fdb_lag active-backup
	set_active_member "$PF0"
	for count; do
		set_vf_count "$PF0" 0
		set_vf_count "$PF1" 0
		with_vfs "$count"
	done
}
