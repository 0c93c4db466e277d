# SPDX-License-Identifier: GPL-2.0-only
# Runs tests of Python's unittest in one process, since starting it takes seconds, and starts
# another for the rest when a test hangs or crashes. Prints these lines, and the runner's own:
#
#   @result TEST passed|failed|error|skipped|hung|crashed [REASON]
#   @trace TEST LINE

START_SECONDS=300
TEST_LINE='^ *[[:alnum:]_]+ \(([[:alnum:]_.]+)\)'
RESULT_LINE="(^| \.\.\. )(ok|FAIL|ERROR|expected failure|unexpected success|skipped ['\"](.*)['\"])$"
TRACE_LINE='^(FAIL|ERROR): [[:alnum:]_]+ \(([[:alnum:]_.]+)\)'
declare -A RESULT_NAMES=([ok]=passed [FAIL]=failed [ERROR]=error [skipped]=skipped [expected]=skipped [unexpected]=failed)
declare -A results traced

# A caller may replace this. The runner is stopped meanwhile.
after_test() {
	:
}

# record RUNNER_PID TEST RESULT [REASON]
record() {
	kill -STOP "$1" 2>/dev/null || true
	results[$2]=$3
	echo "@result ${*:2}"
	after_test "$2"
	kill -CONT "$1" 2>/dev/null || true
}

# read_traces: unittest prints them only when all its tests have run.
read_traces() {
	local line test=''

	while IFS= read -rt "$START_SECONDS" line; do
		if [[ $line =~ $TRACE_LINE ]]; then
			test=${BASH_REMATCH[2]}
			traced[$test]=1
		elif [[ $line == 'Ran '*' test'*' in '* ]]; then
			return
		elif [[ -n $test && $line == *[^-=]* ]]; then
			echo "@trace $test $line"
		fi
	done
}

# follow RUNNER_PID LIMIT: reads its output. Returns 0 after its last test, 1 if it dies, and 2 if it hangs.
follow() {
	local line first test='' end

	IFS= read -rN 1 -t "$START_SECONDS" first || return 1
	end=$((SECONDS + $2))
	while ((SECONDS <= end)); do
		IFS= read -rt "$((end - SECONDS + 1))" line || return "$(($? > 128 ? 2 : 1))"
		line=$first$line first=''
		[[ ! $line =~ ^(={70}|-{70})$ ]] || return 0
		echo "  $line"
		[[ ! $line =~ $TEST_LINE ]] || test=${BASH_REMATCH[1]}
		[[ -n $test && $line =~ $RESULT_LINE ]] || continue
		record "$1" "$test" "${RESULT_NAMES[${BASH_REMATCH[2]%% *}]}" "${BASH_REMATCH[3]}"
		end=$((SECONDS + $2))
	done
	return 2
}

# run_batch LIMIT TEST...: the first test that has no result is to blame if the runner stops short.
run_batch() {
	local output pid status=0 test line blame=(crashed crashed hung)

	exec {output}< <(exec setsid "${RUNNER[@]}" "${@:2}" 2>&1 >/dev/null </dev/null)
	pid=$!
	follow "$pid" "$1" <&"$output" || status=$?
	((status != 0)) || read_traces <&"$output"
	for test in "${@:2}"; do
		[[ ! -v results[$test] ]] || continue
		record "$pid" "$test" "${blame[status]}"
		# Python's fault handler then tells where it is.
		kill -ABRT "$pid" 2>/dev/null || true
		while IFS= read -rt 2 line; do
			[[ $line != *'/unittest/'* && $line != 'Extension modules'* && -n $line ]] || continue
			echo "@trace $test $line"
		done <&"$output"
		break
	done
	kill -KILL -- "-$pid" 2>/dev/null || true
	exec {output}<&-
}

# run_tests LIMIT TEST...: with the verbose command in the array RUNNER.
run_tests() {
	local test left=("${@:2}")

	while ((${#left[@]} > 0)); do
		run_batch "$1" "${left[@]}"
		left=()
		for test in "${@:2}"; do
			[[ -v results[$test] ]] || left+=("$test")
		done
	done

	# The traces of a runner that was stopped are lost. The first result is the one that counts.
	for test in "${@:2}"; do
		[[ ${results[$test]} != @(failed|error) || -v traced[$test] ]] || left+=("$test")
	done
	((${#left[@]} == 0)) || run_batch "$1" "${left[@]}" | sed -n '/^@trace /p'
}
