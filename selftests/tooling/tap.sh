# SPDX-License-Identifier: GPL-2.0-only
# A small TAP harness. A test file sources this, defines functions named test_*,
# and ends with run_tests. Each runs under errexit in a subshell, in an empty
# folder of its own ($TMP), after set_up if there is one. Its output is shown
# only if it fails.

set -uo pipefail

# shellcheck disable=SC2034 # for the tests
CHECKOUT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
SKIP_STATUS=77

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

skip() {
	echo "$*"
	exit $SKIP_STATUS
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
	[[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

# assert_differs ONE OTHER
assert_differs() {
	[[ $1 != "$2" ]] || fail "both are: $1"
}

# assert_contains TEXT PART
assert_contains() {
	[[ $1 == *"$2"* ]] || fail "expected to find: $2" "in: $1"
}

# assert_fails PART COMMAND...: it must fail and print PART. Sets OUTPUT.
assert_fails() {
	if OUTPUT=$("${@:2}" 2>&1); then
		fail "expected to fail: ${*:2}" "$OUTPUT"
	fi
	assert_contains "$OUTPUT" "$1"
}

run_one_test() (
	set -eE
	shopt -s inherit_errexit
	trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
	cd "$TMP"
	if declare -F set_up >/dev/null; then
		set_up
	fi
	"$1"
)

# run_tests [FUNCTION...]: all of them by default.
run_tests() {
	local tests=("$@") root test title number=0 failed=0

	(($#)) || mapfile -t tests < <(compgen -A function test_)
	root=$(realpath "$(mktemp -d)")
	# shellcheck disable=SC2064 # root is local
	trap "rm -rf ${root@Q}" EXIT
	set +e
	echo "1..${#tests[@]}"
	for test in "${tests[@]}"; do
		TMP=$root/$((++number))
		mkdir "$TMP"
		title=${test#test_}
		title="$number - ${title//_/ }"
		run_one_test "$test" >"$root/output" 2>&1 </dev/null
		case $? in
		0) echo "ok $title" ;;
		"$SKIP_STATUS") echo "ok $title # SKIP $(tail -n 1 "$root/output")" ;;
		*)
			echo "not ok $title"
			sed 's/^/# /' "$root/output"
			failed=1
			;;
		esac
		rm -rf "$TMP"
	done
	return $failed
}
