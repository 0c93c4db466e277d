# SPDX-License-Identifier: GPL-2.0-only
# What the tests of make send share: the real b4, no network, and readers of mails.

. "$(dirname "${BASH_SOURCE[0]}")/queue-fixture.sh"

# The downloads come first. Then the test starts again in an empty network namespace,
# where the host allows one.
if [[ ! -v B4_FOLDER ]]; then
	B4_FOLDER=$("$CHECKOUT/scripts/fetch" b4) || exit
	MAINLINE=$("$CHECKOUT/scripts/fetch" linux-mainline) || exit
	export B4_FOLDER MAINLINE
	if unshare --map-current-user --net true 2>/dev/null; then
		exec unshare --map-current-user --net "$0" "$@"
	fi
fi

# use_downloads SOURCE: makes scripts/fetch print that for Debian's kernel.
use_downloads() {
	# shellcheck disable=SC2016 # the mock expands it
	printf '#!/bin/bash\n[[ $* == *b4 ]] && echo %q || echo %q\n' "$B4_FOLDER" "$1" >scripts/fetch
	unset SIGNOFF SUBMISSION
	export OUT="$TMP/the \$mails, \"it's\""
}

# b4_in DIR ARGUMENT...
b4_in() {
	env -C "$1" "$B4_FOLDER/b4" --offline-mode --no-stdin "${@:2}"
}

# header NAME MAIL: unfolded.
header() {
	sed '/^$/q' "$2" | sed -z 's/\n / /g; s/,  */, /g' | sed -n "s/^$1: //p"
}

# subjects SUBMISSION
subjects() {
	local mail

	for mail in "$OUT/$1"/*.eml; do
		header Subject "$mail"
	done
}

# first_mail SUBMISSION: the cover letter, which a lone patch has under its "---".
first_mail() {
	local mails=("$OUT/$1"/*.eml)

	echo "${mails[0]}"
}

# am_mails DIR SUBMISSION...: all but the cover letter.
am_mails() (
	shopt -s nullglob

	for name in "${@:2}"; do
		as_developer -C "$1" am -q "$OUT/$name"/00{0[1-9],1?}-*.eml
	done
)

# b4_am_mails DIR SUBMISSION...: as a maintainer would take them from a mailbox.
b4_am_mails() {
	local name mail

	for name in "${@:2}"; do
		for mail in "$OUT/$name"/*.eml; do
			echo 'From mboxrd@z Thu Jan  1 00:00:00 1970'
			sed 's/^>*From />&/' "$mail"
			echo
		done >"$TMP/inbox"
		b4_in "$1" -c user.name=Dev -c user.email=dev@example.org am -m "$TMP/inbox" -o - \
			"$(header Message-Id "$(first_mail "$name")")" | as_developer -C "$1" am -q
	done
}

tree_id() {
	git -C "$1" rev-parse "${2:-HEAD}^{tree}"
}

# assert_no_mail_has REGEX
assert_no_mail_has() {
	local mails=("$OUT"/*/*.eml)

	[[ -f ${mails[0]} ]] || fail "there are no mails"
	assert_equal "$(grep -iE -e "$1" "${mails[@]}" || true)" ''
}

# shellcheck disable=SC2034 # for the tests
PROJECT='The project <maintainers@project.example>'

# write_cover NAME TREE [HEADER...]
write_cover() {
	printf '%s\n' "Subject: All about $1" "Tree: $2" "${@:3}" '' "Why $1." >"patches/covers/$1.txt"
}

make_mainline() {
	sed -i 's/= 6$/= 7/; s/^SUBLEVEL = 7/SUBLEVEL = 0/; s/= 12$/= 3/' "$1/Makefile"
	mkdir "$1/scripts"
	cp "$MAINLINE/scripts/get_maintainer.pl" "$1/scripts/"
	touch "$1/Kconfig"
	printf '%s\n' PORTS $'M:\tPort Keeper <port@example.org>' $'L:\tports@example.org' \
		$'F:\tdrivers/port.c' '' LAG $'M:\tLag Keeper <lag@example.org>' \
		$'L:\tlags@example.org' $'F:\tdrivers/lag.c' >"$1/MAINTAINERS"
}

# be NAME
be() {
	git config --global user.name "$1"
	git config --global user.email me@example.org
}

# A sendmail that only keeps what it is given.
mock_sendmail() {
	printf '#!/bin/bash\ncat >>%q\n' "$TMP/sent" >"$TMP/sendmail"
	chmod +x "$TMP/sendmail"
	git config --global sendemail.smtpServer "$TMP/sendmail"
}

# really_send DIR SUBMISSION: answers b4's two questions.
really_send() {
	git -C "$1" switch -q "b4/connectx-$2"
	printf '\n\n' | b4_in "$1" send --no-sign
}
