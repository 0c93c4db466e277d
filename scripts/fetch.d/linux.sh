# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/fetch sets name and update
# Debian's kernel sources, configurations and images.

# open_lts_suites PACKAGE
open_lts_suites() {
	[[ -n $(security_mirror) ]] || die "$1 is in bookworm-security: add that to apt's sources"
	apt_open deb bookworm bookworm-security
}

get_linux() {
	local package=linux-source-${name#linux-}

	open_lts_suites "$package"
	download_deb "$package"
	unpack_linux "$package" --strip-components=1
}

# A release that trixie-backports has moved on from. Only its source package is left, and only for a while.
get_backport() {
	local versions

	apt_open deb-src trixie-backports
	versions=$(apt_versions showsrc linux)
	versions=$(grep "^${name#linux-}[.-]" <<<"$versions") || return 0
	download_source linux tree "${versions##*$'\n'}"
}

get_linux_config() {
	open_lts_suites "$name"
	download_deb "$name"
	dpkg-deb --fsys-tarfile package.deb | tar -xO "./usr/src/$name/config.amd64_none_amd64.xz" |
		xz -d >tree/config
}

# install_kernel RELEASE PACKAGE...: unpacks them into the folder "tree", as on a host.
install_kernel() {
	local package

	for package in "${@:2}"; do
		download_deb "$package"
		dpkg-deb -x package.deb tree
	done
	[[ -e tree/lib ]] || ln -s usr/lib tree/lib
	# Newer packages leave this to their scripts.
	[[ -e tree/boot/vmlinuz-$1 ]] || install -D "tree/lib/modules/$1/vmlinuz" "tree/boot/vmlinuz-$1"
	PATH=$PATH:/usr/sbin:/sbin depmod -b tree "$1"
}

# Debian's own kernel and what modules are built against, unpacked as on a host. The file "release" names it.
get_linux_image() {
	local package release headers prefix=linux-image-${name##*-}

	open_lts_suites "$prefix"
	package=$(private_apt cache pkgnames "$prefix." | grep '[0-9]-amd64$' | sort -V | tail -n 1)
	release=${package#linux-image-}
	mapfile -t headers < <(private_apt cache depends "linux-headers-$release" | grep -oE 'linux-(headers|kbuild)-\S+')
	install_kernel "$release" "$package" "${headers[@]}"
	echo "$release $(apt_version show "linux-image-$release")" >tree/release
}

# The binary of one point release, for as long as Debian keeps it.
get_past_image() {
	local version=${name##*-} package parts suite=trixie-backports

	[[ $version != 6.1.* ]] || suite=bookworm
	[[ $version != 6.12.* ]] || suite=bookworm-backports
	apt_open deb "$suite"
	package=$(private_apt cache show '^linux-image-[0-9].*[0-9]-amd64$' |
		awk -v wanted="$version-" '/^Package:/ { name = $2 } /^Version:/ && index($2, wanted) == 1 { print name }' | tail -n 1)
	[[ -n $package ]] || return 0
	mapfile -t parts < <(private_apt cache depends --important "$package" | grep -oE 'linux-(image|base|binary|modules)-[0-9]\S+')
	install_kernel "${package#linux-image-}" "${parts[@]}"
}

# Of that kernel, "MODULE CRC SYMBOL" for each symbol that a module imports.
get_linux_imports() {
	local file image options=()

	! $update || options=(--update)
	image=$("$TOP/scripts/fetch" "${options[@]}" "linux-image-${name##*-}")
	find "$image/lib/modules" -name '*.ko*' | while read -r file; do
		echo "${file##*/}"
		PATH=$PATH:/usr/sbin:/sbin modprobe --dump-modversions "$file"
	done | awk 'NF == 1 { sub(/\.ko.*/, ""); gsub(/-/, "_"); module = $0; next } { print module, $1, $2 }' \
		>tree/imports
	cut -d ' ' -f 2 "$image/release" >version
}

# Debian serves each release only for a while, so this is the newest. The queue may not fit it.
get_mainline() {
	local package

	apt_open deb trixie-backports
	package=$(private_apt cache pkgnames linux-source- | sort -V | tail -n 1)
	[[ -n $package ]] || die "trixie-backports has no linux-source-X.Y: set KDIR to a mainline Linux source tree"
	download_deb "$package"
	unpack_linux "$package" --strip-components=1
}

get_checkpatch() {
	local linux=linux-${name#checkpatch-} source options=()

	! $update || options=(--update)
	source=$("$TOP/scripts/fetch" "${options[@]}" "$linux")
	cp "$source"/scripts/{checkpatch.pl,spelling.txt,const_structs.checkpatch} tree
	echo "${source##*/"$linux"-}" >version
}
