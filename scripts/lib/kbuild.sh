# SPDX-License-Identifier: GPL-2.0-only
# Runs kbuild in the staged tree that is the current folder.

. "$TOP/scripts/lib/base.sh"

# config_options BASE guest|ulp|debug [OPTION...]: prints lines of .config. The last for an option wins.
config_options() {
	local files=("$TOP/scripts/config/guest.config" "$(base_file "$1" guest.config)")

	[[ $2 == guest ]] || files+=("$TOP/scripts/config/ulp.config")
	[[ $2 != debug ]] || files+=("$TOP/scripts/config/debug.config" "$(base_file "$1" debug.config)")
	LC_ALL=C sed 's/^\xef\xbb\xbf//; s/\r$//' "${files[@]}" <(printf '%s\n' "${@:3}") | tac |
		awk -F '[ =]' '/^(# )?CONFIG_/ && !seen[/^#/ ? $2 : $1]++' | tac
}

# A bare environment, so that nothing but the id's inputs shapes the kernel. The fixed
# stamps and the relative output folder let ccache serve every tree.
kbuild() {
	env -i PATH="$PATH:/usr/sbin:/sbin" TMPDIR="${TMPDIR:-/tmp}" LANG=C.UTF-8 \
		CCACHE_DIR="$CACHE/ccache" CCACHE_DEPEND=1 CCACHE_NOHASHDIR=1 \
		KBUILD_BUILD_TIMESTAMP=1970-01-01 KBUILD_BUILD_USER=connectx KBUILD_BUILD_HOST=connectx \
		make O=.obj CC="ccache gcc" LOCALVERSION= "$@"
}

# check_config FILE: Kconfig silently drops an option whose dependencies are not met.
check_config() {
	local lost

	lost=$(awk '
		/^CONFIG_/ { split($0, option, "="); name = option[1]; value = option[2] }
		/^# CONFIG_.* is not set$/ { name = $2; value = "" }
		!/^(# )?CONFIG_/ { next }
		FILENAME == ".obj/.config" { got[name] = value; next }
		{ wanted[name] = value }
		END { for (name in wanted) if (wanted[name] != got[name]) printf " %s", name }
	' "$1" .obj/.config)
	[[ -n $lost ]] || return 0
	# A tree of the user's may be of a release that has other options.
	[[ -n $KDIR ]] || die "these options did not take:$lost"
	say "warning: these options did not take:$lost"
}

# configure BASE guest|ulp|debug [OPTION...]
configure() {
	local key

	mkdir -p .obj
	config_options "$@" >.obj/wanted
	key=$(cat Makefile .obj/wanted | digest)
	if [[ ! -e .obj/configured-$key ]]; then
		rm -f .obj/configured-*
		kbuild tinyconfig
		scripts/kconfig/merge_config.sh -m -O .obj .obj/.config .obj/wanted
	fi
	kbuild olddefconfig
	check_config .obj/wanted
	touch ".obj/configured-$key"
}
