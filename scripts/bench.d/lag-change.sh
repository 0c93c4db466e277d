# SPDX-License-Identifier: GPL-2.0-only
# Firmware commands per LAG change, as the number of VFs grows.

. "$TOP/scripts/bench.d/lib/guest.sh"

VF_COUNTS=(4 16 64)

measure() {
	prepare_guests
	in_both_guests "mlx5,ports=2,vfs=$((VF_COUNTS[-1] / 2))" lag-change.sh \
		"failovers ${VF_COUNTS[*]}"
}

report() {
	local count fewer=${VF_COUNTS[0]}

	driver_heading 'Firmware commands per failover of a VF LAG'
	for count in "${VF_COUNTS[@]}"; do
		driver_row "$count VFs, to another speed" "$count.new.commands"
		driver_row '  writes to vports' "$count.new.writes"
		driver_row "$count VFs, to the same speed" "$count.same.commands"
		driver_row '  writes to vports' "$count.same.writes" 0
	done
	echo
	heading 'Their growth with the queue, which is to be linear' 'more VFs' 'fewer VFs'
	for count in "${VF_COUNTS[@]:1}"; do
		row "$count beside $fewer" "ours.$count.new.commands" "ours.$fewer.new.commands" \
			$((count / fewer))x
		fewer=$count
	done
}
