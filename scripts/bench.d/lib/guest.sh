# SPDX-License-Identifier: GPL-2.0-only
# Counts in a guest, with the kselftests' library. The sides are "ours" and "peer".

# prepare_guests: with the builds' progress in sight.
prepare_guests() {
	"$TOP/scripts/vm" -- true </dev/null
	BASE=mainline "$TOP/scripts/build" --unpatched >/dev/null
	KSELFTESTS=$("$TOP/scripts/build-selftests")
}

# in_guest SIDE CARD FILE SCENARIO...: takes the samples of functions in guest/FILE, as SIDE.*.
in_guest() {
	local name=$1-$2 kernel=()

	[[ $1 == ours ]] || kernel=(--base mainline --unpatched)
	logged "$name" "$TOP/scripts/vm" "${kernel[@]}" --cpus 1 --timeout 3600 --nic "${2/#mlx5/mlx5,fast_reg=0}" \
		--copy "$KSELFTESTS/rdma:/rdma" --copy "$BENCH_DIR/guest:/bench" \
		-- env "ROUNDS=${ROUNDS:-2}" /bench/run "${@:3}"
	samples_in_log "$name" "$1."
}

# in_both_guests CARD FILE SCENARIO...
in_both_guests() {
	in_guest ours "$@"
	in_guest peer "$@"
}

# driver_heading TITLE
driver_heading() {
	heading "$1, on the firmware model" "$BASE, patched" 'mainline, unpatched'
}

# driver_row TITLE SERIES [LIMIT...]
driver_row() {
	row "$1" "ours.$2" "peer.$2" "${@:3}"
}
