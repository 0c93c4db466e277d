# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Turns --nic specifications into QEMU arguments. Needs common.sh.

NIC_MAX_CARDS=8
NIC_ETH_SPEEDS='100 1000 5000 10000 20000 25000 40000 50000 56000 100000 200000 400000 800000
1600000'
# Each lane rate from SDR to XDR, times each width.
NIC_IB_SPEEDS=$(echo {2500,5000,10000,14000,25000,50000,100000,200000}\*{1,2,4,8,12})

# nic_number KEY VALUE MIN MAX
nic_number() {
	if [[ ! $2 =~ ^(0|[1-9][0-9]{0,9})$ ]] || (($2 < $3 || $2 > $4)); then
		die "--nic: $1 must be a number from $3 to $4, not '$2'"
	fi
}

# nic_check_speed LINK MBPS
nic_check_speed() {
	local known speeds=$NIC_ETH_SPEEDS

	nic_number speed "$2" 100 2400000
	[[ $1 == eth ]] || speeds=$NIC_IB_SPEEDS
	read -rd '' -a speeds <<<"$speeds" || true
	for known in "${speeds[@]}"; do
		((known != $2)) || return 0
	done
	die "--nic: link=$1 has no speed of $2 Mb/s"
}

# nic_pcie KEY VALUE: prints QEMU's properties for that link.
nic_pcie() {
	[[ $2 =~ ^(2\.5|5|8|16|32|64)GTx(1|2|4|8|12|16|32)$ ]] ||
		die "--nic: $1 must be a link such as 16GTx8 (2.5 to 64 GT/s, 1 to 32 lanes), not '$2'"
	echo "x-speed=${BASH_REMATCH[1]/./_},x-width=${BASH_REMATCH[2]}"
}

# nic_parse SPEC: overrides the defaults in the caller's array "nic".
nic_parse() {
	local rest=$1, item key seen=' '

	case ${rest%%,*} in
	mlx5) ;;
	mlx4) die "--nic: there is no mlx4 model; the only model is mlx5" ;;
	*) die "--nic: unknown model '${rest%%,*}'; the only model is mlx5" ;;
	esac
	while rest=${rest#*,} && [[ -n $rest ]]; do
		item=${rest%%,*}
		key=${item%%=*}
		[[ $item == ?*=* ]] || die "--nic: expected KEY=VALUE, not '$item'"
		[[ $key != cmd_rev ]] || die "--nic: cmd_rev is a key of mlx4, not of mlx5"
		[[ $key =~ ^[a-z_]+$ && -n ${nic[$key]+known} ]] ||
			die "--nic: unknown key '$key'; the keys are" \
				"ports, link, speed, vfs, planes, khz, pcie and root_pcie"
		[[ $seen != *" $key "* ]] || die "--nic: $key is given twice"
		seen+="$key "
		nic[$key]=${item#*=}
	done
}

# nic_card INDEX SPEC
nic_card() {
	local -A nic=([ports]=1 [link]=eth [speed]=100000 [vfs]=0 [planes]=0 [khz]=156250
		[pcie]=64GTx16 [root_pcie]=64GTx32)
	local bus=nic$1 speeds port link root_link card

	nic_parse "$2"
	nic_number ports "${nic[ports]}" 1 4
	# A bus has 256 functions.
	nic_number vfs "${nic[vfs]}" 0 $((nic[ports] > 2 ? 256 / nic[ports] - 1 : 127))
	nic_number planes "${nic[planes]}" 0 255
	nic_number khz "${nic[khz]}" 0 4294967295
	[[ ${nic[link]} == @(eth|ib) ]] || die "--nic: link must be eth or ib, not '${nic[link]}'"
	[[ ${nic[link]} == ib || ${nic[planes]} == 0 ]] || die "--nic: planes needs link=ib"
	link=$(nic_pcie pcie "${nic[pcie]}")
	root_link=$(nic_pcie root_pcie "${nic[root_pcie]}")
	[[ ${nic[speed]} =~ ^[0-9]+(:[0-9]+)*$ ]] ||
		die "--nic: speed must be Mb/s, such as 100000 or 100000:25000, not '${nic[speed]}'"
	IFS=: read -ra speeds <<<"${nic[speed]}"
	((${#speeds[@]} == 1 || ${#speeds[@]} == nic[ports])) ||
		die "--nic: speed has ${#speeds[@]} values, but ports is ${nic[ports]}"

	card="ports=${nic[ports]},link=${nic[link]},vfs=${nic[vfs]},planes=${nic[planes]},khz=${nic[khz]},$link"
	for ((port = 0; port < nic[ports]; port++)); do
		nic_check_speed "${nic[link]}" "${speeds[port]-${speeds[0]}}"
		card+=",speed$port=${speeds[port]-${speeds[0]}}"
	done

	# The firmware numbers the buses in slot order. The reserve is for the VFs' BARs.
	printf '%s\n' -device \
		"pcie-root-port,id=$bus,addr=1$1.0,chassis=$(($1 + 1)),hotplug=off,io-reserve=0,pref64-reserve=1G,$root_link" \
		-device "connectx-mlx5,bus=$bus,addr=0.0,multifunction=on,$card"
	for ((port = 1; port < nic[ports]; port++)); do
		printf '%s\n' -device "connectx-mlx5,bus=$bus,addr=0.$port,multifunction=on"
	done
}

# nic_qemu_args SPEC...: prints one argument a line. Card i's PFs are 0000:0(i+1):00.0, .1 and so on.
nic_qemu_args() {
	local spec index=0

	(($# <= NIC_MAX_CARDS)) || die "--nic: at most $NIC_MAX_CARDS cards"
	for spec; do
		nic_card "$index" "$spec"
		index=$((index + 1))
	done
}
