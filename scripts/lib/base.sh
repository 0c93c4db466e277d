# SPDX-License-Identifier: GPL-2.0-only
# The kernels that have a queue. Each is a folder in scripts/bases, and a series.

DEFAULT_BASE=6.12
# Of a tree that has only the drivers, as OFED's.
UNKNOWN_RELEASE='(no release)'

# The default comes first.
list_bases() {
	local folder

	echo "$DEFAULT_BASE"
	for folder in "$TOP"/scripts/bases/*; do
		[[ ! -d $folder || ${folder##*/} == "$DEFAULT_BASE" ]] || echo "${folder##*/}"
	done
}

# Each base has a queue. One more, "extra", has the patches for code that no base has.
list_queues() {
	local name

	for name in $(list_bases) extra; do
		[[ ! -e $(series_of "$name") ]] || echo "$name"
	done
}

# base_file BASE NAME: prints its path, or /dev/null for a base that has none.
base_file() {
	local file=$TOP/scripts/bases/$1/$2

	[[ -e $file ]] || file=/dev/null
	printf '%s\n' "$file"
}

# base_setting BASE KEY
base_setting() {
	local key value label=scripts/bases/$1/settings found=

	[[ $1 =~ ^[a-z0-9][a-z0-9.-]*$ && -f $TOP/$label ]] ||
		die "scripts/bases/$1 needs a name of a-z, 0-9, dots and dashes, and a file named settings"
	while read -r key value || [[ -n $key ]]; do
		[[ $key =~ ^(|releases|source|lacks|mark)$ ]] ||
			die "$label: '$key' is none of releases, source, lacks and mark"
		[[ $key != "$2" ]] || found=$value
	done < <(text_lines "$TOP/$label" 's/\(^\|\s\)#.*//')
	[[ -n $found || $2 == lacks || $2 == mark ]] || die "$label has no line for '$2'"
	printf '%s\n' "$found"
}

# base_lacks BASE FEATURE
base_lacks() {
	[[ " $(base_setting "$1" lacks) " == *[[:space:]]"$2"[[:space:]]* ]]
}

series_of() {
	if [[ $1 == "$DEFAULT_BASE" ]]; then
		printf '%s\n' "$TOP/series"
	else
		printf '%s\n' "$TOP/patches/series.$1"
	fi
}

# kabi_series_of BASE: the patches on top of its queue that keep the module ABI. It need not exist.
kabi_series_of() {
	printf '%s\n' "$TOP/patches/series.$1-kabi"
}

# source_of BASE: prints the folder of its unpatched source, which is never written to.
source_of() {
	local label=scripts/bases/$1/settings source release

	source=$(base_setting "$1" source) || exit
	expand_tilde source
	if [[ $source != */* ]]; then
		"$TOP/scripts/fetch" "$source"
		return
	fi
	[[ $source == /* ]] || die "$label: the path $source must be absolute"
	release=$(kernel_release "$source") || die "$label: $source is not the top of a kernel source tree"
	fits "$1" "$release" || die "$label: $source is Linux $release, which is not among its releases"
	realpath -- "$source"
}

is_from_debian() {
	[[ $(base_setting "$1" source) != */* ]]
}

# debian_release BASE: prints X.Y, or fails if the source is no LTS kernel of Debian 12.
debian_release() {
	[[ $(base_setting "$1" source) =~ ^linux-(6\.1|6\.12)$ ]] && echo "${BASH_REMATCH[1]}"
}

# Reads a kernel's top Makefile and prints its release, such as 6.12.122, or else UNKNOWN_RELEASE.
parse_release() {
	awk '{ sub(/^\357\273\277/, ""); sub(/[\r#].*/, "") }
	     sub(/[:?]*=/, " ") && !($1 in value) { value[$1] = $2 }
	     END {
		if (value["VERSION"] == "" || value["PATCHLEVEL"] == "")
			print unknown
		else
			print value["VERSION"] "." value["PATCHLEVEL"] "." \
			      (value["SUBLEVEL"] + 0) value["EXTRAVERSION"]
	     }' unknown="$UNKNOWN_RELEASE"
}

# kernel_release DIR: fails if DIR is not the top of a kernel source tree.
kernel_release() {
	local release

	[[ -f $1/Makefile ]] && release=$(parse_release <"$1/Makefile") &&
		[[ $release != "$UNKNOWN_RELEASE" || -d $1/drivers/infiniband ]] && echo "$release"
}

# fits BASE RELEASE
fits() {
	local releases

	releases=$(base_setting "$1" releases) || exit
	[[ $2 == [0-9]* ]] || return 1
	# shellcheck disable=SC2053 # it is a pattern
	if [[ $releases == *+ ]]; then
		printf '%s\n' "${releases%+}" "$2" | sort -VC
	else
		[[ $2 == $releases ]]
	fi
}

# base_by_code TREE: prints the newest base whose mark the tree has. A vendor's release says little of its drivers.
base_by_code() {
	local name file mark newest=

	for name in $(list_bases | sort -V); do
		read -r file mark < <(base_setting "$name" mark)
		[[ -z $file ]] || { [[ -n $newest ]] && ! grep -qsE -- "$mark" "$1/$file"; } || newest=$name
	done
	echo "$newest"
}

# choose_base TREE RELEASE: prints the default if it fits, else the only base that does, else the nearest.
choose_base() {
	local name fitting=()

	for name in $(list_bases); do
		! fits "$name" "$2" || fitting+=("$name")
	done
	((${#fitting[@]})) || fitting=("$(base_by_code "$1")")
	[[ ${#fitting[@]} == 1 || ${fitting[0]} == "$DEFAULT_BASE" ]] ||
		die "$1 is Linux $2, which fits several bases: set BASE to one of ${fitting[*]}"
	echo "${fitting[0]}"
}

# Checks the user's KDIR, and makes it absolute.
resolve_kdir() {
	expand_tilde KDIR
	[[ -d $KDIR ]] || die "KDIR=$KDIR is not a folder"
	KDIR=$(realpath -- "$KDIR")
	kernel_release "$KDIR" >/dev/null || die "KDIR=$KDIR is not the top of a kernel source tree"
}

# select_base [--any-release]: checks the user's BASE, KDIR and JOBS, and gives them their defaults.
# shellcheck disable=SC2120 # most callers pass nothing
select_base() {
	local release=

	export BASE=${BASE:-} KDIR=${KDIR:-}
	JOBS=${JOBS:-$(nproc)}
	[[ $JOBS =~ ^[1-9][0-9]*$ ]] || die "JOBS must be a positive number, not '$JOBS'"
	if [[ -n $KDIR ]]; then
		resolve_kdir
		release=$(kernel_release "$KDIR")
		[[ -n $BASE ]] || BASE=$(choose_base "$KDIR" "$release")
	fi
	BASE=${BASE:-$DEFAULT_BASE}
	[[ $BASE != *[/[:space:]]* && $BASE != .* && -d $TOP/scripts/bases/$BASE ]] ||
		die "BASE=$BASE has no queue (supported: $(list_bases | paste -sd ' '))"
	fits "$BASE" "$release" || [[ -z $KDIR || ${1:-} == --any-release ]] ||
		die "$KDIR is Linux $release, not BASE=$BASE ($(base_setting "$BASE" releases))"
}
