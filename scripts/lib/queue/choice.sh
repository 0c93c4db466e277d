# SPDX-License-Identifier: GPL-2.0-only
# Chooses the patches for the open tree: those of its base, or else those that scripts/port makes for it.

. "$TOP/scripts/lib/queue/features.sh"
. "$TOP/scripts/lib/queue/merged.sh"
. "$TOP/scripts/lib/queue/record.sh"
. "$TOP/scripts/lib/queue/series.sh"

CONDITION_TABLE=$TOP/scripts/port.d/conditions

condition_rows() {
	text_lines "$CONDITION_TABLE" '/^\s*\(#\|$\)/d'
}

# Where refresh keeps the queues of trees of this RELEASE's X.Y.
kept_queues() {
	[[ $RELEASE =~ ^[0-9]+\.[0-9]+ ]] || true
	printf '%s\n' "$DATA_HOME/trees/${BASH_REMATCH[0]:-drivers}"
}

# The latest comes first.
list_kept_queues() {
	[[ ! -d $(kept_queues) ]] || find "$(kept_queues)" -mindepth 1 -maxdepth 1 ! -name '*.*' | sort -rV
}

# read_any_queue BASE|FOLDER
read_any_queue() {
	PATCH_FOLDER=$TOP/patches
	if [[ $1 == /* ]]; then
		PATCH_FOLDER=$1/patches
		read_series "$1/series" "$PATCH_FOLDER"
	else
		read_every_patch "$1"
	fi
}

# for_each_queue COMMAND...: that a ported queue is made from.
for_each_queue() (
	while IFS= read -r queue; do
		read_any_queue "$queue"
		"$@"
	done < <(list_queues && list_kept_queues)
)

paths_of_queue() {
	((${#PATCHES[@]} == 0)) || (cd "$PATCH_FOLDER" && LC_ALL=C sed -n 's/\r$//; s,^\(--- a\|+++ b\)/,,p' -- "${PATCHES[@]}")
}

# Makes every file that scripts/port reads a file of interest.
add_every_path() {
	{
		echo Makefile
		condition_rows | cut -f 2
		for_each_queue paths_of_queue
	} | tr '\n' '\0' | add_paths
}

queue_id() {
	series_id "${PATCHES[@]}"
}

ported_id() {
	{
		echo "$BASE ${KABI:-0} ${WANTED[*]}"
		for_each_queue queue_id
		cat "$CONDITION_TABLE" "$TOP/$FEATURE_TABLE" "$(base_file "$BASE" features)"
	} | digest
}

# is_the_bases STOCK_TREE: its release is one of the base's, and the loaded queue needs no merge. The base's
# own source counts even if it does, for it is there that the queue must be mended.
is_the_bases() {
	local i source

	fits "$BASE" "$RELEASE" || return 1
	scratch_git read-tree "$1"
	for i in "${!LOADED[@]}"; do
		cat "$SCRATCH/mails/$i.diff"
	done | scratch_git apply --cached --check --whitespace=nowarn 2>/dev/null && return
	! fits_queue "$1" || return 0
	source=$(source_of "$BASE" 2>/dev/null) && [[ $(tree_of_folder "$source") == "$1" ]]
}

# stock_tree HAS_QUEUE: prints a git tree of the files of interest, without the queue.
stock_tree() {
	if [[ $TREE_KIND == git ]]; then
		tree_of_commit "$STOCK_COMMIT"
	elif $1; then
		recorded_paths | add_paths
		plain_tree_without_queue
	else
		tree_of_folder "$TREE"
	fi
}

load_queue() {
	load_patches "$PATCH_FOLDER" "${PATCHES[@]}"
	[[ $TREE_KIND != git ]] || note_merged "$TREE" "$STOCK_COMMIT"
}

# Its id has two parts, of what it is made from and of what it is.
port_queue() {
	PORTED=$(FEATURE=${WANTED[*]} "$TOP/scripts/port" "$SCRATCH/stock")
	read_any_queue "$PORTED"
	QUEUE_ID=$(ported_id)-$(queue_id)
}

# choose_queue HAS_QUEUE: after read_queue and read_wanted_features, loads the WANTED patches. Sets PORTED to the
# folder of scripts/port, if that made them, and QUEUE_ID for the record.
choose_queue() {
	PORTED='' PATCH_FOLDER=$TOP/patches STOCK_COMMIT=$(resolve HEAD)
	! $1 || STOCK_COMMIT=$(recorded base)
	BASE_ID=$(queue_id) QUEUE_ID=$BASE_ID
	load_queue
	if [[ -n $KDIR && $TREE != "$(realpath -m -- "$(work_tree "$BASE")")" ]] && ! is_the_bases "$(stock_tree "$1")"; then
		add_every_path
		export_tree "$(stock_tree "$1")" "$SCRATCH/stock"
		port_queue
		load_queue
	elif ((${#WANTED[@]})); then
		keep_wanted
		load_queue
	fi
}

# What the record holds of the queue that has been chosen.
queue_record() {
	echo "$QUEUE_ID${WANTED[*]:+ ${WANTED[*]}}"
}

# The tree got that queue. Since then it may have been rebased, or another base's patches may have changed.
is_up_to_date() {
	local id features

	read -r id features < <(recorded series)
	[[ $features == "${WANTED[*]}" && ($id == "$BASE_ID" || $id == "${QUEUE_ID%-*}"-* || $id == *-"${QUEUE_ID#*-}") ]]
}

# The features that apply was given.
recorded_features() {
	[[ $(recorded series) != *' '* ]] || recorded series | cut -d ' ' -f 2-
}

report_left_out() {
	local name reason

	[[ -n $PORTED ]] || return 0
	say "Linux $RELEASE in $TREE is no base's own, so its patches are merged: see docs/backporting.md."
	while read -r _ name reason; do
		say "skipped patches/$name: $reason"
	done <"$PORTED/left-out"
	cat "$PORTED/notices" >&2
}
