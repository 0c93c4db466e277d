# SPDX-License-Identifier: GPL-2.0-only
# The one reader of series files.

. "$TOP/scripts/lib/base.sh"

MAX_PATCHES=2000
MAX_SERIES_BYTES=$((1 << 20))
MAX_PATCH_BYTES=$((8 << 20))

# check_entry FOLDER WHERE NAME [OPTION...]
check_entry() {
	local where=$2 name=$3 option

	[[ $name != [+-]* ]] || die "$where: $name: guards are not supported"
	for option in "${@:4}"; do
		case $option in
		\#[+-][[:alpha:]]*) die "$where: $option: guards are not supported" ;;
		\#*) break ;;
		-p1) ;;
		-*) die "$where: $option is not supported: patches apply forwards, with -p1" ;;
		*) die "$where: unexpected '$option' after $name: write one name a line" ;;
		esac
	done
	[[ $name != /* && /$name/ != */../* ]] || die "$where: $name leaves patches/"
	[[ -f $1/$name ]] || die "$where: patches/$name does not exist"
}

# Resolves links, so that neither the way out of patches/ nor a duplicate hides behind one.
# check_files FOLDER SERIES_NAME
check_files() {
	local -A first_line
	local root files sizes i where

	root=$(realpath -- "$1")
	mapfile -d '' files < <(cd "$root" && realpath -z -- "${PATCHES[@]}")
	mapfile -t sizes < <(stat -c %s -- "${files[@]}")
	for i in "${!PATCHES[@]}"; do
		where="$2:${PATCH_LINES[i]}: ${PATCHES[i]}"
		[[ ${files[i]} == "$root"/* ]] || die "$where leaves patches/"
		[[ -z ${first_line[${files[i]}]:-} ]] ||
			die "$where is a duplicate of line ${first_line[${files[i]}]}"
		first_line[${files[i]}]=${PATCH_LINES[i]}
		((sizes[i] > 0)) || die "$where is empty"
		((sizes[i] <= MAX_PATCH_BYTES)) ||
			die "$where is over the limit of $((MAX_PATCH_BYTES >> 20)) MiB"
	done
	if where=$(cd "$root" && LC_ALL=C grep -laP '\x00' -- "${PATCHES[@]}"); then
		die "patches/${where%%$'\n'*} has a NUL byte: it is not UTF-8 text"
	fi
}

# read_series FILE [FOLDER]: sets PATCHES to the names, in apply order, and PATCH_LINES to their
# line numbers. The names are relative to FOLDER, or else to patches/.
read_series() {
	local file=$1 folder=${2:-$TOP/patches} label=${1#"$TOP"/} i lines words

	PATCHES=() PATCH_LINES=()
	[[ -f $file ]] || die "$file does not exist"
	(($(stat -Lc %s -- "$file") <= MAX_SERIES_BYTES)) ||
		die "$label is over the limit of $((MAX_SERIES_BYTES >> 20)) MiB"
	if LC_ALL=C grep -qaP '\x00|\r[^\r]' -- "$file"; then
		die "$label is not UTF-8 text with LF or CRLF line ends"
	fi
	mapfile -t lines < <(text_lines "$file")

	for i in "${!lines[@]}"; do
		read -ra words <<<"${lines[i]}"
		[[ ${words[0]:-#} != \#* ]] || continue
		check_entry "$folder" "$label:$((i + 1))" "${words[@]}"
		PATCHES+=("${words[0]#./}")
		PATCH_LINES+=($((i + 1)))
		((${#PATCHES[@]} <= MAX_PATCHES)) ||
			die "$label:$((i + 1)): over the limit of $MAX_PATCHES patches"
	done
	((${#PATCHES[@]} == 0)) || check_files "$folder" "$label"
}

# read_queue BASE: sets PATCHES to its series, and with KABI=1 to those on top of it too.
read_queue() {
	local below file

	read_series "$(series_of "$1")"
	is_switched_on KABI || return 0
	file=$(kabi_series_of "$1")
	[[ -e $file ]] || die "KABI=1 needs ${file#"$TOP"/}: the queue of BASE=$1 has no form that keeps the module ABI"
	below=("${PATCHES[@]}")
	read_series "$file"
	PATCHES=("${below[@]}" "${PATCHES[@]}")
}

# read_every_patch BASE: as read_queue, with those of KABI=1 if it has any.
read_every_patch() {
	local KABI=0

	# shellcheck disable=SC2034 # read_queue reads it
	[[ ! -e $(kabi_series_of "$1") ]] || KABI=1
	read_queue "$1"
}

# series_id NAME...: changes with the patches and their order, not with comments.
series_id() {
	(($#)) || { echo empty && return; }
	(cd "${PATCH_FOLDER:-$TOP/patches}" && sha256sum -- "$@") | digest
}
