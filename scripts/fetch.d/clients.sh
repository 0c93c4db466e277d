# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/fetch sets name and current
# Other people's RDMA programs, which run in the guest.

RDMA_CORE_VERSION=65
UCX_VERSION=1.22
DEBIAN_CLIENTS=(python3-pyverbs ibverbs-providers ibverbs-utils perftest infiniband-diags rdmacm-utils
	iproute2 coreutils dash python3-scapy nvme-cli fio)
# The exit status of Python's unittest
NO_TEST_RAN=5

# Unpacked, because installing it would start a service on the host.
get_node_exporter() {
	apt_open deb bookworm
	download_deb prometheus-node-exporter
	dpkg-deb -x package.deb tree
}

# With its own loader and libraries, which are newer than the host's.
debian_python() {
	tree/lib64/ld-linux-x86-64.so.2 --library-path tree/lib/x86_64-linux-gnu tree/bin/python3 -Es "$@"
}

# A root folder for chroot. It is only unpacked, which needs no privilege and runs no package's script.
get_debian_clients() {
	local file suite=tree/usr/share/doc/rdma-core/tests

	apt_open deb trixie
	mkdir -p apt/archives/partial tree/{dev,proc,run,sys,tmp}
	private_apt get autoclean
	private_apt get install --download-only --yes --no-install-recommends "${DEBIAN_CLIENTS[@]}"
	for file in apt/archives/*.deb; do
		dpkg-deb -x "$file" tree
	done
	ln -s usr/{bin,lib,lib64,sbin} tree
	# The suite is packaged as documentation.
	gunzip "$suite"/*.gz
	# Emulated, compiling the modules would take most of Python's start.
	debian_python -m compileall -q tree/usr/lib/python3* "$suite"
	debian_python "$suite/run_tests.py" --list-tests >listing || [[ $? == "$NO_TEST_RAN" ]]
	grep '^tests\.' listing >tree/pyverbs-tests
	echo "$(apt_version show python3-pyverbs)-fio-$(apt_version show fio)" >version
}

conda_client() {
	type -P micromamba || type -P mamba || type -P conda
}

# install_from_conda VERSION [OTHER_PACKAGE...]: conda writes the prefix into the libraries, so
# these are installed in their final place.
install_from_conda() {
	local prefix=$CACHE/src/$name-$1

	rm -rf tree "$current" "$prefix"
	CONDA_PKGS_DIRS=$PWD/packages MAMBA_ROOT_PREFIX=$PWD/mamba "$(conda_client)" create --yes \
		--prefix "$prefix" --override-channels --channel conda-forge "$name=$1" "${@:2}"
	echo "$1" >version
}

get_rdma_core() {
	install_from_conda "$RDMA_CORE_VERSION"
}

get_ucx() {
	install_from_conda "$UCX_VERSION" "rdma-core=$RDMA_CORE_VERSION"
}
