# SPDX-License-Identifier: GPL-2.0-only
# Gives a stored patch the changes between two commits of a b4 branch. Each function leaves the
# result in $SCRATCH/patch, which is empty if there is no change, and sets CODE_CHANGED.

. "$TOP/scripts/lib/queue/b4.sh"
. "$TOP/scripts/lib/queue/replay.sh"
. "$TOP/scripts/lib/queue/upstream.sh"

# split_message SIDE: from standard input into $SCRATCH/SIDE.text and SIDE.trailers.
split_message() {
	local message

	message=$(sed '/^---$/Q' | scratch_git stripspace)
	: >"$SCRATCH/$1.trailers"
	if [[ -n $(scratch_git interpret-trailers --parse <<<"$message") ]]; then
		printf '%s\n' "${message##*$'\n\n'}" >"$SCRATCH/$1.trailers"
		message=${message%$'\n\n'*}
	fi
	printf '%s\n' "$message" >"$SCRATCH/$1.text"
}

# only_in SIDE OTHER...: its trailers that those lack.
only_in() {
	local others=("${@:2}")

	(cd "$SCRATCH" && cat "${others[@]/%/.trailers}" | grep -vxFf - "$1.trailers") || true
}

# merge_trailers STATUS: a person's tags go last, and the others above the status.
merge_trailers() {
	local line subjects above='' last=''

	mapfile -t subjects < <(head -qn 1 "$SCRATCH"/{new,old}.text)
	! line=$(grep -im 1 -E "^($PERSONAL_TAGS):" "$SCRATCH/new.text") ||
		die "'$line' is not in the last paragraph of '${subjects[0]}': move it there," \
		    "or take it off. Nothing was written."
	while IFS= read -r line; do
		if grep -qiE "^($PERSONAL_TAGS):" <<<"$line"; then
			last+=$(given_tag "$line" "${subjects[@]}")$'\n'
		else
			above+=$line$'\n'
		fi
	done < <(only_in new old stored)
	ABOVE=$above STATUS=$1 awk '
		FILENAME == ARGV[1] { removed[$0]; next }
		$0 in removed || gone && /^Tag-Source:/ { gone = 1; next }
		/^Upstream-Status:/ {
			printf "%s", ENVIRON["ABOVE"]
			if (ENVIRON["STATUS"] != "")
				$0 = "Upstream-Status: " ENVIRON["STATUS"]
		}
		{ gone = 0; print }' <(only_in old new) "$SCRATCH/stored.trailers"
	printf %s "$last" | sed '/^$/d'
}

author_of() {
	scratch_git rev-list -1 --no-commit-header --format='%an <%ae>' "$1"
}

# format_mail COMMIT 'NAME <ADDRESS>' DATE: with the message on standard input.
format_mail() {
	local address=${2##*<} commit

	commit=$(GIT_AUTHOR_NAME=${2% <*} GIT_AUTHOR_EMAIL=${address%>} GIT_AUTHOR_DATE=$3 \
		scratch_git commit-tree -p "$1^" "$1^{tree}")
	scratch_git format-patch -1 --stdout --zero-commit --no-signature --no-numbered --abbrev=12 "$commit" | grep -a '' ||
		die "commit ${1:0:12} in $REPOSITORY is empty: drop it"
}

# new_patch COMMIT STATUS
new_patch() {
	local trailers

	CODE_CHANGED=true
	message_of "$1" | split_message new
	truncate -s 0 "$SCRATCH"/old.{text,trailers}
	sed -i '/^Upstream-Status:/d' "$SCRATCH/new.trailers"
	echo 'Upstream-Status:' >"$SCRATCH/stored.trailers"
	trailers=$(merge_trailers "$2")
	printf '%s\n\n%s\n' "$(<"$SCRATCH/new.text")" "$trailers" |
		format_mail "$1" "$(author_of "$1")" "$(scratch_git show -s --format=%aD "$1")" >"$SCRATCH/patch"
}

# restate_patch NAME STATUS
restate_patch() {
	CODE_CHANGED=false
	patch_lines "$TOP/patches/$1" "0,/^Upstream-Status:/s/^Upstream-Status:.*/Upstream-Status: $2/" >"$SCRATCH/patch"
}

# same_code N COMMIT: the stored patch turns its parent into it.
same_code() {
	changed_paths "$2^" "$2" | add_paths
	tree_of_commit "$2^" >/dev/null
	apply_to_index "$1" 2>/dev/null && [[ $(scratch_git write-tree) == "$(tree_of_commit "$2")" ]]
}

refuse_both() {
	die "$2 of patches/$1 has changed both in the queue and on its b4 branch:" \
	    "undo one change, or make the two the same. Nothing was written."
}

# merge_patch NAME OLD_COMMIT NEW_COMMIT STATUS: without OLD_COMMIT, the stored patch stands in for it.
# shellcheck disable=SC2154 # scripts/collect sets INDEX_OF
merge_patch() {
	local -A mail
	local i=${INDEX_OF[$1]} author trailers before

	read_mail "$i" mail
	{ printf '%s\n\n' "${mail[Subject]}" && cat "$SCRATCH/body"; } >"$SCRATCH/message"
	split_message stored <"$SCRATCH/message"
	message_of "$3" | split_message new
	if [[ -n $2 ]]; then
		message_of "$2"
	else
		sed '/^Upstream-Status:/d; /^Tag-Source:/d' "$SCRATCH/message"
	fi | split_message old

	author="${mail[Author]} <${mail[Email]}>"
	before=$author$(cat "$SCRATCH"/stored.{text,trailers})
	[[ -z $2 || $(author_of "$2") == "$(author_of "$3")" ]] || author=$(author_of "$3")
	scratch_git merge-file -q stored.text old.text new.text || refuse_both "$1" "the message"
	trailers=$(merge_trailers "$4")

	CODE_CHANGED=false
	if [[ -z $2 || $(diff_of "$2") != "$(diff_of "$3")" ]] && ! same_code "$i" "$3"; then
		[[ -z $2 ]] || same_code "$i" "$2" || refuse_both "$1" "the code"
		CODE_CHANGED=true
	fi

	: >"$SCRATCH/patch"
	$CODE_CHANGED || [[ $author$(<"$SCRATCH/stored.text")$'\n'$trailers != "$before" ]] || return 0
	printf '%s\n\n%s\n' "$(<"$SCRATCH/stored.text")" "$trailers" |
		format_mail "$3" "$author" "${mail[Date]}" >"$SCRATCH/patch"
	$CODE_CHANGED || { sed -i '/^---$/Q' "$SCRATCH/patch" && cat "$SCRATCH/mails/$i.diff" >>"$SCRATCH/patch"; }
}
