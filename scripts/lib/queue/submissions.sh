# SPDX-License-Identifier: GPL-2.0-only
# Sorts the series that has been read into submissions.

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/lib/queue/upstream.sh"
. "$TOP/scripts/lib/queue/cover.sh"

# netdev's limit: Documentation/process/maintainer-netdev.rst
MAX_SUBMISSION_PATCHES=15

# By submission, and of words.
declare -A MEMBERS=()	# its patches
declare -A NEEDS=()	# all that it depends on, in apply order
declare -A MERGED_AS=()	# by patch: the maintainer's commit

# Only mainline has submissions. Call this before select_base.
use_mainline() {
	BASE=${BASE:-mainline}
	[[ $BASE == mainline ]] || die "only the mainline queue is sent, not BASE=$BASE"
}

# find_needs NAME [DEPENDANT...]
find_needs() {
	local -A cover
	local name=$1 depends other all=''

	[[ " ${*:2} " != *" $name "* ]] ||
		die "patches/covers/: a cycle of Depends-on: $(printf '%s\n' "$@" | tac | paste -sd ' ')"
	[[ ! -v NEEDS[$name] ]] || return 0
	read_cover "$name" cover
	read -ra depends <<<"${cover[depends]}"
	for other in "${depends[@]}"; do
		is_submission "$other" ||
			die "patches/covers/$name.txt depends on '$other', which is no submission"
		find_needs "$other" "$@"
		all+=" ${NEEDS[$other]} $other"
	done
	NEEDS[$name]=$(tr ' ' '\n' <<<"$all" | awk 'NF && !seen[$1]++' | paste -sd ' ')
}

is_submission() {
	[[ " ${SUBMISSIONS[*]} " == *" $1 "* ]]
}

# Also sets SUBMISSIONS and NEVER_SENT.
read_submissions() {
	local -A pending=()
	local patch status detail name

	NEVER_SENT=() MEMBERS=() MERGED_AS=()
	mapfile -t SUBMISSIONS < <(list_covers)
	for name in "${SUBMISSIONS[@]}"; do
		find_needs "$name"
	done

	for patch in "${PATCHES[@]}"; do
		status=$(read_upstream "$TOP/patches/$patch") || die "patches/$patch: $status"
		detail=${status#* } name=${status##* }
		case $status in
		'Pending '*) pending[$name]=$((${pending[$name]:-0} + 1)) ;;
		'Merged '*' '*) MERGED_AS[$patch]=${detail% *} ;;
		*) NEVER_SENT+=("patches/$patch: ${status%% *} [$detail]") && continue ;;
		esac
		is_submission "$name" ||
			die "patches/$patch is for the submission '$name', but there is no patches/covers/$name.txt"
		MEMBERS[$name]+=" $patch"
	done
	for name in "${!pending[@]}"; do
		((${pending[$name]} <= MAX_SUBMISSION_PATCHES)) || die "the submission $name has" \
			"${pending[$name]} patches, over the limit of $MAX_SUBMISSION_PATCHES: split it"
	done
}

# choose_submissions [NAME]: sets CHOSEN to that one, or to all.
# shellcheck disable=SC2034 # for the caller
choose_submissions() {
	local -A cover

	CHOSEN=("${SUBMISSIONS[@]}")
	[[ -n ${1:-} ]] || return 0
	read_cover "$1" cover
	CHOSEN=("$1")
}

# patches_of SUBMISSION...: one a line. Those that are merged come first in each.
patches_of() {
	local name patch patches later

	for name; do
		read -ra patches <<<"${MEMBERS[$name]:-}"
		later=()
		for patch in "${patches[@]}"; do
			if [[ -v MERGED_AS[$patch] ]]; then
				printf '%s\n' "$patch"
			else
				later+=("$patch")
			fi
		done
		((${#later[@]} == 0)) || printf '%s\n' "${later[@]}"
	done
}

# patches_below SUBMISSION: those of all that it depends on.
patches_below() {
	local needs

	read -ra needs <<<"${NEEDS[$1]}"
	patches_of "${needs[@]}"
}

# submission_id SUBMISSION: changes with the hunks of it and of those below it, but not with their offsets.
submission_id() {
	local patch

	{ patches_below "$1" && patches_of "$1"; } | sort | while read -r patch; do
		patch_lines "$TOP/patches/$patch" '0,/^diff --git /d; /^\([-+]\| .\)/!d; /^-- $/d'
	done | digest
}
