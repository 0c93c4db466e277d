# SPDX-License-Identifier: GPL-2.0-only
# Compiles single files of SOURCE with kbuild. A gate may change these:

# Names the build folder.
CONFIGURATION=x86-64
# Lines of .config, on top of the guest's.
OPTIONS=()
COMPILER=gcc
# Variables for kbuild: always, and only when it compiles.
TOOLCHAIN=()
CHECKER=()
# A regular expression of the files that OPTIONS may leave out of the build.
LEFT_OUT='^$'

# shellcheck disable=SC2034 # for scripts/check
INPUT=code SCOPE=$COMPILE_SCOPE USES_SOURCE=true TOOLS='bc bison ccache flex gcc make nm'

. "$TOP/scripts/lib/kbuild.sh"
. "$TOP/scripts/check.d/lib/objects.sh"
. "$TOP/scripts/check.d/lib/symbols.sh"

wanted_options() {
	config_options "$BASE" ulp '# CONFIG_WERROR is not set' "${OPTIONS[@]}"
}

identify_compiler() {
	cat "$TOP"/scripts/check.d/lib/{compile,objects,symbols}.sh "$TOP"/scripts/lib/{kbuild,modules}.sh
	wanted_options
	"$COMPILER" --version
}

identify() {
	identify_compiler
}

# Nothing is linked or run, so objtool has nothing to do.
cross_kbuild() {
	kbuild -j "$JOBS" CC="ccache $COMPILER" CONFIG_OBJTOOL= "${TOOLCHAIN[@]}" "$@"
}

# use_build COMMIT: .obj becomes a link to this configuration's folder, with its generated headers.
use_build() {
	local stamp

	use_source "$1"
	mkdir -p ".obj-$CONFIGURATION"
	ln -sfn ".obj-$CONFIGURATION" .obj
	stamp=.obj/prepared-$({
		echo "$ORIGIN ${TOOLCHAIN[*]}"
		wanted_options
		"$COMPILER" --version
		diff_trees "$ROOT" "$1" -- '*Kconfig*' Kbuild Makefile arch kernel scripts
	} | digest)
	[[ ! -e $stamp ]] || return 0

	rm -f .obj/prepared-*
	wanted_options >.obj/wanted
	cross_kbuild -s KCONFIG_ALLCONFIG=wanted alldefconfig >&2
	printf '%s\n' "${OPTIONS[@]}" >.obj/options
	check_config .obj/options
	cross_kbuild -s prepare0 >&2
	touch "$stamp"
}

# compile LOG OBJECT...: with W=1. ccache repeats the warnings.
# Started in the build folder, kbuild can be told that "prepare" is done.
compile() {
	local log=$1

	shift
	(cd .obj && rm -f -- "$@")
	cross_kbuild -C .obj -f ../Makefile O=. --no-print-directory -o prepare -k -O \
		W=1 cmd_checkdoc= "${CHECKER[@]}" "$@" >"$log" 2>&1 && return
	grep -qE '^[^ ]+:[0-9]+:([0-9]+:)? (fatal )?error:' "$log" ||
		die "kbuild failed: $(grep -v '^make.*not remade' "$log" | tail -n 30)"
	sed -nE 's/^(\.\.\/)?(.*error:)/\2/p' "$log"
	broken_build
}

# warnings_in LOG LABEL: "OBJECT<tab>WARNING" for what followed kbuild's LABEL lines.
warnings_in() {
	awk -v label="$2" '
		{ sub(/\.\.\//, "") }
		/^  [A-Z]+ / && $NF ~ /\.[co]$/ { step = $1; object = $NF; sub(/c$/, "o", object); next }
		step == label && /(warning|error):/ { print object "\t" $0 }
	' "$1"
}

# Sets OBJECTS, with SOURCE in the state after the change.
open_change() {
	[[ -n $(touched_sources) ]] || not_applicable
	use_build "$AFTER"
	select_objects
	((${#OBJECTS[@]})) || not_applicable
}

# added_warnings LABEL: of $WORK/after.log. Only the objects
# that have warnings are compiled as they were before.
added_warnings() {
	local object old=()

	warnings_in "$WORK/after.log" "$1" >"$WORK/after"
	[[ -s $WORK/after ]] || return 0
	use_build "$BEFORE"
	for object in "${OBJECTS[@]}"; do
		[[ ! -f ${object%.o}.c ]] || ! grep -q "^$object" "$WORK/after" || old+=("$object")
	done
	: >"$WORK/before.log"
	# An earlier patch that breaks the build has its own finding.
	((${#old[@]} == 0)) || (compile "$WORK/before.log" "${old[@]}" >&2) ||
		die "the files do not compile before this change, so its warnings cannot be told from older ones"
	warnings_in "$WORK/before.log" "$1" >"$WORK/before"
	added_findings "$WORK/before" "$WORK/after" | cut -f 2-
}

judge() {
	open_change
	compile "$WORK/after.log" "${OBJECTS[@]}"
	unresolved_symbols
	added_warnings CC
}
