# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernels that have a queue. Sourcing this checks BASE, KDIR and JOBS, and sets:
#
#   BASE            the base's name; without one, that of KDIR, else the default
#   KDIR            an absolute path, or empty
#   JOBS            how many jobs run at once
#   SERIES          the base's series file
#   BASE_DOWNLOAD   the name under which scripts/fetch has its source

# The first row is the default.
#	name		releases	series			download
BASES=(
	'6.12		6.12.*		series			linux-6.12'
	'6.1		6.1.*		patches/series.6.1	linux-6.1'
	'mainline	7.[3-9].*	patches/series.mainline	linux-mainline'
)

# Reads a kernel's top Makefile and prints its release, such as 6.12.122.
parse_release() {
	awk '$2 == "=" && !($1 in value) { value[$1] = $3 }
	     END {
		if (value["VERSION"] == "" || value["PATCHLEVEL"] == "")
			exit 1
		print value["VERSION"] "." value["PATCHLEVEL"] "." \
		      (value["SUBLEVEL"] + 0) value["EXTRAVERSION"]
	     }'
}

# kernel_release DIR: fails if DIR is not the top of a kernel source tree.
kernel_release() {
	[[ -f $1/Makefile ]] && parse_release <"$1/Makefile"
}

# base_of RELEASE: fails if no base fits.
base_of() {
	local row name releases

	for row in "${BASES[@]}"; do
		read -r name releases _ <<<"$row"
		# shellcheck disable=SC2053 # the table holds patterns
		if [[ $1 == $releases ]]; then
			echo "$name"
			return
		fi
	done
	return 1
}

resolve_kdir() {
	expand_tilde KDIR
	[[ -d $KDIR ]] || die "KDIR=$KDIR is not a folder"
	KDIR=$(realpath -- "$KDIR")
}

select_base() {
	local names=("${BASES[@]%%[[:space:]]*}") row name series download release fitting=

	if [[ -n $KDIR ]]; then
		resolve_kdir
		release=$(kernel_release "$KDIR") ||
			die "KDIR=$KDIR is not the top of a kernel source tree"
		fitting=$(base_of "$release") ||
			die "$KDIR is Linux $release, which has no queue (supported: ${names[*]};" \
			    "that is $(printf '%s\n' "${BASES[@]}" | awk '{ print $2 }' | paste -sd ' '))"
	fi
	BASE=${BASE:-${fitting:-${names[0]}}}

	for row in "${BASES[@]}"; do
		read -r name _ series download <<<"$row"
		[[ $name == "$BASE" ]] || continue
		[[ ${fitting:-$BASE} == "$BASE" ]] || die "$KDIR is Linux $release, not BASE=$BASE"
		export BASE KDIR SERIES=$TOP/$series BASE_DOWNLOAD=$download
		return
	done
	die "BASE=$BASE has no queue (supported: ${names[*]})"
}

JOBS=${JOBS:-$(nproc)}
[[ $JOBS =~ ^[1-9][0-9]*$ ]] || die "JOBS must be a positive number, not '$JOBS'"
KDIR=${KDIR:-}
select_base
