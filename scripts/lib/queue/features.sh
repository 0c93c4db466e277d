# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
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
