# SPDX-License-Identifier: GPL-2.0-only
# Turns --nic specifications into QEMU arguments.

NIC_MAX_CARDS=8
NIC_ETH_SPEEDS='100 1000 5000 10000 20000 25000 40000 50000 56000 100000 200000 400000 800000
1600000'
# Each lane rate from SDR to XDR, times each width.
NIC_IB_SPEEDS=$(echo {2500,5000,10000,14000,25000,50000,100000,200000}\*{1,2,4,8,12})
NIC_MLX4_ETH_SPEEDS='100 1000 10000 20000 40000 56000'
NIC_MLX4_IB_SPEEDS=$(echo {2500,5000,10000,14000}\*{1,4})

# nic_number KEY VALUE MIN MAX
nic_number() {
	if [[ ! $2 =~ ^(0|[1-9][0-9]{0,9})$ ]] || (($2 < $3 || $2 > $4)); then
		die "--nic: $1 must be a number from $3 to $4, not '$2'"
	fi
}

# nic_check_speed LINK MBPS KNOWN_SPEEDS
nic_check_speed() {
	local known speeds

	nic_number speed "$2" 100 2400000
	read -rd '' -a speeds <<<"$3" || true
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

	while rest=${rest#*,} && [[ -n $rest ]]; do
		item=${rest%%,*}
		key=${item%%=*}
		[[ $item == ?*=* ]] || die "--nic: expected KEY=VALUE, not '$item'"
		[[ $key =~ ^[a-z_]+$ && -n ${nic[$key]+known} ]] ||
			die "--nic: unknown key '$key'; the keys of ${1%%,*} are" \
				"$(printf '%s\n' "${!nic[@]}" | sort | paste -sd ' ')"
		[[ $seen != *" $key "* ]] || die "--nic: $key is given twice"
		seen+="$key "
		nic[$key]=${item#*=}
	done
}

# nic_speeds ETH_SPEEDS IB_SPEEDS: fills the caller's array "speeds", with one for each port.
nic_speeds() {
	local port known=$1

	[[ ${nic[link]} == @(eth|ib) ]] || die "--nic: link must be eth or ib, not '${nic[link]}'"
	[[ ${nic[link]} == eth ]] || known=$2
	[[ ${nic[speed]} =~ ^[0-9]+(:[0-9]+)*$ ]] ||
		die "--nic: speed must be Mb/s, such as 100000 or 100000:25000, not '${nic[speed]}'"
	IFS=: read -ra speeds <<<"${nic[speed]}"
	((${#speeds[@]} == 1 || ${#speeds[@]} == nic[ports])) ||
		die "--nic: speed has ${#speeds[@]} values, but ports is ${nic[ports]}"
	for ((port = 0; port < nic[ports]; port++)); do
		speeds[port]=${speeds[port]-${speeds[0]}}
		nic_check_speed "${nic[link]}" "${speeds[port]}" "$known"
	done
}

# nic_root_port INDEX: the firmware numbers the buses in slot order. The reserve is for VFs' BARs.
nic_root_port() {
	local link

	link=$(nic_pcie root_pcie "${nic[root_pcie]}")
	printf '%s\n' -device \
		"pcie-root-port,id=nic$1,addr=1$1.0,chassis=$(($1 + 1)),hotplug=off,io-reserve=0,pref64-reserve=1G,$link"
}

# nic_mlx5 INDEX SPEC
nic_mlx5() {
	local -A nic=([ports]=1 [link]=eth [speed]=100000 [vfs]=0 [planes]=0 [khz]=156250 [wire]=''
		[fast_reg]=1 [pcie]=64GTx16 [root_pcie]=64GTx32)
	local speeds port link card

	nic_parse "$2"
	nic_number ports "${nic[ports]}" 1 4
	# A bus has 256 functions.
	nic_number vfs "${nic[vfs]}" 0 $((nic[ports] > 2 ? 256 / nic[ports] - 1 : 127))
	nic_number planes "${nic[planes]}" 0 255
	nic_number khz "${nic[khz]}" 0 4294967295
	nic_number fast_reg "${nic[fast_reg]}" 0 1
	nic_speeds "$NIC_ETH_SPEEDS" "$NIC_IB_SPEEDS"
	[[ ${nic[link]} == ib || ${nic[planes]} == 0 ]] || die "--nic: planes needs link=ib"
	link=$(nic_pcie pcie "${nic[pcie]}")

	card="ports=${nic[ports]},link=${nic[link]},vfs=${nic[vfs]},planes=${nic[planes]},khz=${nic[khz]},$link"
	((nic[fast_reg])) || card+=,fast-reg=off
	if [[ $2 == *,wire=* ]]; then
		[[ ${nic[wire]} =~ ^[A-Za-z0-9_-]{1,32}$ ]] ||
			die "--nic: wire must be a name of 1 to 32 letters, digits, _ or -, not '${nic[wire]}'"
		card+=,wire=${nic[wire]}
	fi
	for port in "${!speeds[@]}"; do
		card+=",speed$port=${speeds[port]}"
	done

	nic_root_port "$1"
	printf '%s\n' -device "connectx-mlx5,bus=nic$1,addr=0.0,multifunction=on,$card"
	for ((port = 1; port < nic[ports]; port++)); do
		printf '%s\n' -device "connectx-mlx5,bus=nic$1,addr=0.$port,multifunction=on"
	done
}

# nic_mlx4 INDEX SPEC. More than two ports are for the driver to refuse.
nic_mlx4() {
	local -A nic=([ports]=1 [link]=eth [speed]=40000 [khz]=427000 [cmd_rev]=3
		[pcie]=64GTx16 [root_pcie]=64GTx32)
	local speeds link card

	[[ $2, != *,cmd_rev=2,* ]] || nic[link]=ib
	nic_parse "$2"
	nic_number ports "${nic[ports]}" 1 15
	nic_number cmd_rev "${nic[cmd_rev]}" 0 65535
	nic_number khz "${nic[khz]}" 0 65535000
	((nic[khz] % 1000 == 0)) || die "--nic: mlx4 reports whole MHz, so khz cannot be ${nic[khz]}"
	nic_speeds "$NIC_MLX4_ETH_SPEEDS" "$NIC_MLX4_IB_SPEEDS"
	[[ ${nic[link]} == ib || ${nic[cmd_rev]} != 2 ]] || die "--nic: cmd_rev=2 needs link=ib"
	link=$(nic_pcie pcie "${nic[pcie]}")

	card="ports=${nic[ports]},cmd_rev=${nic[cmd_rev]},khz=${nic[khz]},serial=$1,$link"
	card+=",speed0=${speeds[0]},speed1=${speeds[-1]}"
	[[ ${nic[link]} == eth ]] || card+=,infiniband=on

	nic_root_port "$1"
	printf '%s\n' -device "connectx-mlx4,bus=nic$1,addr=0.0,$card"
}

# nic_qemu_args SPEC...: prints one argument a line. Card i's PFs are 0000:0(i+1):00.0, .1 and so on.
nic_qemu_args() {
	local spec index=0

	(($# <= NIC_MAX_CARDS)) || die "--nic: at most $NIC_MAX_CARDS cards"
	for spec; do
		[[ ${spec%%,*} == mlx[45] ]] ||
			die "--nic: unknown model '${spec%%,*}'; the models are mlx5 and mlx4"
		"nic_${spec%%,*}" "$index" "$spec"
		index=$((index + 1))
	done
}
