# SPDX-License-Identifier: GPL-2.0-only
# Which module an object goes into. It works in a kernel tree, with .obj configured.

declare -gA MODULE_OF=() FOLDER_OF=()

# module_with FOLDER OBJECT: by FOLDER's Makefile, if any.
module_with() {
	env -i PATH="$PATH" make -s -f .obj/include/config/auto.conf -f "$1/Makefile" -f - \
		part="${2#"$1"/}" module <<-'END'
		parts = $(1).o $($(1)-y) $($(1)-m) $($(1)-objs)
		all = $(basename $(obj-y) $(obj-m))
		module: ; @echo $(firstword $(foreach m,$(all),$(if $(filter $(part),$(call parts,$(m))),$(m))))
	END
}

# is_built OBJECT: kbuild compiles any file that it is asked for, so ask the Makefiles above it.
is_built() {
	local folder=$1 module=''

	if [[ ! -v MODULE_OF[$1] ]]; then
		while [[ -z $module && $folder == */* ]]; do
			folder=${folder%/*}
			[[ -f $folder/Makefile ]] || continue
			module=$(module_with "$folder" "$1") || die "make cannot read $folder/Makefile"
		done
		MODULE_OF[$1]=$module FOLDER_OF[$1]=$folder
	fi
	[[ -n ${MODULE_OF[$1]} ]]
}

module_of() {
	is_built "$1" && echo "${MODULE_OF[$1]}"
}

# module_object OBJECT: the object that all of its module is linked into.
module_object() {
	is_built "$1" && echo "${FOLDER_OF[$1]}/${MODULE_OF[$1]}.o"
}

# patched_objects echo|module_object: for the .c files on standard input, which must all be built.
patched_objects() {
	local file

	while read -r file; do
		[[ $file == *.c ]] || continue
		is_built "${file%.c}.o" || die "Debian's configuration leaves out $file"
		"$1" "${file%.c}.o"
	done | sort -u
}
