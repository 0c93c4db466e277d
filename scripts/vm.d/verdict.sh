# SPDX-License-Identifier: GPL-2.0-only
# Judges a finished run of scripts/vm from the files in its folder, the current one.

GUEST_FAILED=125
FAILED_LOGS_KEPT=20
KERNEL_TROUBLE='WARNING:|BUG:|UBSAN:|Oops|Kernel panic|Call Trace:|INFO: (task .* blocked|rcu_|trying to register)'
KERNEL_TROUBLE+='|unregister_netdevice: waiting|unreferenced object'
MODEL_TROUBLE='connectx-model: refused'

# keep_log NAME: the console, then what QEMU and the model said.
keep_log() {
	mkdir -p "$CACHE/logs"
	cat console qemu.log | tr -d '\r' >log
	mv log "$CACHE/logs/$1"
}

# fail REASON
fail() {
	local name=vm-failed-${PWD##*/}.log

	{
		grep -am 1 -B 5 -A 70 -E "$KERNEL_TROUBLE" console || tail -n 20 console
		head -n 20 qemu.log
	} | tr -d '\r' >&2
	! disk_is_full qemu.log || die "the disk is full. Free some space for $CACHE, and run the command again"
	keep_log "$name"
	prune "$FAILED_LOGS_KEPT" "$CACHE"/logs/vm-failed-*.log
	say "error: $1. Log: $CACHE/logs/$name"
	exit "$GUEST_FAILED"
}

# judge QEMU_STATUS TIMEOUT [REFUSALS_FILE]: exits with the command's status if the guest stayed healthy.
judge() {
	local trouble

	[[ -z ${3-} ]] || sed -n "/$MODEL_TROUBLE/p" qemu.log >"$3"
	if trouble=$(grep -am 1 -oE "($KERNEL_TROUBLE)[[:print:]]*" console); then
		fail "the kernel reported '$trouble'"
	fi
	[[ -n ${3-} ]] || ! grep -q "$MODEL_TROUBLE" qemu.log || fail "the firmware model refused a request of the driver"
	(($1 != 124)) || fail "the guest did not finish within $2 s (--timeout)"
	(($1 == 0)) || fail "QEMU failed with status $1"
	[[ -s status ]] || fail "the guest stopped before the command finished"
	keep_log vm.log
	exit "$(<status)"
}
