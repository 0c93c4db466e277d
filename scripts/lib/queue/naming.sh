# SPDX-License-Identifier: GPL-2.0-only
# Names the patch files that are added.

. "$TOP/scripts/lib/base.sh"
. "$TOP/scripts/lib/queue/scratch.sh"

declare -A TOPIC_OF_PATH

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

# free_name STEM NEW_FOLDER: STEM.patch, with a number if patches/ or that folder has it.
free_name() {
	local name=$1.patch number=1

	while [[ -e $TOP/patches/$name || -e ${PATCH_FOLDER:-$2}/$name || -e $2/$name ]]; do
		name=$1-$((++number)).patch
	done
	printf '%s\n' "$name"
}

# new_name COMMIT NEW_FOLDER
new_name() {
	local topic=${LAST_TOPIC:-misc} path slug

	while IFS= read -rd '' path; do
		topic=${TOPIC_OF_PATH[$path]:-$topic}
	done < <(changed_paths "$1^" "$1")
	slug=$(scratch_git rev-list -1 --no-commit-header --format=%f "$1")
	slug=${slug:0:64}
	slug=${slug%[-.]}
	slug=${slug:-change}
	free_name "$topic/${slug,,}" "$2"
}

# variant_name NAME BASE NEW_FOLDER: TOPIC/BASE/NAME.patch, for that base's own version of a patch.
variant_name() {
	local folder=/$1 file=${1##*/} name

	folder=${folder%/*}
	for name in $(list_bases); do
		folder=${folder%/"$name"}
	done
	folder+=/$2
	free_name "${folder#/}/${file%.patch}" "$3"
}
