# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/port reads what this sets
# The forms that a patch has in the queues of the bases, and in those that refresh has kept for other trees.
# A queue goes by its base's name, or by its folder. A patch goes by TOPIC/NAME.

. "$TOP/scripts/lib/queue/choice.sh"
. "$TOP/scripts/lib/queue/upstream.sh"

FORMS_KEPT=32

declare -A SOURCE_OF=() FORMS_IN=() NAMES_OF=() FEATURES_OF=()	# by queue
declare -A FORM=() FORM_ID=() ORIGIN=()	# by "QUEUE NAME": "INDEX FILE", its line of ids, and of origins
declare -A DISTANCE=()				# by "QUEUE PATH": the lines in which the tree differs from its source
declare -A FILES_OF=()				# by "BASE INDEX"
declare -A PROJECT_ID=()			# by name: the ids of the bases' forms
declare -A IS_PATCHED=([Makefile]=1)		# by path

# A three-way merge needs the source for which a form was written.
find_sources() {
	local base

	for base in $(list_queues); do
		SOURCE_OF[$base]=$([[ $base == extra ]] || source_of "$base") ||
			say "Without that source, the patches for $base are used only where they apply exactly."
	done
}

# Leaves in the scratch folder N.diff for each loaded patch, with the ids of the whole files, and N.mail and N.notes.
# "ids" has a line for each, which changes only with the lines that it changes.
record_ancestors() {
	local i before after

	before=$(tree_of_folder "${SOURCE_OF[$1]:-$SCRATCH/mails}")
	echo "$before" >"$SCRATCH/mails/stock"
	for i in "${!LOADED[@]}"; do
		# As it is stored: the split one is escaped for git, which must happen only once.
		patch_message "$PATCH_FOLDER/${LOADED[i]}" >"$SCRATCH/mails/$i.mail"
		grep -a '^[-+]' "$SCRATCH/mails/$i.diff" | digest >>"$SCRATCH/mails/ids"
		notes_in "$SCRATCH/mails/$i.diff" >"$SCRATCH/mails/$i.notes"
		apply_to_index "$i" 2>/dev/null || continue
		after=$(scratch_git write-tree)
		scratch_git diff-tree -p --binary --full-index "$before" "$after" >"$SCRATCH/mails/$i.diff"
		before=$after
	done
}

# write_forms QUEUE DIR
write_forms() (
	local outer=$PATHS

	open_scratch sha1
	add_paths <"$outer"
	load_patches "$PATCH_FOLDER" "${PATCHES[@]}"
	record_ancestors "$1"
	rm -rf "$2.new"
	mv "$SCRATCH/mails" "$2.new"
	mv "$SCRATCH/git/objects" "$2.new"
	mv -T "$2.new" "$2"
)

# read_forms QUEUE STOCK_TREE
read_forms() {
	local folder i=0 name file sum added removed path

	read_any_queue "$1"
	folder=$CACHE/forms/$({ queue_id && echo "${SOURCE_OF[$1]}" && cat "$PATHS" "${BASH_SOURCE[0]}"; } | digest)
	mkdir -p "${folder%/*}"
	(
		lock forms
		[[ -d $folder ]] || write_forms "$1" "$folder"
		touch "$folder"
		prune "$FORMS_KEPT" "${folder%/*}"/*
	)
	echo "$folder/objects" >>"$SCRATCH/git/objects/info/alternates"

	FORMS_IN[$1]=$folder NAMES_OF[$1]=''
	((${#PATCHES[@]} == 0)) || while read -r sum; do
		file=${PATCHES[i]} name=${file%%/*}/${file##*/} name=${name%.patch}
		[[ -z ${FORM["$1 $name"]:-} ]] || name=${file%.patch}
		FORM["$1 $name"]="$((i++)) $file" FORM_ID["$1 $name"]=$sum NAMES_OF[$1]+=" $name"
		[[ $1 == /* ]] || PROJECT_ID[$name]+=" $sum"
	done <"$folder/ids"
	while read -r added removed path; do
		DISTANCE["$1 $path"]=$((added + removed))
	done < <(scratch_git diff-tree -r --numstat --diff-filter=M "$(<"$folder/stock")" "$2")
}

# distance_in QUEUE PATH...: sets sum.
distance_in() {
	local path

	[[ -n ${SOURCE_OF[$1]} ]] && sum=0 || sum=999999
	for path in "${@:2}"; do
		sum=$((sum + ${DISTANCE["$1 $path"]:-0}))
	done
}

# Sets BASES, and OWN to the kept queues whose source is at least as near to the tree as any base's, one for
# each choice of features. Both have the nearest first, and of two that are as near, the later one.
# open_forms STOCK
open_forms() {
	local -A seen=()
	local queue queues=() sum name origin file

	add_every_path
	STATE=$(tree_of_folder "$1")
	while IFS= read -r queue; do
		SOURCE_OF[$queue]=$queue/stock FEATURES_OF[$queue]=$(<"$queue/features") queues+=("$queue")
		read_forms "$queue" "$STATE"
		while read -r name origin; do
			ORIGIN["$queue $name"]=$origin
		done <"$queue/origins"
	done < <(list_kept_queues)
	for queue in $(list_queues); do
		read_forms "$queue" "$STATE"
		queues+=("$queue")
		while IFS=: read -r file name; do
			FILES_OF["$queue ${file%.diff}"]+=" ${name#+++ b/}" IS_PATCHED[${name#+++ b/}]=1
		done < <(cd "${FORMS_IN[$queue]}" && grep -rH --include='*.diff' '^+++ b/' | sort)
	done

	BASES=() OWN=()
	while read -r _ queue; do
		if [[ $queue != /* ]]; then
			BASES+=("$queue")
		elif [[ -z ${BASES[*]}${seen[:${FEATURES_OF[$queue]}]:-} ]]; then
			OWN+=("$queue") seen[:${FEATURES_OF[$queue]}]=1
		fi
	done < <(for queue in "${queues[@]}"; do
		distance_in "$queue" "${!IS_PATCHED[@]}" && echo "$sum $queue"
	done | sort -sn)
}

# nearest_first NAME: prints the bases that have a form, by how near the tree is to their source in its files.
nearest_first() {
	local base form touched='' sum

	for base in "${BASES[@]}"; do
		form=${FORM["$base $1"]:-}
		touched=${touched:-${FILES_OF["$base ${form%% *}"]:-}}
		[[ -n $form ]] || continue
		# shellcheck disable=SC2086 # it holds words
		distance_in "$base" $touched
		echo "$sum $base"
	done | sort -sn | cut -d ' ' -f 2
}
