# SPDX-License-Identifier: GPL-2.0-only
# Tools that the host lacks, or has too old.

. "$TOP/scripts/lib/iproute2.sh"

get_qemu() {
	apt_open deb-src trixie
	download_source qemu tree
}

# It is pure Python, so a later Debian's package runs here.
get_meson() {
	apt_open deb trixie
	download_deb meson
	dpkg-deb -x package.deb tree
}

get_iproute2_source() {
	apt_open deb-src trixie
	download_source iproute2 tree
}

# Built here, because trixie's programs need a later C library than Debian 12 has.
get_iproute2() {
	apt_open deb-src trixie
	download_source iproute2 source
	(cd source && build_iproute2 devlink ip rdma)
	mkdir tree/bin
	cp source/{devlink/devlink,ip/ip,rdma/rdma} tree/bin
}

# Python looks for modules beside the real script, so tree/b4 runs from anywhere.
get_b4() {
	apt_open deb trixie
	download_deb b4
	dpkg-deb -x package.deb tree
	mv tree/usr/bin/b4 tree/usr/lib/python3/dist-packages/run-b4
	ln -s usr/lib/python3/dist-packages/run-b4 tree/b4
}

# It needs a static busybox, which cannot be installed beside the usual one.
get_virtme_ng() {
	local package

	apt_open deb trixie
	for package in busybox-static virtme-ng; do
		download_deb "$package"
		dpkg-deb -x package.deb tree
	done
}
