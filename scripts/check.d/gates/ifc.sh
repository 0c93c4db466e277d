# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# In the mlx5_ifc headers no field moves, no size changes, and padding is named by its offset.

TIER=quick
INPUT=code
USES_SOURCE=true
TOOLS='gcc pahole'

LAYOUT=$TOP/scripts/check.d/lib/ifc-layout.awk

identify() {
	cat "$LAYOUT"
	gcc --version
	pahole --version
}

# layout COMMIT NAME HEADER...: the structures have one byte for each bit.
layout() {
	local header includes=()

	use_source "$1"
	for header in include/linux/mlx5/mlx5_ifc.h "${@:3}"; do
		[[ ! -f $header ]] || includes+=(-include "$header")
	done
	gcc -c -g -fno-eliminate-unused-debug-types -Du8=char '-DBIT(n)=(1U << (n))' \
		'-DBIT_ULL(n)=(1ULL << (n))' '-DDECLARE_FLEX_ARRAY(type, name)=type name[0]' \
		"${includes[@]}" -x c /dev/null -o "$WORK/$2.o"
	pahole "$WORK/$2.o" | awk -f "$LAYOUT" >"$WORK/$2"
	[[ -s $WORK/$2 ]] || die "pahole shows no layouts"
}

# Padding that is not named reserved_at_OFFSET. In a nested type it counts from there.
misnamed_padding() {
	awk '$2 ~ /(^|\.)reserved(_at)?_?[0-9a-f]*$/ && $2 !~ "(^|\\.)reserved_at_0*" substr($5, 3) "$" {
		print $1 ": " $2 " should be reserved_at_" substr($5, 3)
	}' "$WORK/$1" >"$WORK/$1.padding"
}

judge() {
	local headers

	touched_files '*/mlx5_ifc*.h' >headers
	mapfile -t headers <headers
	((${#headers[@]})) || not_applicable
	layout "$BEFORE" before "${headers[@]}"
	layout "$AFTER" after "${headers[@]}"

	awk '
		$2 ~ /(^|\.)reserved/ { next }
		NR == FNR { offset[$1, $2] = $3; size[$1, $2] = $4; next }
		!(($1, $2) in size) { next }
		offset[$1, $2] != $3 { print $1 ": " $2 " moves from " offset[$1, $2] " to " $3 }
		size[$1, $2] != $4 { print $1 ": the size of " $2 " changes from " size[$1, $2] " to " $4 }
	' "$WORK/before" "$WORK/after"
	misnamed_padding before
	misnamed_padding after
	added_findings "$WORK/before.padding" "$WORK/after.padding"
}
