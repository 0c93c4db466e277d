# SPDX-License-Identifier: GPL-2.0-only
# perftest between two of the model's cards, beside rxe's loopback in the same guest.

FEW_WRITES=500
MANY_WRITES=50000

# send_traffic NAME ARGUMENT...: for guest/traffic. Samples the most memory that QEMU took, in MiB.
send_traffic() {
	local debian

	debian=$("$TOP/scripts/fetch" debian-clients)
	logged "$1" env time -o peak -f %M "$TOP/scripts/vm" --cpus 2 --timeout 1800 \
		--nic mlx5,wire=a --nic mlx5,wire=a --share "$debian" \
		--copy "$TOP/scripts/judge.d/guest:/judge" --copy "$BENCH_DIR/guest/traffic:/judge/" -- \
		env "DEBIAN=$debian" /judge/traffic "${@:2}"
	sample "$1.memory" $(($(<peak) / 1024))
	samples_in_log "$1"
}

measure() {
	"$TOP/scripts/vm" -- true </dev/null
	send_traffic speed compare "${ROUNDS:-5}"
	send_traffic few write_blocks "$FEW_WRITES"
	send_traffic many write_blocks "$MANY_WRITES"
}

report() {
	heading 'RDMA traffic, without KVM' 'the model' rxe
	row 'ib_write_bw, ms for 1 MiB' model.write rxe.write 0.033x
	row 'ib_send_lat, us' model.latency rxe.latency
	heading "QEMU's memory after writes of 64 KiB" "$MANY_WRITES writes" "$FEW_WRITES writes"
	row 'Peak, MiB' many.memory few.memory 1.05x
}
