# SPDX-License-Identifier: GPL-2.0-only
# Finds the stored patch that each commit came from.

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/lib/queue/replay.sh"

# resembles N COMMIT: patch N has at least half of the lines that the commit changes.
resembles() {
	scratch_git diff-tree -p "$2^" "$2" | awk '
		/^\+\+\+ / { file = $2; next }
		/^--- / || !/^[-+].*[A-Za-z0-9]/ { next }
		FILENAME == ARGV[1] { stored[file, $0]; next }
		{ changed++; common += (file, $0) in stored }
		END { exit !common || 2 * common < changed }
	' "$SCRATCH/mails/$1.diff" -
}

# match_by KEYS FORMAT COMMIT...: pairs commits that lack a patch with a free patch whose
# entry in the array KEYS reads as the commit does in FORMAT.
match_by() {
	local -n keys=$1
	local -A holders
	local i commit key candidates

	for i in "${!PATCHES[@]}"; do
		[[ -z ${keys[i]} ]] || holders[${keys[i]}]+="$i "
	done
	for commit in "${@:3}"; do
		[[ -z ${paired[$commit]:-} ]] || continue
		key=$(scratch_git rev-list -1 --no-commit-header --format="=$2" "$commit")
		read -ra candidates <<<"${holders[$key]:-}"
		for i in "${candidates[@]}"; do
			[[ -z ${paired[$i]:-} ]] || continue
			# Patches that were made in one go have one date.
			((${#candidates[@]} == 1)) || resembles "$i" "$commit" || continue
			paired[$commit]=1 paired[$i]=1
			echo "$commit $i"
			break
		done
	done
}

# match_commits BASE_COMMIT 'SKIPPED...' COMMIT...: prints "COMMIT INDEX" for those that have a
# patch. A reworded commit is known by its date, which amending, rebasing and sending keep.
# shellcheck disable=SC2034 # match_by reads the arrays
match_commits() {
	local -A mail paired
	local subjects=() births=() i

	start_judging "$(tree_of_commit "$1")"
	for i in "${!PATCHES[@]}"; do
		read_mail "$i" mail
		subjects[i]="=${mail[Subject]}"
		births[i]=
		if [[ " $2 " != *" ${PATCHES[i]} "* ]]; then
			births[i]="=$(date -d "${mail[Date]}" +%s)"
		elif is_judged "$i" present; then
			# The base has this patch, so a commit with its subject is another one.
			subjects[i]=
		fi
	done
	match_by subjects %s "${@:3}"
	match_by births %at "${@:3}"
}
