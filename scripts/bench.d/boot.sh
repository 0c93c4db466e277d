# SPDX-License-Identifier: GPL-2.0-only
# Boot, run "true" and exit, without KVM: scripts/vm beside virtme-ng.
# Both get one CPU: on a busy host, two emulated ones mostly spin for each other.

. "$TOP/scripts/bench.d/lib/virtme-ng.sh"

measure() {
	need qemu-system-x86_64
	"$TOP/scripts/vm" -- true </dev/null
	set_up_virtme_ng
	# shellcheck disable=SC2016 # for the guest's shell
	logged warm-up "${VIRTME_RUN[@]}" 'echo "ran on $(uname)"'
	grep -q 'ran on Linux' "$SAMPLES/warm-up.log" || die "virtme-ng ran no command"
	for _ in $(rounds 7); do
		timed vm "$TOP/scripts/vm" --cpus 1 -- true
		timed virtme-ng "${VIRTME_RUN[@]}" true
	done
}

report() {
	heading 'Boot, run true, exit' scripts/vm virtme-ng
	time_rows 'Wall time' vm virtme-ng 0.5x
}
