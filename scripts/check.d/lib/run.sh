# SPDX-License-Identifier: GPL-2.0-only
# Runs a gate on the changes whose results are not in the cache. docs/check.md
# says what a gate defines. judge_ahead, if it has one, runs once with all those changes.
#
# A result is a file: "ok", "-", "FAIL" or "ERROR", then the findings.

. "$TOP/scripts/check.d/lib/findings.sh"

GATE_DIR=$TOP/scripts/check.d/gates
RESULT_SETS_KEPT=16

# By "GATE CHANGE", the file with the result; by "INPUT CHANGE", its name in the cache.
declare -A RESULTS=() KEYS=()

# load_gate GATE: in a subshell.
# shellcheck disable=SC2034 # for gate_setting
load_gate() {
	SCOPE=patch TOOLS='' USES_SOURCE=false
	identify() { :; }
	judge_ahead() { :; }
	# shellcheck source=/dev/null
	. "$GATE_DIR/$1.sh"
	[[ ${TIER:-} == @(quick|slow) && ${INPUT:-} == @(mail|files|code|tools) ]] ||
		die "the gate $1 needs TIER=quick or slow, and INPUT=mail, files, code or tools"
}

# gate_setting GATE VARIABLE
gate_setting() (
	load_gate "$1"
	echo "${!2}"
)

# Changes with the gate, the libraries that it uses, and its tools.
gate_id() (
	load_gate "$1"
	{
		cat "$GATE_DIR/$1.sh" "$TOP"/scripts/check.d/lib/{queue,findings}.sh
		identify
	} | digest
)

# judge_change CHANGE RESULT: only a verdict that a tool has reached goes into the cache.
judge_change() {
	local status verdict result=$2

	select_change "$1"
	WORK=$GATE_WORK/$1
	mkdir "$WORK"
	set +e
	(
		set -e
		cd "$WORK"
		judge
	) </dev/null >"$WORK.out" 2>"$WORK.err"
	status=$?
	set -e

	case $status in
	0) [[ -s $WORK.out ]] && verdict=FAIL || verdict=ok ;;
	"$NOT_APPLICABLE") verdict=- ;;
	"$BROKEN_BUILD") verdict=FAIL result=$WORK.result ;;
	*)
		verdict=ERROR result=$WORK.result
		echo "the gate ended with status $status" | cat "$WORK.err" - >>"$WORK.out"
		;;
	esac
	echo "$verdict" | cat - "$WORK.out" >"$result.$$-$1"
	mv "$result.$$-$1" "$result"
}

# judge_changes GATE CHANGE...: there is one SOURCE, so its users take turns.
judge_changes() (
	local change running=0

	load_gate "$1"
	mkdir "$GATE_WORK"
	cd "$GATE_WORK" || exit
	judge_ahead "${@:2}"
	for change in "${@:2}"; do
		if $USES_SOURCE; then
			[[ $change == queue ]] || echo "${PATCHES[change]}"
			judge_change "$change" "${RESULTS[$1 $change]}"
			continue
		fi
		((++running <= JOBS)) || wait -n
		judge_change "$change" "${RESULTS[$1 $change]}" &
	done
	wait
)

# run_gate GATE: fills RESULTS.
run_gate() {
	local changes=("${INDEXES[@]}") pending=() change input folder title

	[[ $(gate_setting "$1" SCOPE) == patch ]] || changes=(queue)
	input=$(gate_setting "$1" INPUT)
	folder=$CACHE/check/$1/$(gate_id "$1")
	mkdir -p "$folder"
	touch "$folder"
	prune "$RESULT_SETS_KEPT" "$CACHE/check/$1"/*

	for change in "${changes[@]}"; do
		select_change "$change"
		[[ -n ${KEYS[$input $change]:-} ]] || KEYS[$input $change]=$("input_$input" | digest)
		RESULTS[$1 $change]=$folder/${KEYS[$input $change]}
		[[ -s ${RESULTS[$1 $change]} ]] || pending+=("$change")
	done
	((${#pending[@]})) || return 0

	GATE_WORK=$SCRATCH/gate-$1
	title="Checking $1: ${#pending[@]} of ${#changes[@]} patches"
	[[ ${changes[0]} != queue ]] || title="Checking $1: the whole queue"
	step "check-$BASE" "$title" judge_changes "$1" "${pending[@]}"
	for change in "${pending[@]}"; do
		[[ ! -e $GATE_WORK/$change.result ]] || RESULTS[$1 $change]=$GATE_WORK/$change.result
	done
}
