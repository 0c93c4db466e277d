# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/judge sets kernel
# NVMe over RDMA, from a hardware LAG to another card. Only Debian's kernel has its modules.

# unpack_modules ROOT FOLDER NAME...: with those that they need, numbered in the order of loading.
unpack_modules() {
	local PATH=$PATH:/usr/sbin:/sbin image=("$1"/boot/vmlinuz-*) number=100 file name

	mkdir "$2"
	modprobe -C /dev/null -d "$1" -S "${image[0]##*/vmlinuz-}" --show-depends -a "${@:3}" |
		sed -n 's/^insmod \(.*[^ ]\) *$/\1/p' | awk '!seen[$0]++' | while IFS= read -r file; do
		name=${file##*/}
		xz -dcf "$file" >"$2/$number.${name%.xz}"
		number=$((number + 1))
	done
}

judge() {
	local root clients

	if ! debian_release "$BASE" >/dev/null; then
		tap ok "nvme # SKIP Debian 12 has no kernel for BASE=$BASE"
		return
	fi
	clients=$("$TOP/scripts/fetch" debian-clients)
	[[ -e $clients/usr/bin/fio ]] || die "the cache has no fio yet: run scripts/fetch --update debian-clients"
	root=$("$TOP/scripts/build-modules" "${kernel[@]}")
	unpack_modules "$root" modules brd nvme_rdma nvmet_rdma
	boot nvme --debian --nic mlx5,ports=2,wire=a --nic mlx5,wire=a --copy modules:/modules -- nvme
	rm -r modules
	report nvme
}
