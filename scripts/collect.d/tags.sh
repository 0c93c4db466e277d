# SPDX-License-Identifier: GPL-2.0-only
# Finds the mail in which a person gave a tag.

. "$TOP/scripts/lib/queue/b4.sh"

# open_thread LETTER_COMMIT: the replies are read only when a tag needs them.
open_thread() {
	THREAD_LETTER=$1
	REPLIES=$SCRATCH/replies-$THREAD_LETTER
}

# Prints the mailbox of each revision that was sent.
fetch_replies() {
	local id

	find_b4
	for id in $(message_of "$THREAD_LETTER" | sed -n '/"history"/,/}/s/^ *"\(.*@.*\)",\?$/\1/p'); do
		env -C "$REPOSITORY" "$B4" --no-stdin mbox --no-cache -o - "$id" ||
			die "b4 could not get the replies to $id: name a mailbox with MAILS=FILE. Nothing was written."
	done
}

read_replies() {
	mkdir "$REPLIES"
	if [[ -d $MAILS ]]; then
		[[ -d $MAILS/cur ]] || die "MAILS=$MAILS is a folder, but no Maildir"
		stock_git mailsplit -o"$REPLIES" -- "$MAILS"
		return
	elif [[ -n $MAILS ]]; then
		gzip -dcf -- "$MAILS" | text_lines -
	else
		fetch_replies
	fi >"$SCRATCH/mailbox"
	[[ ! -s $SCRATCH/mailbox ]] || stock_git mailsplit -b --mboxrd -o"$REPLIES" "$SCRATCH/mailbox"
}

# first_id HEADER MAIL
first_id() {
	text_lines "$2" '/^$/Q' | grep -aizoP "(^|\n)$1:\s*<\K[^>]+" | tr '\0' '\n' | sed -n 1p || true
}

thread_of() {
	{ first_id References "$1" && first_id In-Reply-To "$1"; } | sed -n 1p
}

# is_about MAIL SUBJECT...: leaves its sender and text in $SCRATCH/info, body and rest.
is_about() {
	local subject title

	[[ -f $1 ]] && scratch_git mailinfo body rest <"$1" >"$SCRATCH/info" || return
	title=$(sed -n 's/^Subject: //p' "$SCRATCH/info")
	for subject in "${@:2}"; do
		# git knows only the English prefix of a reply.
		[[ $title != "$subject" && $title != *"] $subject" ]] || return 0
	done
	return 1
}

# has_sibling MAIL SUBJECT...: a patch with one of these is in its thread.
has_sibling() {
	local thread mail

	thread=$(thread_of "$1")
	for mail in "$REPLIES"/*; do
		[[ $(thread_of "$mail") != "$thread" ]] || ! is_about "$mail" "${@:2}" || return 0
	done
	return 1
}

# name_words NAME: the same for "First Last" and "Last, First (Team)".
name_words() {
	sed -E 's/\([^)]*\)//g; s/[ ,"]+/\n/g' <<<"${1,,}" | sed '/^$/d' | LC_ALL=C sort
}

# Like b4, this overlooks a "+suffix" and a subdomain.
same_mailbox() {
	local one=${1#*@} other=${2#*@}

	[[ ${1%%[+@]*} == "${2%%[+@]*}" && ($one == "$other" || ${one#*.} == "$other" || $one == "${other#*.}") ]]
}

# is_from NAME ADDRESS: of the mail that is_about has read.
is_from() {
	local address words

	address=$(sed -n 's/^Email: //p' "$SCRATCH/info") words=$(name_words "$1")
	same_mailbox "${2,,}" "${address,,}" ||
		[[ -n $words && $words == "$(name_words "$(sed -n 's/^Author: //p' "$SCRATCH/info")")" ]]
}

# Prints of each tag what b4 keeps, but for the name. b4 drops a comment in parentheses.
tag_essences() {
	tr -d '\r\0' | sed -zE 's/(-by: [^<\n]+)\n</\1 </g' |
		sed -nE 's/\s+$//; s/^\s*([^: ]+:)[^<]*(<[^>]*>)(\s*\([^)]*\))?(.*)/\L\1\2\4/p'
}

# gives_tag TAG: the mail that is_about has read is from its person, and has it with the same "# comment".
gives_tag() {
	local person=${1#*: } address=${1#*<}

	is_from "${person%%<*}" "${address%%>*}" &&
		grep -qxFf <(tag_essences <<<"$1") <(cat "$SCRATCH"/{body,rest} | tag_essences)
}

# source_of_tag TAG SUBJECT...: prints the id of the mail in which its person wrote it, in reply
# to one of these subjects, or to a letter that came with one.
source_of_tag() {
	local letter mail

	letter=$(subject_of "$THREAD_LETTER")
	for mail in "$REPLIES"/*; do
		is_about "$mail" "${@:2}" "$letter" || continue
		gives_tag "$1" || continue
		is_about "$mail" "${@:2}" || has_sibling "$mail" "${@:2}" || continue
		first_id Message-ID "$mail"
		return
	done
}

# given_tag TAG SUBJECT...: prints it as it is stored. The sender's sign-off is not.
given_tag() {
	local ours=${SENDER##*<} source

	if [[ -n $SENDER && ${1,,} == *"<${ours,,}"* ]]; then
		[[ ${1,,} == signed-off-by:* ]] || printf '%s\n' "$1" 'Tag-Source: the sender'
		return
	fi
	[[ -d $REPLIES ]] || read_replies >/dev/null
	source=$(source_of_tag "$@")
	[[ -n $source ]] || die "no reply to '$2' or to its letter is from the person who is to have given" \
		"'$1'. Name the mailbox with MAILS=FILE, or take the tag off. Nothing was written."
	printf '%s\n' "$1" "Tag-Source: $source"
}
