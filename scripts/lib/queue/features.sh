# SPDX-License-Identifier: GPL-2.0-only
# Which patches make a feature, and which it needs.

. "$TOP/scripts/lib/base.sh"

FEATURE_TABLE=scripts/export.d/features

# read_features BASE: sets FEATURES to their names, and FEATURE_ROWS to each "FEATURE PATTERN".
read_features() {
	local feature pattern patterns

	FEATURES=() FEATURE_ROWS=()
	while read -r feature patterns; do
		[[ ${feature:-#} != \#* ]] || continue
		[[ " - ${FEATURES[*]} " == *" $feature "* ]] || FEATURES+=("$feature")
		read -ra patterns <<<"$patterns"
		for pattern in "${patterns[@]}"; do
			[[ $pattern == */* ]] || die "the feature $feature has the pattern '$pattern': write TOPIC/NAME"
		done
		FEATURE_ROWS+=("${patterns[@]/#/$feature }")
	done < <(text_lines "$TOP/$FEATURE_TABLE" && echo && text_lines "$(base_file "$1" features)" && echo)
}

# short_name PATCH: prints TOPIC/NAME, which all its forms share.
short_name() {
	local name=${1%%/*}/${1##*/}

	printf '%s\n' "${name%.patch}"
}

# find_owners PATCH: sets OWNERS to the features that take it, each between spaces.
find_owners() {
	local name=${1%%/*}/${1##*/} row

	OWNERS=
	for row in "${FEATURE_ROWS[@]}"; do
		# shellcheck disable=SC2053 # the table holds patterns
		[[ ${name%.patch} != ${row#* } ]] || OWNERS+=" ${row%% *} "
	done
}

# has_feature BASE FEATURE PATCH...
has_feature() {
	[[ " ${*:3}" == *" $2/"* ]] && ! base_lacks "$1" "$2"
}

# After read_queue: sets WANTED to the features that FEATURE names. None means the whole queue.
# read_wanted_features [EXTRA]: a name that needs no patch.
# shellcheck disable=SC2120 # most callers pass nothing
read_wanted_features() {
	local feature

	read_features "$BASE"
	IFS=$', \t\n' read -rd '' -a WANTED <<<"${FEATURE:-}" || true
	for feature in "${WANTED[@]}"; do
		[[ " ${FEATURES[*]} $* " == *" $feature "* ]] ||
			die "no feature is named '$feature' (there are: ${FEATURES[*]}${1:+ $1})"
		[[ $feature == "${1:-}" ]] || has_feature "$BASE" "$feature" "${PATCHES[@]}" ||
			die "the $BASE queue has no $feature patches: see docs/backporting.md"
	done
}

# is_wanted PATCH
is_wanted() {
	local feature

	((${#WANTED[@]})) || return 0
	find_owners "$1"
	[[ -n $OWNERS ]] || say "warning: left out patches/$1, which no row of $FEATURE_TABLE names"
	for feature in "${WANTED[@]}"; do
		[[ $OWNERS != *" $feature "* ]] || return 0
	done
	return 1
}

# Leaves in PATCHES those that are wanted.
keep_wanted() {
	local patch kept=()

	for patch in "${PATCHES[@]}"; do
		! is_wanted "$patch" || kept+=("$patch")
	done
	PATCHES=("${kept[@]}")
}
