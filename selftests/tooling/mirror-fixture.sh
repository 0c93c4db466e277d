# SPDX-License-Identifier: GPL-2.0-only
# A signed Debian mirror in $TMP/mirror, for the real apt. Source it after tap.sh.

# new_key NAME
new_key() {
	gpg --batch --quiet --passphrase '' --quick-generate-key "$1" ed25519 sign never
}

# The host has the mirror for bookworm only, and has turned apt's checks off.
open_mirror() {
	command -v apt-get || skip "needs apt"
	export GNUPGHOME=$TMP/gnupg APT_CONFIG=$TMP/apt.conf
	mkdir -p "$TMP"/{etc/{trusted.gpg.d,apt.conf.d},lists}
	mkdir -m 700 "$GNUPGHOME"
	trap 'gpgconf --kill gpg-agent' EXIT
	new_key archive
	gpg --export >"$TMP/etc/trusted.gpg.d/archive.gpg"
	echo "deb copy:$TMP/mirror bookworm main" >"$TMP/etc/sources.list"
	cat >"$APT_CONFIG" <<-EOT
		Dir::Etc "$TMP/etc";
		Dir::State::lists "$TMP/lists";
		Acquire::Check-Valid-Until "false";
		Acquire::AllowInsecureRepositories "true";
		APT::Get::AllowUnauthenticated "true";
	EOT
}

# add_package SUITE NAME VERSION FILE: the mirror's FILE, made of the folder $TMP/package.
add_package() {
	local index=$TMP/mirror/dists/$1/main/binary-amd64/Packages
	local control=$TMP/package/DEBIAN/control deb=$TMP/mirror/$4

	mkdir -p "${index%/*}"
	install -dm 755 "${control%/*}"
	printf '%s\n' "Package: $2" "Version: $3" 'Architecture: all' 'Maintainer: none' \
		'Description: mock' >"$control"
	dpkg-deb --build "$TMP/package" "$deb"
	printf '%s\n' "$(<"$control")" "Filename: $4" "Size: $(wc -c <"$deb")" \
		"SHA256: $(sha256sum <"$deb" | cut -c 1-64)" '' >>"$index"
	rm -r "$TMP/package"
}

# checksums FILE...: as an index lists them.
checksums() {
	local file

	for file; do
		echo " $(sha256sum <"$file" | cut -c 1-64) $(wc -c <"$file") $file"
	done
}

# add_source SUITE NAME UPSTREAM_VERSION [EPOCH]: the folder $TMP/NAME, in the deb-src index.
add_source() (
	local index=dists/$1/main/source/Sources tarball=$2_$3.orig.tar.xz

	mkdir -p "$TMP/mirror/${index%/*}"
	cd "$TMP/mirror" || exit
	tar -C "$TMP" -cJf "$tarball" "$2"
	printf '%s\n' "Package: $2" "Binary: $2" "Version: ${4-1:}$3-1" 'Directory: .' \
		'Checksums-Sha256:' "$(checksums "$tarball")" '' >>"$index"
)

# add_linux SUITE NAME VERSION: a source package of the folder $TMP/NAME.
add_linux() {
	mkdir -p "$TMP/package/usr/src"
	tar -C "$TMP" -cJf "$TMP/package/usr/src/$2.tar.xz" "$2"
	add_package "$@" "$2_$3.deb"
}

# sign_suite SUITE [RELEASE_FIELD [KEY]]
sign_suite() {
	local suite=$TMP/mirror/dists/$1

	printf '%s\n' "Codename: $1" 'Components: main' 'Architectures: amd64' \
		"Date: $(LC_ALL=C date -Rud '2 days ago')" "${2:-Label: mock}" 'SHA256:' \
		"$(cd "$suite" && checksums main/*/*)" |
		gpg --local-user "${3:-archive}" --clearsign >"$suite/InRelease"
}
