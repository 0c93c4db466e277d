# SPDX-License-Identifier: GPL-2.0-only
# Makes a test for each feature of each real queue.

# shellcheck source=selftests/tooling/queue-fixture.sh
. "$(dirname "${BASH_SOURCE[0]}")/queue-fixture.sh"
. "$CHECKOUT/selftests/tooling/real-bases.sh"

# for_each_export FUNCTION: it gets the feature's name, with BASE set and the feature in the folder $TMP/patches.
# Under KABI=1, only for the bases that have that form.
for_each_export() {
	local base feature

	for base in $(real_bases); do
		[[ -z ${KABI:-} || -e $(ask_bases kabi_series_of "$base") ]] || continue
		while read -r feature; do
			eval "test_${feature}_on_${base}_${KABI:+with_KABI_}$1() { KABI=${KABI:-0} with_export $base $feature $1; }"
		done < <(awk '/^[a-z]/ { print $1 }' "$CHECKOUT/scripts/export.d/features" | sort -u)
	done
}

# with_export BASE FEATURE FUNCTION
with_export() {
	local command=(make -sC "$CHECKOUT" export FEATURE="$2" OUT="$TMP/patches") warnings

	need_source "$1"
	export BASE=$1
	if ask_bases base_lacks "$1" "$2"; then
		assert_fails "the $1 queue has no $2 patches" "${command[@]}"
		return
	fi
	warnings=$("${command[@]}" 2>&1 >/dev/null) || fail "$warnings"
	assert_equal "$warnings" ''
	"$3" "$2"
}
