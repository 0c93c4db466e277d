# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/fetch sets name
# Tools that the host lacks, or has too old.

get_qemu() {
	local version upstream

	apt_open deb-src trixie
	version=$(apt_version showsrc qemu)
	private_apt get source --download-only "qemu=$version"
	upstream=${version#*:}
	tar -xf "qemu_${upstream%-*}.orig.tar.xz" --no-same-owner --strip-components=1 -C tree
	echo "$version" >version
}

get_backport() {
	apt_open deb bookworm-backports
	download_deb "$name"
	dpkg-deb -x package.deb tree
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
