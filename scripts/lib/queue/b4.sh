# SPDX-License-Identifier: GPL-2.0-only
# Reads the b4 branches: an empty commit that is the letter, and the patches above it.
#
#   $MADE/SUBMISSION        the branch as make send last made it from the queue alone
#   $COLLECTED/SUBMISSION   the branch as make collect has found it since

. "$TOP/scripts/lib/queue/tree.sh"
. "$TOP/scripts/lib/queue/record.sh"

BRANCH_STEM=connectx-
MADE=refs/connectx/mainline/b4
COLLECTED=refs/connectx/mainline/collected
B4_MARKER='--- b4-submit-tracking ---'

find_b4() {
	local folder version

	folder=$("$TOP/scripts/fetch" --optional b4)
	B4=${folder:+$folder/b4}
	[[ -z $B4 ]] || return 0
	B4=$(type -P b4) || die "install b4 0.14 or later"
	version=$("$B4" --version)
	printf '%s\n' 0.14 "$version" | sort -VC || die "$B4 is version $version: install 0.14 or later"
}

# find_repository KDIR OUT: sets REPOSITORY to KDIR if that has git, else to a small one in OUT.
find_repository() {
	HAS_BASE_COMMIT=false REPOSITORY=$2/linux
	[[ -z $1 || ! -e $1/.git ]] || HAS_BASE_COMMIT=true REPOSITORY=$1
}

# Sets SENDER to whom git would name in a sign-off there, or to nothing if it would have to guess.
find_sender() {
	local where=(--git-dir="$REPOSITORY/.git")

	! $HAS_BASE_COMMIT || where=(-C "$REPOSITORY")
	SENDER=$(git "${where[@]}" -c user.useConfigOnly=true var GIT_COMMITTER_IDENT 2>/dev/null) || true
	SENDER=${SENDER% * *}
}

# The work that make refresh has not stored may be in any tree that make apply has.
refuse_any_unrefreshed() {
	local tree name

	for tree in "$1" "$TOP/kernel" "$(work_tree mainline)"; do
		[[ -z $tree || ($tree != "$1" && ! -e $tree/.git) ]] || (
			find_tree mainline "$tree"
			open_tree --shared
			for name in $(list_records mainline); do
				use_record "$name"
				refuse_unrefreshed
			done
		)
	done
}

branch_of() {
	echo "b4/$BRANCH_STEM$1"
}

branch_git() {
	user_git "$REPOSITORY" -c log.showSignature=false "$@"
}

# tip_of REF: or nothing.
tip_of() {
	[[ ! -e $REPOSITORY/.git ]] || branch_git rev-parse -q --verify "$1" || true
}

# agreed_tip SUBMISSION: the last form of its branch that the queue knows of.
agreed_tip() {
	local tip

	tip=$(tip_of "$COLLECTED/$1")
	printf '%s\n' "${tip:-$(tip_of "$MADE/$1")}"
}

message_of() {
	branch_git rev-list -1 --no-commit-header --format=%B "$1"
}

subject_of() {
	message_of "$1" | sed -n 1p
}

# letter_commit TIP
letter_commit() {
	branch_git rev-list -100 --first-parent "$1" |
		branch_git rev-list --no-walk=unsorted --stdin -F --grep="$B4_MARKER" | sed -n 1p | grep . ||
		die "commit ${1:0:12} in $REPOSITORY has no cover letter of b4 under it:" \
		    "put that empty commit back, or rename the branch to start again"
}

# patch_commits TIP: the oldest first.
patch_commits() {
	local letter

	letter=$(letter_commit "$1") || exit
	branch_git rev-list --reverse "$letter..$1"
}

# diff_of COMMIT: without what a rebase changes. The context stays, or a moved line would not show.
diff_of() {
	branch_git diff-tree -p --no-commit-id --binary "$1" | sed 's/^@@ .*/@@/; /^index /d'
}

# edited_prerequisites TIP AGREED_TIP: the user's commits under the letter that were not made so.
edited_prerequisites() {
	local letter ours commit email subject old

	letter=$(letter_commit "$1") || exit
	ours=$(branch_git rev-list -1 --no-commit-header --format=%ce "$letter")
	while read -r commit email subject; do
		[[ $email == "$ours" ]] || continue
		old=$(branch_git rev-list -100 "$2" | branch_git rev-list --no-walk=unsorted --stdin -F --grep="$subject" | sed -n 1p)
		[[ -n $old && $(diff_of "$old") == "$(diff_of "$commit")" ]] || echo "$commit"
	done < <(branch_git rev-list -100 --no-commit-header --format='%H %ce %s' "$letter^" \
		--not "$2" --remotes --exclude='b4/*' --branches)
}

# describe_patches TIP: all that the queue would store of them.
describe_patches() {
	local commits commit

	commits=$(patch_commits "$1") || exit
	for commit in $commits; do
		branch_git rev-list -1 --no-commit-header --format='%an <%ae>%n%B' "$commit" |
			sed '/^---$/Q' | branch_git stripspace
		diff_of "$commit"
	done
}

# has_edits SUBMISSION: its branch has patches that the queue does not know of.
has_edits() {
	local tip agreed ours theirs

	tip=$(tip_of "refs/heads/$(branch_of "$1")")
	agreed=$(agreed_tip "$1")
	[[ -n $tip && $tip != "$agreed" ]] || return 1
	[[ -n $agreed ]] || die "make send did not make the branch $(branch_of "$1") in $REPOSITORY: rename it"
	ours=$(describe_patches "$agreed") || exit
	theirs=$(describe_patches "$tip") || exit
	[[ $ours != "$theirs" || -n $(edited_prerequisites "$tip" "$agreed") ]]
}
