# SPDX-License-Identifier: GPL-2.0-only
# Reads any Debian suite from the host's mirror, without root and without touching the host's apt state.

# host_mirror SUITE_REGEX: the mirror from which the host gets a matching suite.
# shellcheck disable=SC2016 # apt expands these
host_mirror() {
	# Only downloaded indexes tell Debian's archive from a third party's, so those come first.
	{
		apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Origin: Debian' 'Component: main'
		apt-get indextargets --format '$(RELEASE) $(REPO_URI)' --no-release-info 'Component: main'
	} | awk -v suite="^($1)\$" '$1 ~ suite && $2 !~ /^cdrom:/ && !found++ { print $2 }'
}

debian_mirror() {
	host_mirror 'bookworm|trixie'
}

security_mirror() {
	host_mirror '(bookworm|trixie)-security'
}

have_debian_mirror() {
	command -v apt-get >/dev/null && [[ -n $(debian_mirror) ]]
}

# apt_sources TYPE SUITE...
apt_sources() {
	local type=$1 suite mirror

	for suite in "${@:2}"; do
		if [[ $suite == *-security ]]; then
			mirror=$(security_mirror)
		else
			mirror=$(debian_mirror)
		fi
		echo "$type [arch=amd64] $mirror $suite main"
	done
}

# private_apt get|cache ARGUMENT...: apt, with its state in the current folder.
# The host's proxies, credentials and keys apply; its pins, hooks and relaxed checks do not.
private_apt() {
	"apt-$1" -c apt/config -o Dir::Etc::sourcelist="$PWD/apt/sources.list" \
		-o Dir::State="$PWD/apt" -o Dir::State::lists="$PWD/apt/lists" \
		-o Dir::State::status="$PWD/apt/status" -o Dir::Cache="$PWD/apt" "${@:2}"
}

# apt_open TYPE SUITE...: fetches the indexes that private_apt then works on.
apt_open() {
	mkdir -p apt/lists/partial
	touch apt/status
	apt_sources "$@" >apt/sources.list
	cat >apt/config <<-EOT
		#clear APT::Update;
		#clear APT::Default-Release;
		Dir::Etc::sourceparts "/dev/null";
		Dir::Etc::preferences "/dev/null";
		Dir::Etc::preferencesparts "/dev/null";
		APT::Architecture "amd64";
		APT::Sandbox::User "root";
		APT::Get::AllowUnauthenticated "false";
		Acquire::AllowInsecureRepositories "false";
		Acquire::Check-Valid-Until "true";
		Acquire::Check-Date "true";
		Acquire::Languages "none";
	EOT
	private_apt get update --error-on=any
}

# apt_versions show|showsrc PACKAGE: those on offer, the oldest first.
apt_versions() {
	private_apt cache "$1" "$2" | sed -n 's/^Version: //p' | sort -uV | grep . ||
		die "the mirror has no package $2"
}

# apt_version show|showsrc PACKAGE: the newest.
apt_version() {
	apt_versions "$@" | tail -n 1
}

# download_deb PACKAGE [VERSION]: leaves it in package.deb, and writes the file "version".
download_deb() {
	local version

	version=${2:-$(apt_version show "$1")}
	private_apt get download "$1=$version"
	ln -sf "$1_${version//:/%3a}"_*.deb package.deb
	echo "$version" >version
}

# download_source PACKAGE FOLDER [VERSION]: unpacks it without Debian's patches, and writes the file "version".
download_source() {
	local version upstream

	version=${3:-$(apt_version showsrc "$1")}
	private_apt get source --download-only --only-source "$1=$version"
	upstream=${version#*:}
	rm -rf "$2"
	mkdir "$2"
	tar -xf "$1_${upstream%-*}".orig.tar.*z --no-same-owner --strip-components=1 -C "$2"
	echo "$version" >version
}

# unpack_linux PACKAGE [TAR_ARGUMENT...]: from package.deb into the folder "tree".
unpack_linux() {
	dpkg-deb --fsys-tarfile package.deb | tar -xO "./usr/src/$1.tar.xz" | xz -dT0 |
		tar -x --no-same-owner -C tree "${@:2}"
}
