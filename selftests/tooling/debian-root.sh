# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2016,SC2034,SC2153 # the root's shell expands these, and the tests share the variables
# Real Debian roots, for the tests of the packages. Source it after tap.sh.
# PACKAGE_ROOTS=DIR keeps the roots between runs. It must be on the file system of TMPDIR.

. "$CHECKOUT/selftests/tooling/real-bases.sh"

((EUID == 0)) || exec unshare --map-auto --map-root-user "$0" "$@"
PATH=$PATH:/usr/sbin:/sbin

# for_debian SUITE BASE FUNCTION...: they run with SUITE and BASE set, if that base is under test.
for_debian() {
	local name body="SUITE=$1 BASE=$2"

	for name in "${@:3}"; do
		if [[ " $(real_bases | xargs) " == *" $2 "* ]]; then
			eval "test_${name}_on_$1_$2() { $body; $name; }"
		else
			eval "test_${name}_on_$1_$2() { skip 'only for BASE=$2'; }"
		fi
	done
}

# in_root COMMAND...: in ./root, which has no /sys. Its file /keys, if any, stands for /proc/keys.
in_root() {
	unshare --mount sh -ec '
		mount --rbind /proc root/proc
		mount --rbind /dev root/dev
		[ ! -e root/keys ] || mount --bind root/keys root/proc/keys
		exec env -i PATH="$PATH" DEBIAN_FRONTEND=noninteractive chroot root "$@"' - "$@"
}

# apt_get ARGUMENT...: sets OUTPUT.
apt_get() {
	OUTPUT=$(in_root apt-get --yes -o Dpkg::Use-Pty=0 "$@" 2>&1) || { echo "$OUTPUT" && return 1; }
}

# start_from NAME FUNCTION: ./root becomes a copy of what that function makes there.
start_from() {
	local kept=${PACKAGE_ROOTS:-${TMP%/*}}/$1

	if [[ ! -d $kept ]]; then
		"$2"
		mv root "$kept"
	fi
	# Only these two folders have locks, and files that are written in place.
	cp -al "$kept" root
	rm -rf root/{etc,var}
	cp -a "$kept"/{etc,var} root
}

bootstrap() {
	bash -c '. "$0/scripts/lib/apt.sh"; apt_sources deb "$1" "$1-security"' "$CHECKOUT" "$SUITE" |
		mmdebstrap --variant=apt --include=initramfs-tools,zstd --skip=cleanup/apt/lists \
			--dpkgopt=force-unsafe-io --aptopt='APT::Install-Recommends "false"' "$SUITE" root -
	printf '#!/bin/sh\nexit 101\n' | install /dev/stdin root/usr/sbin/policy-rc.d
	in_root apt-get update
}

# Sets OLD and NEW to the last two kernels whose headers and source the mirror has, and OLD_VERSION and NEW_VERSION.
find_kernels() {
	local found

	found=$(in_root apt-cache show "^linux-headers-${BASE/./\\.}\\.[0-9].*[0-9]-amd64\$" "linux-source-$BASE" | awk '
		/^Package:/ { name = $2 }
		/^Version:/ { if (sub(/^linux-headers-/, "", name)) release[$2] = name; else source[$2] }
		END { for (version in release) if (version in source) print release[version], version }' | sort -V | tail -n 2)
	read -r OLD OLD_VERSION <<<"$found"
	read -r NEW NEW_VERSION < <(tail -n 1 <<<"$found")
	[[ -n $OLD_VERSION && -n $NEW_VERSION ]] || fail "the mirror has no headers and source of one $BASE kernel"
}

make_packages() {
	make -sC "$CHECKOUT" package BASE="$BASE" OUT="$PWD/debs"
}

# Puts the packages into /debs.
add_packages() {
	local kept=${TMP%/*}/debs-$BASE

	[[ -d $kept ]] || { make_packages && mv debs "$kept"; }
	cp -r "$kept" root/debs
	DEB=/debs/$(basename "$kept"/connectx-*.deb)
}

# drivers_of RELEASE: patched, stock or mixed, as modprobe and the initramfs have them.
drivers_of() {
	{
		xargs basename -s .ko <"$CHECKOUT/packaging/dkms/modules" | xargs modinfo -b root -k "$1" -n
		# Where the initramfs has both, updates/ wins.
		in_root lsinitramfs "/boot/initrd.img-$1" | grep -E '/mlx(4_core|4_en|5_core)\.ko' | sort |
			awk -F / '{ sub(/\.ko.*/, ""); last[$NF] = $0 } END { for (name in last) print last[name] }'
	} | sed 's|.*/updates/connectx/.*|patched|; s|.*/kernel/drivers/.*|stock|' | sort -u | paste -sd + | sed 's/.*+.*/mixed/'
}

# assert_drivers RELEASE patched|stock: either way, Debian's own modules are whole.
assert_drivers() {
	assert_equal "$(drivers_of "$1")" "$2"
	grep -hE 'infiniband|mellanox' root/var/lib/dpkg/info/linux-image-"$1"*.md5sums | (cd root && md5sum --check --quiet)
	assert_equal "$(in_root dpkg --audit)" ''
}

# boot RELEASE [OPTION...] -- COMMAND...: that kernel of the root, with a 200G card.
boot() {
	rm -rf guest
	mkdir -p guest/{boot,lib/modules}
	cp -l "root/boot/vmlinuz-$1" guest/boot
	cp -al "root/lib/modules/$1" guest/lib/modules
	env -u BASE "$CHECKOUT/scripts/vm" --root guest --cpus 1 --nic mlx5,speed=200000 "${@:2}"
}

LINK_UP='ip link set eth0 up; for _ in $(seq 150); do [[ $(</sys/class/net/eth0/operstate) == up ]] || sleep 0.2; done'

# speed_in RELEASE
speed_in() {
	boot "$1" -- bash -c "$LINK_UP; ibspeed || true"
}
