# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Mainline's checkpatch: those of the LTS kernels do not know Assisted-by.

need perl
CHECKPATCH=$("$TOP/scripts/fetch" checkpatch)

# checkpatch FILE [OPTION...]: from outside the checkout, where it would take
# every patch that git tracks for a source file.
checkpatch() {
	local findings

	findings=$(cd "$CHECKPATCH" && perl checkpatch.pl --no-tree --strict --no-signoff \
		--show-types --terse --no-summary "${@:2}" "$TOP/$1" 2>&1) && return
	[[ -n $findings ]] || die "checkpatch failed on $1"
	# The C library named its format macros.
	! grep -vE 'CAMELCASE: .*<(PRI|SCN)[a-zX][0-9A-Z]+>$' <<<"${findings//"$TOP/"}"
}

# The same, for a program: it has neither u32 nor __packed and the like.
checkpatch_program() {
	checkpatch "$@" --ignore PREFER_KERNEL_TYPES,PREFER_DEFINED_ATTRIBUTE_MACRO
}
