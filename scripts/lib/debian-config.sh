# SPDX-License-Identifier: GPL-2.0-only
# A build folder with the configuration of Debian's own amd64 kernel.

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/lib/queue/replay.sh"
. "$TOP/scripts/lib/kbuild.sh"

# load_debian_queue BASE: lists in $SCRATCH/sources the kernel's .c and .h files that the queue touches.
load_debian_queue() {
	debian_release "$1" >/dev/null || die "Debian 12 has no kernel configuration for BASE=$1"
	read_queue "$1"
	open_scratch sha1
	load_patches "$TOP/patches" "${PATCHES[@]}"
	tr '\0' '\n' <"$PATHS" | sed '/^tools\//d; /\.[ch]$/!d' >"$SCRATCH/sources"
}

# debian_config BASE: prints the folder that has it.
debian_config() {
	"$TOP/scripts/fetch" "linux-config-$(debian_release "$1")"
}

# lock_debian_tree BASE: without pahole, Kconfig would change struct module.
lock_debian_tree() {
	need bc bison ccache flex flock gcc make pahole
	lock "build-$1-debian"
}

# The options stay as they are, but no debug information is written: it changes no code.
debian_kbuild() {
	kbuild -j "$JOBS" KCFLAGS=-g0 CONFIG_DEBUG_INFO_BTF= "$@"
}

# configure_like_debian TREE CONFIG_FOLDER: Kconfig must keep each of Debian's choices for these drivers.
configure_like_debian() {
	cd "$1" || exit
	mkdir -p .obj
	cp "$2/config" .obj/.config
	debian_kbuild olddefconfig
	grep -E '^CONFIG_(INFINIBAND|MLX[45]|MODVERSIONS)' "$2/config" >.obj/options
	check_config .obj/options
}
