# SPDX-License-Identifier: GPL-2.0-only
# The kernel's checkpatch, in a FOLDER from scripts/fetch.

# checkpatch FOLDER ABSOLUTE_PATH [OPTION...]: prints the findings, and fails only if checkpatch does.
# It runs outside the checkout, where it would take every patch that git tracks for a source file.
checkpatch() {
	local findings

	findings=$(cd "$1" && perl checkpatch.pl --no-tree --strict --no-signoff \
		--show-types --terse --no-summary "${@:3}" "$2" 2>&1) && return
	[[ $findings =~ (ERROR|WARNING|CHECK):[A-Z] ]] || die "checkpatch failed on $2: $findings"
	# The C library named its format macros.
	sed -E '/CAMELCASE: .*<(PRI|SCN)[a-zX][0-9A-Z]+>$/d' <<<"${findings//"$TOP/"}"
}

# The same, for a program: it has neither u32 nor __packed and the like.
checkpatch_program() {
	checkpatch "$@" --ignore PREFER_KERNEL_TYPES,PREFER_DEFINED_ATTRIBUTE_MACRO
}
