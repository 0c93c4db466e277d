# SPDX-License-Identifier: GPL-2.0-only
# Reads a patch that a mail program has saved: quoted-printable, base64 or in several parts.

ENCODED_MAIL='^Content-(Transfer-Encoding: *(base64|quoted)|Type: *multipart)'

# decode_mail FILE: prints it as git format-patch would have written it.
decode_mail() (
	local -A header_of
	local parts key value name

	parts=$(mktemp -d)
	trap 'rm -rf "$parts"' EXIT
	# The quotes in a name are escaped as in split-mails.awk. mailinfo ignores its --encoding.
	text_lines "$1" | sed '1,/^$/ { /^From: =?UTF-8?q?/ { :more; />$/! { N; b more }; s/=22/=22=5C=22=22/g } }' |
		git -c i18n.commitEncoding=UTF-8 mailinfo -k --no-scissors --quoted-cr=strip \
			"$parts/message" "$parts/diff" >"$parts/headers" || die "${1#"$TOP"/} is not a readable mail"
	while read -r key value; do
		[[ -z $key ]] || header_of["${key%:}"]=$value
	done <"$parts/headers"
	name=${header_of[Author]//\\/\\\\}
	printf '%s\n' "From $(printf %040d 0) Mon Sep 17 00:00:00 2001" \
		"From: \"${name//\"/\\\"}\" <${header_of[Email]:-}>" "Date: ${header_of[Date]:-}" \
		"Subject: ${header_of[Subject]:-}" 'MIME-Version: 1.0' 'Content-Type: text/plain; charset=UTF-8' \
		'Content-Transfer-Encoding: 8bit' ''
	cat "$parts/message" "$parts/diff"
)

# patch_lines FILE [SED_SCRIPT]: as text_lines.
patch_lines() {
	if grep -qaiE "$ENCODED_MAIL" -- "$1"; then
		decode_mail "$1" | text_lines - "${2:-}"
	else
		text_lines "$1" "${2:-}"
	fi
}

# files_of_patches NAME...: those that the stored patches change or add.
files_of_patches() {
	local name

	for name; do
		patch_lines "$TOP/patches/$name" '/^+++ b\//!d; s///'
	done
}

# notes_in DIFF: what its author wrote between the "---" line and the diffstat.
notes_in() {
	LC_ALL=C sed -E '1{/^---\s*$/d}; /^( \S.* \| +([0-9]|Bin)|diff --git |--- \S)/Q' -- "$1"
}

# refuse_quoted_diff PATCH LABEL: patch(1) and quilt would apply it, even if it is indented, and git would not.
refuse_quoted_diff() {
	[[ $(patch_lines "$1" '/^\(diff --git \|--- [^ ]\)/Q' | LC_ALL=C patch -d / --dry-run --force 2>&1) == *'Only garbage'* ]] ||
		die "$2 quotes a diff, which quilt and patch would apply: begin its lines with '> '"
}
