# SPDX-License-Identifier: GPL-2.0-only
# Knows which patch files the series of the other bases list.

. "$TOP/scripts/lib/base.sh"
. "$TOP/scripts/lib/queue/series.sh"

declare -A BASES_OF_FILE

# read_other_series BASE
read_other_series() {
	local other series files file

	for other in $(list_bases); do
		series=$(series_of "$other")
		[[ $other != "$1" && -e $series ]] || continue
		files=$(
			read_every_patch "$other"
			((${#PATCHES[@]} == 0)) || realpath -- "${PATCHES[@]/#/"$TOP"/patches/}"
		)
		while IFS= read -r file; do
			[[ -z $file ]] || BASES_OF_FILE[$file]+="${BASES_OF_FILE[$file]:+ and }$other"
		done <<<"$files"
	done
}

# sharers NAME: prints the other bases that list the patch, if any.
sharers() {
	echo "${BASES_OF_FILE[$(realpath -m -- "$TOP/patches/$1")]:-}"
}
