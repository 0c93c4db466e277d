# SPDX-License-Identifier: GPL-2.0-only
# Sets virtme-ng up to boot the kernel image and the user space of scripts/vm.

. "$TOP/scripts/lib/kbuild.sh"

# add_9p_modules ROOT: virtme-ng mounts its root through them, and the guest kernel has none.
add_9p_modules() (
	local folders=(fs/netfs net/9p fs/9p)

	lock "build-$BASE-guest"
	cd "$CACHE/build/$BASE-guest" 2>/dev/null ||
		die "the kernel's build folder is gone: delete $CACHE/kernels/$BASE-guest-*, and run this again"
	mkdir "$WORK/9p"
	cp -R --parents "${folders[@]}" "$WORK/9p"
	echo "obj-m += ${folders[*]/%//}" >"$WORK/9p/Kbuild"
	step bench-9p "Building the 9p modules" kbuild -j "$JOBS" M="$WORK/9p" \
		CONFIG_{NETFS_SUPPORT,NET_9P,NET_9P_VIRTIO,9P_FS}=m modules
	cp "$WORK"/9p/*/*/*.ko "$1"/lib/modules/*
	PATH=$PATH:/usr/sbin:/sbin depmod -b "$1" "$(<.obj/include/config/kernel.release)"
)

# make_virtme_root ROOT
make_virtme_root() {
	local kernel guest

	kernel=$("$TOP/scripts/build")
	guest=$("$TOP/scripts/build-guest")
	mkdir -p "$1/boot"
	cpio --quiet --extract --no-preserve-owner --directory "$1" <"$guest"
	cp -R "$kernel/lib" "$1"
	cp "$kernel/bzImage" "$1/boot/vmlinuz"
	cp "$BENCH_DIR/guest/udevd" "$1/usr/bin/"
	install /dev/null "$1/usr/bin/udevadm"
	add_9p_modules "$1"
}

# Sets VIRTME_RUN: a command line that takes a shell command as its last argument.
set_up_virtme_ng() {
	local package root=$WORK/root

	package=$("$TOP/scripts/fetch" virtme-ng)
	make_virtme_root "$root"
	# shellcheck disable=SC2034 # for the caller
	VIRTME_RUN=(
		env PYTHONPATH="$package/usr/lib/python3/dist-packages" PATH="$PATH:/usr/sbin:/sbin"
		"$package/usr/bin/virtme-run" --busybox "$package/usr/bin/busybox"
		--root "$root" --kimg "$root/boot/vmlinuz" --mods auto --force-9p
		--disable-kvm --cpus 1 --memory 2G --kopt no_timer_check --script-sh
	)
}
