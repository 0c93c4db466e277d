# SPDX-License-Identifier: GPL-2.0-only
# Runs genksyms without and with the queue. Leaves these files in EVIDENCE:
#
#   before, after   "MODULE FILE LINE" for each line of genksyms' CRCs and types
#   patched         the modules that have a touched file

. "$TOP/scripts/lib/debian-config.sh"
. "$TOP/scripts/lib/modules.sh"

# kbuild's own rule for a .symtypes file throws the CRCs away. This one also notes the module.
# shellcheck disable=SC2016 # make expands these
GENKSYMS_RULE=(
	'$(CPP) -D__GENKSYMS__ $(c_flags) $< >$@.i &&'
	'scripts/genksyms/genksyms -T $@ <$@.i >$@.crcs && rm $@.i &&'
	'echo $(if $(part-of-module),$(subst -,_,$(modname)),vmlinux) >$@.module'
)

# Of the files on standard input, prints the objects that the configuration builds.
built_objects() {
	local file

	while read -r file; do
		if [[ $file == *.c ]] && is_built "${file%.c}.o"; then
			echo "${file%.c}.o"
		fi
	done
}

patched_modules() {
	local object

	for object in $(built_objects <"$SCRATCH/sources"); do
		module_of "$object"
	done | tr - _ | sort -u
}

find_exporters() {
	grep -rE --include='*.[ch]' --exclude-dir={.obj,tools} '^\s*(#\s*include|EXPORT_\w*SYMBOL)' |
		awk -f "$TOP/scripts/abi.d/exporters.awk" "$SCRATCH/sources" - | sort
}

# Nothing is compiled, so objtool is not needed.
# run_genksyms OBJECT_LIST
run_genksyms() {
	local object target targets=()

	while read -r object; do
		[[ ! -f ${object%.o}.c ]] || targets+=("${object%.o}.symtypes")
	done <"$1"
	debian_kbuild CONFIG_OBJTOOL= cmd_cc_symtypes_c="${GENKSYMS_RULE[*]}" "${targets[@]}" >&2
	for target in "${targets[@]}"; do
		sed "s|^|$(<".obj/$target.module") $target |" ".obj/$target"{.crcs,}
	done
}

# measure TREE CONFIG_FOLDER EVIDENCE
measure() {
	"$TOP/scripts/stage" "$1"
	configure_like_debian "$1" "$2"
	debian_kbuild syncconfig
	mkdir -p "$3"
	patched_modules >"$3/patched"
	find_exporters | built_objects >"$3/exporters"
	run_genksyms "$3/exporters" >"$3/after"
	"$TOP/scripts/stage" --unpatched "$1"
	run_genksyms "$3/exporters" >"$3/before"
}
