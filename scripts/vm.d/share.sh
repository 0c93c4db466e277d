# SPDX-License-Identifier: GPL-2.0-only
# Turns --share folders into read-only 9p exports, which scripts/guest/init mounts.

shopt -s extglob

# The PCI slots from here on are free, up to those of the cards.
FIRST_SHARE_SLOT=3

# share_path DIR: its absolute path, ending in a slash, which keeps a final newline of its name.
# Links stay as they were typed, because that is the path that a prefix or an rpath holds.
share_path() {
	local path=$1

	[[ $path == /* ]] || path=./$path
	[[ -d $path && -r $path && -x $path ]] || die "--share: no folder to read at '$1'"
	cd -- "$path" || exit
	path=/${PWD##+(/)}
	case $path/ in
	// | /@(etc|run|tmp|usr)/ | /@(dev|proc|sys|run/vm|lib|lib64|?(usr/)?(s)bin)/*)
		die "--share: '$path' would hide the guest's own system; share a folder elsewhere, or use --copy"
		;;
	esac
	echo "$path/"
}

# export_share INDEX DIR: prints QEMU's arguments, one a line. Through a link in the current
# folder, QEMU's option syntax never sees the path.
export_share() {
	ln -s "$2" "share$1"
	printf '%s\n' -fsdev "local,id=share$1,path=share$1,readonly=on,security_model=none,multidevs=remap" \
		-device "virtio-9p-pci,fsdev=share$1,mount_tag=share$1,addr=$(printf %x $((FIRST_SHARE_SLOT + $1)))"
}
