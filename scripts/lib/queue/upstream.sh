# SPDX-License-Identifier: GPL-2.0-only
# The one reader of a patch's Upstream-Status trailer:
#
#   Backport [COMMIT_ID...]           mainline has these commits, which the patch reimplements
#   Pending [SUBMISSION]              ours to send, under patches/covers/SUBMISSION.txt
#   Merged [COMMIT_ID [SUBMISSION]]   a maintainer has taken it
#   Submitted [MESSAGE_ID]            someone else has posted a fix: carried, never sent
#   Inappropriate [REASON]            never sent

. "$TOP/scripts/lib/queue/mail.sh"

# Tags that only the person whom they name can give. In a stored patch, the line under each is
# "Tag-Source: MESSAGE_ID", of the mail in which they did.
# shellcheck disable=SC2034
PERSONAL_TAGS='Signed-off-by|(Reviewed|Tested|Acked)(-and-[A-Za-z]+)?-by|Co-developed-by'

# patch_message FILE: the mail's header and the commit message, with LF line ends.
patch_message() {
	patch_lines "$1" '/^---$/Q; /^diff --git /Q'
}

# read_upstream FILE: prints the status and what is in the brackets; or fails, and prints why.
read_upstream() {
	local trailers status detail form wanted

	mapfile -t trailers < <(patch_message "$1" | grep -ai '^Upstream-Status:')
	if ((${#trailers[@]} != 1)); then
		echo "has ${#trailers[@]} Upstream-Status trailers, and needs one"
		return 1
	fi
	if [[ ! ${trailers[0]} =~ ^Upstream-Status:\ ([A-Za-z]+)\ \[(.+)\]$ ]]; then
		echo "'${trailers[0]}' is not of the form 'Upstream-Status: STATUS [DETAIL]'"
		return 1
	fi
	status=${BASH_REMATCH[1]} detail=${BASH_REMATCH[2]}

	case $status in
	Backport) form='[0-9a-f]{12,40}( [0-9a-f]{12,40})*' wanted='commit ids of 12 or more digits' ;;
	Pending) form='[a-z0-9][a-z0-9-]*' wanted='the name of a submission' ;;
	Merged) form='[0-9a-f]{12,40}( [a-z0-9][a-z0-9-]*)?' wanted='a commit id of 12 or more digits, then its submission' ;;
	Submitted) form='[^[:space:]<>@]+@[^[:space:]<>@]+' wanted='a message id, without <>' ;;
	Inappropriate) form='[^[:space:]].*' wanted='a reason' ;;
	*)
		echo "the status '$status' is none of Backport, Pending, Merged, Submitted and Inappropriate"
		return 1
		;;
	esac
	if [[ ! $detail =~ ^$form$ ]]; then
		echo "$status takes $wanted, not '$detail'"
		return 1
	fi
	echo "$status $detail"
}
