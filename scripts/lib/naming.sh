# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Decides which patch file each of COMMITS goes to.

declare -A STORED_AS TAKEN IS_SKIPPED TOPIC_OF_PATH

# match_by KEYS FORMAT: pairs commits that lack a patch with the first free patch
# whose entry in the array KEYS reads as the commit does in FORMAT.
match_by() {
	local -n keys=$1
	local -A free
	local i commit key

	for i in "${!PATCHES[@]}"; do
		[[ -n ${TAKEN[${PATCHES[i]}]:-} || -z ${keys[i]} ]] || free[${keys[i]}]+="$i "
	done
	for commit in "${COMMITS[@]}"; do
		[[ -z ${STORED_AS[$commit]:-} ]] || continue
		key=$(scratch_git rev-list -1 --no-commit-header --format="=$2" "$commit")
		[[ -n ${free[$key]:-} ]] || continue
		i=${free[$key]%% *}
		free[$key]=${free[$key]#* }
		STORED_AS[$commit]=$i
		TAKEN[${PATCHES[i]}]=1
	done
}

# Fills STORED_AS with an index into PATCHES. A reworded commit is known by its
# author and date, which amending and rebasing keep.
# shellcheck disable=SC2034 # match_by reads the arrays
match_commits() {
	local subjects=() births=() name i

	for name in "${QUEUE_SKIPPED[@]}"; do
		IS_SKIPPED[$name]=1
	done
	for i in "${!PATCHES[@]}"; do
		read_mail "$i"
		subjects[i]="=${MAIL[Subject]}"
		births[i]=
		[[ -n ${IS_SKIPPED[${PATCHES[i]}]:-} ]] ||
			births[i]="=${MAIL[Email]} $(date -d "${MAIL[Date]}" +%s)"
	done
	match_by subjects %s
	match_by births '%ae %at'
}

# A new patch joins the topic of the last one that touched the same file, else of the one before.
# note_topic COMMIT NAME
note_topic() {
	local path

	[[ $2 == */* ]] || return 0
	LAST_TOPIC=${2%/*}
	while IFS= read -rd '' path; do
		TOPIC_OF_PATH[$path]=$LAST_TOPIC
	done < <(changed_paths "$1^" "$1")
}

# new_name COMMIT
new_name() {
	local topic=${LAST_TOPIC:-misc} path slug name number=1

	while IFS= read -rd '' path; do
		topic=${TOPIC_OF_PATH[$path]:-$topic}
	done < <(changed_paths "$1^" "$1")
	slug=$(scratch_git rev-list -1 --no-commit-header --format=%f "$1")
	slug=${slug:0:64}
	slug=${slug%[-.]}
	slug=${slug:-change}
	name=$topic/${slug,,}.patch
	while [[ -e $PATCH_DIR/$name || -n ${TAKEN[$name]:-} ]]; do
		name=$topic/${slug,,}-$((++number)).patch
	done
	printf '%s\n' "$name"
}
