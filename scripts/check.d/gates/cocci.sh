# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The kernel's coccinelle rules, and ours, find nothing new in the functions that the patch changes.

TIER=slow
INPUT=files
TOOLS='python3 spatch'

. "$TOP/scripts/check.d/lib/spatch.sh"

EXCERPT=$TOP/scripts/check.d/lib/excerpt.awk

identify() {
	cat "$TOP/scripts/check.d/lib/spatch.sh" "$EXCERPT" "$OUR_RULES"/*
	spatch --version
}

# write_excerpts: of the selected change, as before/CHANGE/FILE and after/CHANGE/FILE.
write_excerpts() {
	local file files

	files=$(touched_sources)
	for file in $files; do
		export_file "$BEFORE" "$file" old
		export_file "$AFTER" "$file" new
		mkdir -p {before,after}/"$CHANGE/${file%/*}"
		awk -f "$EXCERPT" "new/$file" "old/$file" >"before/$CHANGE/$file"
		awk -f "$EXCERPT" "old/$file" "new/$file" >"after/$CHANGE/$file"
	done
}

# Starting spatch costs more than matching, so each rule runs once on all patches.
judge_ahead() {
	local index

	for index; do
		select_change "$index"
		write_excerpts
	done
	[[ -d after ]] || return 0
	list_rules >rules
	run_rules after <rules
	# Only a rule that found something can have an older finding.
	grep -l . after.found/* | sed 's|.*/|/|' | grep -Ff - rules >hits || (($? == 1))
	run_rules before <hits
}

judge() {
	local side

	[[ -d ../after/$CHANGE ]] || not_applicable
	for side in before after; do
		find "../$side.found" -type f -exec sed -n "s|^$side/$CHANGE/||p" {} + | sort -V >"$side"
	done
	added_findings before after
}
