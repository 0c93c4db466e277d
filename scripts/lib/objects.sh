# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Compiles only the .c files that the queue touches. It has a build folder of its
# own, so that other flags and options never make the guest's kernel rebuild.

. "$TOP/scripts/lib/series.sh"
. "$TOP/scripts/lib/kbuild.sh"

OBJECT_TREE=$CACHE/build/$BASE-objects
fragments=("$TOP"/scripts/config/{guest,ulp}.config)

open_objects() {
	need bc bison ccache flex gcc make
	read_series "$SERIES"
	mkdir -p "$OBJECT_TREE"
	lock "build-$BASE-objects"
	cd "$OBJECT_TREE" || exit
}

# prepare_tree [STAGE_OPTION...]
prepare_tree() {
	"$TOP/scripts/stage" "$@" "$OBJECT_TREE"
	configure
	kbuild -j "$JOBS" prepare
}

# The objects of the touched kernel files that the tree has now.
queue_objects() {
	local file

	((${#PATCHES[@]})) || return 0
	(cd "$PATCH_DIR" && sed -n 's|^+++ b/\(.*\.c\)\r\?$|\1|p' -- "${PATCHES[@]}") | sort -u |
		while read -r file; do
			[[ $file == tools/* || ! -f $file ]] || echo "${file%.c}.o"
		done
}

# is_configured OBJECT: kbuild compiles any file that it is asked for, so ask the nearest Makefile.
is_configured() {
	local folder=${1%/*} listed

	while [[ $folder == */* && ! -f $folder/Makefile ]]; do
		folder=${folder%/*}
	done
	listed=$(make -s -f .obj/include/config/auto.conf -f "$folder/Makefile" -f - listed <<-'END'
		listed: ; @echo $(foreach list,$(filter %-y %-m %-objs,$(.VARIABLES)),$($(list)))
	END
	)
	[[ " $listed " == *" ${1#"$folder"/} "* ]]
}

refuse_unconfigured() {
	local object

	for object; do
		is_configured "$object" ||
			die "${object%.o}.c is not built: turn it on in scripts/config/ulp.config"
	done
}
