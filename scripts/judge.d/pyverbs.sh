# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/judge sets the options
# rdma-core's Python suite, on a RoCE port of the model and on rxe.

LACKS=$TOP/scripts/judge.d/pyverbs.lacks
RXE_RUNS_KEPT=8

# run_suite model|rxe VM_OPTION...
run_suite() {
	boot "pyverbs-$1" "${@:2}" --timeout 0 --copy pyverbs.tests:/tmp/tests -- pyverbs "$1" "$limit"
}

# The model has no part in rxe's results, so those of a healthy run of all tests are kept.
run_on_rxe() {
	local built kept

	built=$("$TOP/scripts/build" "${kernel[@]}")
	grep -q '^CONFIG_RDMA_RXE=' "$built/config" || die "the guest kernel of $BASE has no rxe: use --device model"
	kept=$CACHE/judge/rxe-$({
		echo "$built $debian $limit"
		cat "$TOP"/scripts/judge.d/guest/{pyverbs,watch-unittest.sh,cards.sh,debian}
	} | digest)
	if [[ -d $kept ]]; then
		echo "# rxe's results are from an earlier run: $kept"
		cp "$kept"/* .
		return
	fi
	run_suite rxe
	[[ -z $filter && $(<pyverbs-rxe.status) == 0 ]] || return 0
	mkdir -p "$CACHE/judge" kept
	cp pyverbs-rxe.* kept
	mv -T kept "$kept" || true
	prune "$RXE_RUNS_KEPT" "$CACHE"/judge/rxe-*
}

judge() {
	local debian device line

	debian=$("$TOP/scripts/fetch" debian-clients)
	grep -E -e "$filter" "$debian/pyverbs-tests" >pyverbs.tests ||
		die "--tests: '$filter' matches no line of $debian/pyverbs-tests"
	for device in "${devices[@]}"; do
		if [[ $device == rxe ]]; then
			run_on_rxe
		else
			run_suite model --nic mlx5
		fi
		report_health "pyverbs-$device"
	done
	LACKS=$LACKS ALL_TESTS=$debian/pyverbs-tests DEVICES=${devices[*]} \
		awk -f "$TOP/scripts/judge.d/lib/pyverbs.awk" >pyverbs.verdicts
	while IFS= read -r line; do
		case $line in
		'ok '*) tap ok "pyverbs: ${line#ok }" ;;
		'not ok '*) tap "not ok" "pyverbs: ${line#not ok }" ;;
		*) echo "$line" ;;
		esac
	done <pyverbs.verdicts
}
