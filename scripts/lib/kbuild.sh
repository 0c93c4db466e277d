# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Runs kbuild in the staged tree that is the current folder.

# The configuration fragments. The caller sets them.
fragments=()

# add_fragments NAME...: a base need not have any of its own.
add_fragments() {
	local name

	for name; do
		[[ ! -e $TOP/scripts/config/$name.config ]] || fragments+=("$TOP/scripts/config/$name.config")
	done
}

# A bare environment, so that nothing but the id's inputs shapes the kernel. The fixed
# stamps and the relative output folder let ccache serve every tree.
kbuild() {
	env -i PATH="$PATH:/usr/sbin:/sbin" TMPDIR="${TMPDIR:-/tmp}" LANG=C.UTF-8 \
		CCACHE_DIR="$CACHE/ccache" CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1 \
		KBUILD_BUILD_TIMESTAMP=1970-01-01 KBUILD_BUILD_USER=connectx KBUILD_BUILD_HOST=connectx \
		make O=.obj CC="ccache gcc" LOCALVERSION= "$@"
}

# Kconfig silently drops an option whose dependencies are not met.
check_config() {
	local lost

	lost=$(awk '
		/^CONFIG_/ { split($0, option, "="); name = option[1]; value = option[2] }
		/^# CONFIG_.* is not set$/ { name = $2; value = "" }
		!/^(# )?CONFIG_/ { next }
		FILENAME == ".obj/.config" { got[name] = value; next }
		{ wanted[name] = value }
		END { for (name in wanted) if (wanted[name] != got[name]) printf " %s", name }
	' "${fragments[@]}" .obj/.config)
	[[ -z $lost ]] || die "these options did not take:$lost"
}

configure() {
	local key

	key=$(cat Makefile "${fragments[@]}" | digest)
	if [[ ! -e .obj/configured-$key ]]; then
		rm -f .obj/configured-*
		kbuild tinyconfig
		# merge_config.sh splits its paths at spaces.
		cp -f "${fragments[@]}" .obj/
		scripts/kconfig/merge_config.sh -m -O .obj .obj/.config "${fragments[@]/#*\//.obj/}"
	fi
	kbuild olddefconfig
	check_config
	touch ".obj/configured-$key"
}
