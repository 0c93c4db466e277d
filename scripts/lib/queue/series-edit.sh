# SPDX-License-Identifier: GPL-2.0-only
# Writes a series file anew, and keeps what people wrote in the old one.

. "$TOP/scripts/lib/queue/series.sh"

# count_header_lines LINE...: those above the first patch stay on top, but for a last paragraph of their own.
count_header_lines() {
	local lines=("$@") end=$# i

	((${#PATCHES[@]} == 0)) || end=$((PATCH_LINES[0] - 1))
	for ((i = end; ${#PATCHES[@]} && i > 0; i--)); do
		[[ ${lines[i - 1]} == *[![:space:]]* ]] || break
	done
	echo $((i > 0 ? i : end))
}

print_lines() {
	(($# == 0)) || printf '%s\n' "$@"
}

# print_series FILE RENAMED NAME...: the array RENAMED has new names for patches that keep their
# lines. Comments move with the patch below them. Those of a patch that has gone pass to the next.
print_series() {
	local -n new_names=$2
	local -A wanted text
	local lines name i line carried=

	mapfile -t lines < <(text_lines "$1")
	shift 2
	for name; do
		wanted[$name]=1
	done
	line=$(count_header_lines "${lines[@]}")
	print_lines "${lines[@]:0:line}"
	for i in "${!PATCHES[@]}"; do
		for (( ; line < PATCH_LINES[i] - 1; line++)); do
			carried+=${lines[line]}$'\n'
		done
		name=${PATCHES[i]}
		if [[ -n ${wanted[$name]:-} ]]; then
			text[$name]=$carried${lines[line]/"$name"/"${new_names[$name]:-$name}"}
			carried=
		fi
		line=$((line + 1))
	done
	for name; do
		printf '%s\n' "${text[$name]:-$name}"
	done
	printf %s "$carried"
	print_lines "${lines[@]:line}"
}
