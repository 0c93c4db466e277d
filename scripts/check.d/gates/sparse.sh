# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# sparse has nothing new to say.

. "$TOP/scripts/check.d/lib/compile.sh"

TIER=quick
TOOLS+=' sparse'

RUN_SPARSE=$TOP/scripts/check.d/lib/run-sparse

# sparse 0.6.4 lacks __typeof_unqual__, so mainline's kbuild would turn it off. It also
# cannot evaluate the assertions of MODULE_*(), which gcc checks anyway.
CHECKER=(C=1 CHECK=./run-sparse
	"CF=-D__CHECK_ENDIAN__ -D__typeof_unqual__=__typeof__ '-D_Static_assert(...)='")

identify() {
	identify_compiler
	cat "$RUN_SPARSE"
	sparse --version
}

judge() {
	open_change
	# make cannot stand every path.
	cp "$RUN_SPARSE" .obj/
	compile "$WORK/after.log" "${OBJECTS[@]}"
	(($(grep -c '^  CHECK ' "$WORK/after.log") == ${#OBJECTS[@]})) ||
		die "kbuild did not run sparse: $(<"$WORK/after.log")"
	added_warnings CHECK | sed 's/: error: /: /'
}
