# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The kernel's kernel-doc -Wall has nothing new to say about the touched files.

TIER=quick
INPUT=files
TOOLS='perl python3'

# warnings COMMIT NAME FILE...: writes the file NAME.
warnings() {
	local file all=-Wall

	# That of 6.1 gives those warnings with -v, along with its progress and totals.
	grep -q Wall "$SOURCE/scripts/kernel-doc" || all=-v
	for file in "${@:3}"; do
		export_file "$1" "$file" "$2.d"
	done
	(cd "$2.d" && PYTHONDONTWRITEBYTECODE=1 "$SOURCE/scripts/kernel-doc" -none "$all" "${@:3}") >"$2" 2>&1 ||
		die "kernel-doc failed: $(<"$2")"
	sed -i -E '/: info: |^[0-9]+ (warnings|errors)$/d' "$2"
}

judge() {
	local files

	touched_sources >files
	mapfile -t files <files
	((${#files[@]})) || not_applicable
	warnings "$AFTER" after "${files[@]}"
	[[ -s after ]] || return 0
	warnings "$BEFORE" before "${files[@]}"
	added_findings before after
}
