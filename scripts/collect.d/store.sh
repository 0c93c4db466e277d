# SPDX-License-Identifier: GPL-2.0-only
# Gathers the changes to the queue, so that a refusal leaves all as it was, and then makes them.

. "$TOP/scripts/lib/queue/b4.sh"
. "$TOP/scripts/lib/queue/naming.sh"
. "$TOP/scripts/lib/queue/sharing.sh"
. "$TOP/scripts/lib/queue/series-edit.sh"
. "$TOP/scripts/lib/queue/upstream.sh"
. "$TOP/scripts/lib/queue/variants.sh"

declare -A renamed=()

open_changes() {
	NEW=$SCRATCH/new
	names=("${PATCHES[@]}") written=() dropped=() notes=() updates=()
	read_other_series mainline
}

# place_patches NAME...: the places that these have in "names" go to them in this order.
place_patches() {
	local -A is_wanted is_placed
	local name ordered=() next=("$@")

	for name; do
		is_wanted[$name]=1
	done
	for name in "${names[@]}"; do
		is_placed[$name]=1
	done
	for name in "${names[@]}"; do
		[[ -v is_wanted[$name] ]] || { ordered+=("$name") && continue; }
		# New ones have no place yet, and go with their neighbour.
		while [[ ! -v is_placed[${next[0]}] ]]; do
			ordered+=("${next[0]}") next=("${next[@]:1}")
		done
		ordered+=("${next[0]}") next=("${next[@]:1}")
		while ((${#next[@]})) && [[ ! -v is_placed[${next[0]}] ]]; do
			ordered+=("${next[0]}") next=("${next[@]:1}")
		done
	done
	names=("${ordered[@]}" "${next[@]}")
}

# gains_tag NAME
gains_tag() {
	grep -aqvxFf <(patch_message "$TOP/patches/$1") <(patch_message "$SCRATCH/patch" | grep -aiE "^($PERSONAL_TAGS):")
}

# keep_patch NAME: its new text is in $SCRATCH/patch. Other bases keep their code, and get no tag
# that was given for mainline.
keep_patch() {
	local name=$1

	if [[ -n $(sharers "$1") ]] && { $CODE_CHANGED || gains_tag "$1"; }; then
		name=$(variant_name "$1" mainline "$NEW")
		renamed[$1]=$name
		notes+=("patches/$1 is shared with $(sharers "$1"), and stays as it is: mainline now has its own")
	fi
	install -D -m 644 "$SCRATCH/patch" "$NEW/$name"
	written+=("$name")
}

drop_patch() {
	mapfile -t names < <(printf '%s\n' "${names[@]}" | grep -vxF -- "$1")
	if [[ -n $(sharers "$1") ]]; then
		notes+=("patches/$1 is shared with $(sharers "$1"), and stays: only mainline drops it")
	else
		dropped+=("$1")
	fi
}

# store SERIES
store() {
	local series=$1 name

	for name in "${written[@]}"; do
		install -D -m 644 "$NEW/$name" "$TOP/patches/$name.new"
		mv "$TOP/patches/$name"{.new,}
		say "wrote patches/$name"
	done
	if [[ ${names[*]} != "${PATCHES[*]}" ]] || ((${#renamed[@]})); then
		print_series "$series" renamed "${names[@]}" >"$series.new"
		mv "$series"{.new,}
		say "wrote ${series#"$TOP"/}"
	fi
	for name in "${!renamed[@]}"; do
		record_parent "${renamed[$name]}" "$name"
	done
	for name in "${dropped[@]}"; do
		rm "$TOP/patches/$name"
		say "removed patches/$name"
	done
	((${#notes[@]} == 0)) || printf '%s\n' "${notes[@]}" >&2
	((${#written[@]})) || [[ ${names[*]} != "${PATCHES[*]}" ]] || say "no change"
	((${#updates[@]} == 0)) || printf '%s\n' "${updates[@]}" | branch_git update-ref --stdin
}
