# SPDX-License-Identifier: GPL-2.0-only
# The folder that the user names for a command's results.

# open_out VARIABLE: makes it an absolute path to a folder, which no other run writes to until this one ends.
open_out() {
	local -n folder=$1
	local fd

	expand_tilde "$1"
	mkdir -p -- "$folder" 2>/dev/null || true
	[[ -d $folder && -w $folder ]] || die "$1=$folder is not a folder that you can write to"
	folder=$(realpath -- "$folder")
	exec {fd}<"$folder"
	flock "$fd"
}
