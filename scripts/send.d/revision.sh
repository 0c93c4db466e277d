# SPDX-License-Identifier: GPL-2.0-only
# Gives the rehearsed branch what the user's has beside its patches: b4's revision, history and
# change log, the edits to the letter, and notes under a patch's "---".

. "$TOP/scripts/lib/queue/b4.sh"

# A paragraph a line, so that a change finds its place whatever was written around it.
paragraphs() {
	sed "/^$B4_MARKER\$/Q" "$@" | cat -s | sed -z 's/\n*$//; s/\n/\x01/g; s/\x01\x01/\n/g; s/$/\n/'
}

without_recipients() {
	grep -vE '^(To|Cc): ' "$1"
}

# merge_letters FOLDER: prints "theirs" with the changes from "old" to "new". Fails if not all fit.
merge_letters() {
	local status=0

	paragraphs "$1/theirs" >"$1/merged"
	diff -U0 <(without_recipients "$1/old" | paragraphs) <(without_recipients "$1/new" | paragraphs) \
		>"$1/changes" || patch -sf -r - "$1/merged" "$1/changes" &>/dev/null || status=1
	# Those who are new go in front of the first recipient.
	grep -E '^(To|Cc): ' "$1/new" | grep -vxFf "$1/old" -f "$1/theirs" >"$1/recipients" || true
	sed 's/$/\n/; s/\x01/\n/g' "$1/merged" | awk '
		FILENAME == ARGV[1] { added = added $0 "\n"; next }
		/^(To|Cc): / { printf "%s", added; added = "" }
		{ print }' "$1/recipients" -
	return $status
}

# tracked KEY FILE: that list in b4's part of a letter.
tracked() {
	sed -n "/^$B4_MARKER\$/,\$p" "$2" | awk -v key="\"$1\":" '$1 == key { on = 1 } on { print } /\],?$/ { on = 0 }' |
		tr -d ,
}

# notes_of COMMIT THEIR_TIP: those of its subject or else, of the subjects that are gone, of its date.
notes_of() {
	local ours commit subject date same_date=()

	ours=$(rehearsal_git show -s --format='%at %s' "$1")
	while read -r commit date subject; do
		[[ $subject != "${ours#* }" ]] || { same_date=("$commit") && break; }
		[[ $date != "${ours%% *}" ]] || grep -qxF -- "$subject" <(rehearsal_git log --format=%s base..HEAD) ||
			same_date+=("$commit")
	done < <(branch_git rev-list --no-commit-header --format='%H %at %s' "$(letter_commit "$2")..$2")
	((${#same_date[@]} != 1)) || message_of "${same_date[0]}" | sed -n '/^---$/,$p'
}

# recommit COMMIT PARENT: with the message on standard input.
recommit() {
	local name email date

	{ read -r name && read -r email && read -r date; } < <(rehearsal_git show -s --format='%an%n%ae%n%aD' "$1")
	isolated GIT_AUTHOR_NAME="$name" GIT_AUTHOR_EMAIL="$email" GIT_AUTHOR_DATE="$date" \
		git commit-tree -p "$2" "$1^{tree}"
}

# carry_over SUBMISSION THEIR_TIP PREFIX...: the new prerequisites are in $LANE/edited.
carry_over() {
	local folder=$LANE/letters commits commit tip theirs options=()

	mkdir -p "$folder"
	mapfile -t commits < <(rehearsal_git rev-list --reverse base..HEAD)
	theirs=$(letter_commit "$2")
	message_of "$theirs" >"$folder/theirs"
	message_of "$(letter_commit "$MADE/$1")" >"$folder/old"
	rehearsal_git show -s --format=%B "${commits[0]}" >"$folder/new"
	merge_letters "$folder" >"$folder/letter" ||
		say "warning: $1: a paragraph of the letter has changed both in the queue and on the branch." \
		    "The branch's stays: check it with b4 prep --edit-cover"
	sed -n "/^$B4_MARKER\$/,\$p" "$folder/theirs" >>"$folder/letter"

	tip=$(recommit "${commits[0]}" base <"$folder/letter")
	for commit in "${commits[@]:1}"; do
		tip=$({ rehearsal_git show -s --format=format:%B "$commit" && notes_of "$commit" "$2"; } |
			rehearsal_git stripspace | recommit "$commit" "$tip")
	done
	rehearsal_git reset -q --soft "$tip"

	[[ $(tracked prefixes "$folder/old") == "$(tracked prefixes "$folder/new")" ]] ||
		options+=(--set-prefixes "${@:3}")
	[[ $(tracked prerequisites "$folder/old") == "$(tracked prerequisites "$folder/new")" ]] ||
		options+=(--edit-deps)
	((${#options[@]} == 0)) || run_b4 prep "${options[@]}"
	! grep -q EDITME "$folder/letter" ||
		say "$1: the change log is still to be written, with b4 prep --edit-cover"
}
