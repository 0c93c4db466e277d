# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/test sets bases
# Every suite, in the order in which they start. Each prints TAP.
#
# "make test" runs the quick suites, and "make test-all" the slow ones too. A suite that is
# "alone" uses all cores. The others run side by side, and one that is "copied" sees only its inputs.
# A suite depends on all but what it ignores (see scripts/lib/results.sh), so a new one ignores nothing.

. "$TOP/scripts/lib/queue/cover.sh"

PATCHED='series|patches.*|:patched/.*'
KERNELS="$PATCHED|:stock/.*|:env/KDIR"
declare -A ignored_by
for base in $(list_bases); do
	ignored_by[$base]=$(ignored_by_base "$base" 2>/dev/null) || ignored_by[$base]=$PROSE
done

# base_suite TEST TIER HOW NAME COMMAND...: for each base under test of which "TEST BASE" is true.
# Only the first base must have a source, as Debian drops old releases.
base_suite() {
	local base guard=()

	for base in "${bases[@]}"; do
		! "$1" "$base" >/dev/null ||
			suite "$2" "$3" "$4-$base" "${ignored_by[$base]}" env BASE="$base" "${guard[@]}" "${@:5}"
		guard=(scripts/test.d/if-served)
	done
}

each() { true; }
first() { [[ $1 == "${bases[0]}" ]]; }
later() { ! first "$1"; }
mainline() { [[ $1 == mainline ]]; }
lts() { ! mainline "$1"; }
sampled() { mainline "$1" && later "$1"; }
has_kabi() { [[ -e $(kabi_series_of "$1") ]]; }
has_mutants() { [[ -s $(base_file "$1" mutants.sh) ]]; }

lint_suites() {
	local file ignored

	for file in scripts/lint.d/*; do
		case ${file##*/} in
		series | variants) ignored=$PROSE ;;
		shellcheck) ignored="$PROSE|$KERNELS|.*\.[ch]" ;;
		checkpatch-sources | clang-tidy | sparse | warnings) ignored="$PROSE|$PATCHED|selftests/.*\.(sh|test)" ;;
		*) ignored= ;;
		esac
		[[ ! -f $file ]] || suite quick shared "lint-${file##*/}" "$ignored" \
			env BASE="${bases[0]}" scripts/lint "${file##*/}"
	done
}

# tooling_suites TIER SUFFIX FILE...: these set BASE and KDIR themselves.
tooling_suites() {
	local file name how ignored reads tested others="$PROSE|docs.*|selftests/tooling/.*\.test"

	for file in "${@:3}"; do
		[[ -f $file ]] || continue
		name=${file##*/} how=shared tested=${bases[*]}
		name=${name%.test}$2
		case $name in
		apply | audit | bases | bench | build | check | check-driver | check-kdir | dist | export | fetch | fit | \
			judge | kabi | kselftest | kselftest-skips | lint | model-layers | model-layout | nic | port | \
			refresh | results | review | runner | send | series | setup | stage | variants)
			how=copied tested='' ignored="$others|$KERNELS|(selftests/(model|rdma)|tools)(/.*)?" ;;
		demo | harness | ibspeed | vm) ignored=${ignored_by[$DEFAULT_BASE]} ;;
		send-real-queue) ignored=${ignored_by[mainline]} ;;
		abi | real-queue | export-real-queue | selftests | apply-slow | check-slow | debian-slow | \
			export-slow | other-kernels-slow | package | package-slow | package-faults-slow | point-releases-slow) ignored=$others ;;
		*) ignored= ;;
		esac
		# It ignores neither itself nor a document that it names.
		reads=$file$(grep -oP 'docs/([\w/.-]*\w)?|\b[A-Z]+\.md' "$file" | sed 's/^/|/' | tr -d '\n' || true)
		case $name in
		lint) reads+='|patches/series' ;;
		model-layers | model-layout | nic) reads+='|selftests/model' ;;
		refresh) reads+='|docs/queue.md' ;;
		send-real-queue) reads+='|patches/covers' ;;
		esac
		suite "$1" "$how" "tooling-$name" "(?!$reads)($ignored)" env -u BASE -u KDIR TESTED_BASES="$tested" "$file"
	done
}

resume=--resume=$CACHE/results/scenarios

lint_suites
# shellcheck disable=SC2016 # the folder is no input
suite quick shared model "$PROSE|docs.*|$KERNELS|selftests/(rdma|tooling).*" \
	sh -c 'O=$TEST_LOGS make -sC selftests/model check && rm "$TEST_LOGS/unit-tests"'
base_suite mainline	quick	shared	check			scripts/check --tap --quick
base_suite lts		quick	shared	check-whole		scripts/check --tap --whole --quick
tooling_suites		quick		''			selftests/tooling/*.test
base_suite first	quick	alone	kselftest		scripts/kselftest
base_suite sampled	quick	shared	kselftest-sample	scripts/kselftest bond mlx4-ethernet mainline-{rxe-siw,netlink}
base_suite first	quick	shared	judges			scripts/judge pingpong diags
base_suite first	slow	shared	judges-slow		scripts/judge perftest mishaps node-exporter ucx pyverbs
base_suite has_kabi	slow	shared	judge-nvme		scripts/judge nvme
base_suite first	slow	alone	catalogue		scripts/audit --prove
base_suite first	slow	shared	judges-unpatched	scripts/judge --unpatched
base_suite later	slow	alone	kselftest		scripts/kselftest
base_suite each		slow	alone	kselftest-unpatched	scripts/kselftest "$resume" --unpatched
base_suite has_kabi	slow	alone	kselftest-debian	scripts/kselftest "$resume" --debian
for name in $(list_covers); do
	base_suite mainline slow alone	"submission-$name"	scripts/test-submission "$resume" "$name"
done
base_suite lts		slow	shared	check			scripts/check --tap --quick
base_suite each		slow	alone	check-slow		scripts/check --tap --slow
base_suite has_mutants	slow	shared	mutations		scripts/test-mutations
base_suite has_kabi	slow	shared	check-kabi		env KABI=1 scripts/check --tap --quick
tooling_suites		slow		-slow			selftests/tooling/slow/*.test
# What Debian serves changes, so a pass holds for the day.
base_suite is_from_debian slow	shared	point-releases		env DAY="$(date +%F)" scripts/test-point-releases
base_suite each		slow	alone	kselftest-debug		scripts/kselftest "$resume" --debug
base_suite mainline	slow	alone	kselftest-debug-unpatched	scripts/kselftest "$resume" --debug --unpatched \
										debug-mainline-xsk
