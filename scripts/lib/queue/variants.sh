# SPDX-License-Identifier: GPL-2.0-only
# A variant is a base's own form of another patch, its parent. patches/variants has a line for
# each: the variant, its parent, and the id that the parent had when the two were last compared.

. "$TOP/scripts/lib/queue/mail.sh"

# patch_essence NAME: the message and the changed lines, which stay as the code around them moves.
# What happens to it upstream is no change.
patch_essence() {
	patch_lines "$TOP/patches/$1" '/^\(Upstream-Status\|Tag-Source\|[A-Za-z-]*-by\): /d' | awk '
		/^Subject: / && !part { part = "message" }
		/^---$/ && part == "message" { part = "diff" }
		part == "message" || /^[-+]/ && !/^--- /'
}

list_variants() {
	[[ ! -e $TOP/patches/variants ]] || text_lines "$TOP/patches/variants" '/^\s*\(#\|$\)/d' | awk 1
}

# parent_of VARIANT: the recorded one, or else TOPIC/NAME for TOPIC/BASE/NAME.
parent_of() {
	local variant parent

	while read -r variant parent _; do
		[[ $variant != "$1" ]] || { printf '%s\n' "$parent" && return; }
	done < <(list_variants)
	[[ $1 != */*/* ]] || printf '%s\n' "${1%/*/*}/${1##*/}"
}

# record_parent VARIANT PARENT: as it is now. Forgets the variants that have gone.
record_parent() {
	local variant rest

	{
		echo '# Each variant, its parent, and the id of the parent as last compared: see scripts/variant.'
		{
			list_variants | while read -r variant rest; do
				[[ $variant == "$1" || ! -e $TOP/patches/$variant ]] || printf '%s\n' "$variant $rest"
			done
			printf '%s\n' "$1 $2 $(patch_essence "$2" | digest)"
		} | LC_ALL=C sort
	} >"$TOP/patches/variants.new"
	mv "$TOP/patches/variants"{.new,}
}
