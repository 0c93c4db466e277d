# SPDX-License-Identifier: GPL-2.0-only
# Takes what a guest needs from a kernel that is installed in a root folder.

# take_kernel ROOT DIR: writes bzImage and lib/modules there. The modules are those that modprobe
# would load in ROOT, so updates/ wins as it does on a host.
take_kernel() {
	local PATH=$PATH:/usr/sbin:/sbin images=("$1"/boot/vmlinuz-*) release name file

	[[ ${#images[@]} == 1 && -f ${images[0]} ]] || die "$1/boot must hold exactly one vmlinuz-RELEASE"
	release=${images[0]##*/vmlinuz-}
	[[ -f $1/lib/modules/$release/modules.dep.bin ]] || die "$1 has no modules for $release, or depmod has not run there"
	install -D "${images[0]}" "$2/bzImage"
	install -D -t "$2/lib/modules/$release" "$1/lib/modules/$release"/modules.{builtin*,order}
	for name in virtio_{pci,console} 9p{,net_virtio} bonding dummy 8021q bridge ib_{umad,uverbs,srpt} \
		rdma_{ucm,rxe} crc32_generic mlx4_{en,ib} mlx5_ib; do
		modprobe -C /dev/null -d "$1" -S "$release" --show-depends "$name" 2>/dev/null || true
	done | sed -n 's/^insmod \(.*[^ ]\) *$/\1/p' | sort -u | while IFS= read -r file; do
		name=${file##*/lib/modules/}
		mkdir -p "$2/lib/modules/${name%/*}"
		xz -dcf "$file" >"$2/lib/modules/${name%.xz}"
	done
	depmod -b "$2" "$release"
}
