# SPDX-License-Identifier: GPL-2.0-only
# Judges by the table conditions, which tells from a tree's code which patches it needs.

. "$TOP/scripts/lib/queue/choice.sh"

CONDITIONS=()	# each "PATTERN met", or "PATTERN present|unneeded REASON"

# read_conditions STOCK
read_conditions() {
	local what file mark patterns pattern state

	while IFS=$'\t' read -r what file mark patterns; do
		grep -qsPz -- "$mark" "$1/$file" && state=has || state=lacks
		read -ra patterns <<<"$patterns"
		for pattern in "${patterns[@]}"; do
			case $state$pattern in
			has-*) CONDITIONS+=("${pattern#?} present the tree has $what") ;;
			lacks+*) CONDITIONS+=("${pattern#?} unneeded the tree lacks $what") ;;
			*) CONDITIONS+=("${pattern#?} met") ;;
			esac
		done
	done < <(condition_rows)
}

# judge_conditions BASE NAME: fails if one rules that form out. Sets CONDITION to why, or to "met" if it has any.
judge_conditions() {
	local row pattern

	CONDITION=
	for row in "${CONDITIONS[@]}"; do
		pattern=${row%% *}
		# shellcheck disable=SC2053 # the table holds patterns
		[[ ${2##*/} == $pattern || $1:${2##*/} == $pattern ]] || continue
		CONDITION=${row#* }
		[[ $CONDITION == met ]] || return 1
	done
}
