# SPDX-License-Identifier: GPL-2.0-only

# build_iproute2 PROGRAM...: in its source, which is the current folder.
build_iproute2() {
	local folder

	folder=$(pkg-config --variable=pcfiledir libmnl) || die "iproute2 needs libmnl-dev: run scripts/setup demo"
	# configure would link every optional library that it finds, and the guest loads them slowly.
	mkdir libraries
	cp "$folder/libmnl.pc" libraries
	PKG_CONFIG_LIBDIR=libraries PKG_CONFIG_PATH='' ./configure --libbpf_force off
	MAKEFLAGS='' make -j "${JOBS:-$(nproc)}" SUBDIRS="lib $*" CCOPTS=-O0 NETNS_RUN_DIR=/run/netns
}
