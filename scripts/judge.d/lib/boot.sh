# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # scripts/judge sets kernel
# Boots a guest for a judge, and turns what it printed into TAP.

. "$TOP/scripts/lib/tap.sh"

# boot NAME VM_OPTION... -- SCRIPT [ARGUMENT]...: runs a script of guest/. Writes its output to
# NAME.out, what the model refused to NAME.refused, and the status of scripts/vm to NAME.status.
boot() {
	local name=$1 options=() debian status=0

	while shift && [[ $1 != -- ]]; do
		options+=("$1")
	done
	debian=$("$TOP/scripts/fetch" debian-clients)
	# With the builds' progress in sight.
	[[ " ${options[*]} " == *' --debian '* ]] || "$TOP/scripts/build" "${kernel[@]}" >/dev/null
	"$TOP/scripts/build-qemu" >/dev/null
	"$TOP/scripts/vm" "${kernel[@]}" --cpus 1 --timeout 1800 --refusals "$name.refused" --share "$debian" \
		--copy "$TOP/scripts/judge.d/guest:/judge" "${options[@]}" -- \
		env "DEBIAN=$debian" "UNPATCHED=${kernel[*]}" "/judge/$2" "${@:3}" \
		</dev/null >"$name.out" 2>"$name.err" || status=$?
	echo "$status" >"$name.status"
}

# report_health NAME
report_health() {
	if [[ $(<"$1.status") == 0 ]]; then
		tap ok "$1: the guest finishes in good health"
	else
		tap "not ok" "$1: the guest finishes in good health"
		tail -n 100 "$1.err" | sed 's/^/# /'
	fi
}

# report NAME: the cases of a script that uses guest/lib.sh.
report() {
	local line cases=0

	while IFS= read -r line; do
		case $line in
		'ok '*) tap ok "$1: ${line#ok }" && ((++cases)) ;;
		'not ok '*) tap "not ok" "$1: ${line#not ok }" && ((++cases)) ;;
		*) echo "# $line" ;;
		esac
	done <"$1.out"
	((cases > 0)) || tap "not ok" "$1: the guest runs a case"
	report_health "$1"
	if [[ -s $1.refused ]]; then
		tap "not ok" "$1: the model refuses nothing"
		sort "$1.refused" | uniq -c | sed 's/^ */# /'
	else
		tap ok "$1: the model refuses nothing"
	fi
}
