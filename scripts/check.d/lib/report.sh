# SPDX-License-Identifier: GPL-2.0-only
# Prints RESULTS, and fails if a gate has.

. "$TOP/scripts/lib/tap.sh"

# Sets VERDICTS, by "GATE CHANGE".
read_verdicts() {
	local cell

	declare -gA VERDICTS=()
	for cell in "${!RESULTS[@]}"; do
		read -r "VERDICTS[$cell]" <"${RESULTS[$cell]}"
	done
}

# print_findings GATE CHANGE
print_findings() {
	local name='the whole queue'

	[[ ${VERDICTS[$1 $2]:-} == @(FAIL|ERROR) ]] || return 0
	[[ $2 == queue ]] || name=patches/${PATCHES[$2]}
	echo "${VERDICTS[$1 $2]} $1: $name"
	sed '1d; s/^/    /' "${RESULTS[$1 $2]}"
}

# print_row WIDTH TITLE CHANGE GATE...: without a change, the gates' names.
print_row() {
	local row gate

	printf -v row '%-*s' "$1" "$2"
	for gate in "${@:4}"; do
		printf -v row '%s  %-*s' "$row" $((${#gate} > 5 ? ${#gate} : 5)) \
			"${VERDICTS[$gate $3]:-$gate}"
	done
	echo "${row%"${row##*[! ]}"}"
}

print_table() {
	local columns=() whole=() gate i width=15

	for gate in "${GATES[@]}"; do
		if [[ -n ${RESULTS[$gate queue]:-} ]]; then
			whole+=("$gate")
		else
			columns+=("$gate")
		fi
	done
	for i in "${INDEXES[@]}"; do
		((${#PATCHES[i]} <= width)) || width=${#PATCHES[i]}
	done

	if ((${#columns[@]})); then
		print_row "$width" '' '' "${columns[@]}"
		for i in "${INDEXES[@]}"; do
			print_row "$width" "${PATCHES[i]}" "$i" "${columns[@]}"
		done
		echo
	fi
	if ((${#whole[@]})); then
		print_row "$width" '' '' "${whole[@]}"
		print_row "$width" 'the whole queue' queue "${whole[@]}"
		echo
	fi
}

report_table() {
	local -A count=([ok]=0 [-]=0 [FAIL]=0 [ERROR]=0)
	local change gate verdict

	read_verdicts
	print_table
	for change in "${INDEXES[@]}" queue; do
		for gate in "${GATES[@]}"; do
			print_findings "$gate" "$change"
		done
	done
	for verdict in "${VERDICTS[@]}"; do
		count[$verdict]=$((count[$verdict] + 1))
	done
	echo "${count[ok]} ok, ${count[FAIL]} failed, ${count[ERROR]} errors, ${count[-]} not applicable (-)"
	((count[FAIL] + count[ERROR] == 0))
}

# One test a gate. A gate that applies to no patch has tested nothing.
report_tap() {
	local change gate findings judged

	read_verdicts
	for gate in "${GATES[@]}"; do
		judged=false
		for change in "${INDEXES[@]}" queue; do
			[[ ${VERDICTS[$gate $change]:--} == - ]] || judged=true
		done
		findings=$(for change in "${INDEXES[@]}" queue; do print_findings "$gate" "$change"; done)
		if [[ -n $findings ]]; then
			tap 'not ok' "- $BASE: $gate"
			printf '%s\n' "$findings" | sed 's/^/# /'
		elif $judged; then
			tap ok "- $BASE: $gate"
		else
			echo "# $BASE: $gate applies to no patch"
		fi
	done
	tap_end
}
