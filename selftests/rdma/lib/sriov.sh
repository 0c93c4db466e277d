# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# E-switch modes, VFs, SFs and their representors.

SF_NUMBER=77

# set_eswitch_mode legacy|switchdev
set_eswitch_mode()
{
	local pf

	for pf in "${PFS[@]}"; do
		devlink dev eswitch set "pci/$pf" mode "$1" || return
	done
}

switchdev_card()
{
	local pf

	require_link_layer Ethernet
	require_command devlink
	require_command rdma
	for pf in "${PFS[@]}"; do
		[[ $(devlink dev eswitch show "pci/$pf") == *"mode legacy"* ]] ||
			skip "needs an e-switch in legacy mode on $pf"
	done
	defer set_eswitch_mode legacy
	set_eswitch_mode switchdev
	bring_up "${PFS[@]}"
}

set_vf_count()
{
	echo "$2" >"$PCI/$1/sriov_numvfs"
}

# add_vfs PF COUNT
add_vfs()
{
	[[ -e $PCI/$1/sriov_totalvfs && $(<"$PCI/$1/sriov_totalvfs") -ge $2 ]] ||
		skip "needs $2 VFs on $1"
	defer set_vf_count "$1" 0
	set_vf_count "$1" "$2"
}

set_vf_autoprobe()
{
	echo "$2" >"$PCI/$1/sriov_drivers_autoprobe"
}

# add_unbound_vfs PF COUNT
add_unbound_vfs()
{
	[[ -e $PCI/$1/sriov_drivers_autoprobe ]] || skip "needs VFs on $1"
	defer set_vf_autoprobe "$1" "$(<"$PCI/$1/sriov_drivers_autoprobe")"
	set_vf_autoprobe "$1" 0
	add_vfs "$@"
	# Or they could not be bound by hand either.
	set_vf_autoprobe "$1" 1
}

# vf_of PF INDEX
vf_of()
{
	local path

	path=$(readlink "$PCI/$1/virtfn$2")
	echo "${path##*/}"
}

# Sets VF, which is up.
legacy_vf()
{
	ethernet_card
	add_vfs "$PF0" 1
	VF=$(vf_of "$PF0" 0)
	bring_up "$VF"
}

# representor_of PF "vfnum N"|"sfnum N"
representor_of()
{
	[[ $(devlink port show) =~ pci/$1/[0-9]+:\ type\ eth\ netdev\ ([^ ]+)[^$'\n']*\ $2\  ]] ||
		fail "$1 has no representor for $2"
	echo "${BASH_REMATCH[1]}"
}

# start_vf PF INDEX: in switchdev mode, a VF has a link once its representor is up.
start_vf()
{
	ip link set dev "$(representor_of "$1" "vfnum $2")" up
	bring_up "$(vf_of "$1" "$2")"
}

# vf_port PF INDEX
vf_port()
{
	port_of "$(vf_of "$@")"
}

# representor_port PF INDEX
representor_port()
{
	port_of_netdev "$(representor_of "$1" "vfnum $2")"
}

# A port that has counters, but the wrong ones, must fail and not skip.
# require_vport_counters REPRESENTOR_PORT
require_vport_counters()
{
	[[ -d $(port_dir "$1")/hw_counters ]] ||
		skip "this kernel or card has no vport_roce_* counters"
}

# set_vf_state PF INDEX auto|enable|disable
set_vf_state()
{
	ip link set dev "$(netdev_of "$1")" vf "$2" state "$3"
}

# vport_holds VF SPEED: firmware has that for it. The VF needs no driver.
vport_holds()
{
	SEEN=$(nicctl "$1" max_tx_speed)
	[[ $SEEN == "$2" ]]
}

# expect_vport_holds VF SPEED
expect_vport_holds()
{
	require_nicctl
	wait_for "the vport of $1 to get $2" vport_holds "$@"
}

count_vport_writes()
{
	sum_of_key commands.MODIFY_VPORT_STATE "${PFS[@]}"
}

vport_writes_stand_still()
{
	local before

	before=$(count_vport_writes)
	repeat 8 pause
	SEEN=$(count_vport_writes)
	((SEEN == before)) && echo "$SEEN"
}

# The count, once it stands still: nothing else tells that the driver has finished.
settled_vport_writes()
{
	wait_for "the writes to vports to end" vport_writes_stand_still
}

# expect_no_vport_write COMMAND...
expect_no_vport_write()
{
	local before

	require_nicctl
	before=$(settled_vport_writes)
	"$@"
	expect_equal "the count of writes" $(($(settled_vport_writes) - before)) 0
}

find_sf()
{
	local dir

	for dir in "$PCI/$1"/mlx5_core.sf.*; do
		file_reads "$dir/sfnum" "$SF_NUMBER" || continue
		SF=${dir##*/}
		devlink dev show "auxiliary/$SF" &>/dev/null
		return
	done
	return 1
}

# The number of a deleted SF stays taken until firmware has torn it down.
sf_request_is_answered()
{
	answer=$(devlink port add "pci/$1" flavour pcisf pfnum "${1##*.}" sfnum "$SF_NUMBER" 2>&1)
	[[ $answer != *"File exists"* ]]
}

# add_sf PF: starts one, and leaves its name in SF.
add_sf()
{
	local answer port feature

	wait_for "SF number $SF_NUMBER to be free" sf_request_is_answered "$1"
	[[ $answer == pci/* ]] || skip "needs a card that offers SFs"
	port=${answer%%: *}
	defer devlink port del "$port"
	devlink port function set "$port" state active
	defer devlink port function set "$port" state inactive
	wait_for "the SF" find_sf "$1"
	# A local SF starts with neither a netdev nor an RDMA device.
	for feature in eth roce rdma; do
		devlink dev param set "auxiliary/$SF" name "enable_$feature" value true \
			cmode driverinit
	done
	devlink dev reload "auxiliary/$SF"
	ip link set dev "$(representor_of "$1" "sfnum $SF_NUMBER")" up
	bring_up "$SF"
}

# add_shared_fdb_lag BOND_MODE|mpesw [defaults], on a switchdev card. Firmware
# wants no VF bound when a LAG starts or ends, so add the VFs afterwards.
add_shared_fdb_lag()
{
	if [[ $1 == mpesw ]]; then
		enable_mpesw
	else
		add_bond "$@"
	fi
	[[ $(<"$LAG_DEBUGFS/flags") == *shared_fdb:on* ]] || skip "needs a shared FDB"
}

# vf_lag BOND_MODE|mpesw [defaults]: with one running VF on each PF.
vf_lag()
{
	local pf

	require_lag
	switchdev_card
	add_shared_fdb_lag "$@"
	for pf in "${PFS[@]}"; do
		add_vfs "$pf" 1
		start_vf "$pf" 0
	done
}

# The one uplink port of a bonded switchdev card.
bond_uplink_port()
{
	port_of_netdev "$BOND" "$(netdev_of "$PF0")" "$(netdev_of "$PF1")"
}
