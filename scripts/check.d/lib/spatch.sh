# SPDX-License-Identifier: GPL-2.0-only
# Runs coccinelle rules on a folder. The kernel's print reports; ours mark lines with "*",
# and their /// comment is the message.

OUR_RULES=$TOP/scripts/check.d/cocci
SPATCH=(spatch -D report --very-quiet --no-includes --include-headers)

# As in coccicheck, those with a report mode; but none that needs an OCaml compiler.
list_rules() {
	grep -rlE --include='*.cocci' '^virtual\s+report' "$SOURCE/scripts/coccinelle" |
		xargs -d '\n' grep -LE '^@.*: *ocaml' | sort
	printf '%s\n' "$OUR_RULES"/*.cocci
}

# can_match RULE DIR: spatch knows words of which a match needs one.
can_match() {
	local words

	words=$CACHE/check/cocci-words/$({ cat "$1" && echo "$SPATCH_VERSION"; } | digest)
	if [[ ! -e $words ]]; then
		mkdir -p "${words%/*}"
		"${SPATCH[@]}" --parse-cocci "$1" >"$words.$$" || die "spatch cannot read $1"
		sed -i -n '/^Grep query$/,$ { /^Grep query$/d; s/ *[|&()]\+ */\n/g; p }' "$words.$$"
		mv "$words.$$" "$words"
	fi
	[[ ! -s $words ]] || grep -rqwFf "$words" "$2"
}

# marked_lines MESSAGE: turns spatch's diff into "FILE:LINE: MESSAGE".
marked_lines() {
	awk -v message="$1" '
		/^--- / { file = $2; next }
		/^@@ / { line = -int($2); next }
		/^-/ { sub(/^-[ \t]*/, ""); print file ":" line++ ": " message ": " $0 }
	'
}

# run_rule RULE DIR: writes a file in DIR.found. spatch carries on after an exception.
run_rule() {
	local name=${1##*/} options=()

	can_match "$1" "$2" || return 0
	[[ $1 == "$OUR_RULES"/* ]] || options=(--no-show-diff)
	! grep -q '^// Options:.*--no-loops' "$1" || options+=(--no-loops)
	if ! "${SPATCH[@]}" --python "$PYTHON" -U 0 "${options[@]}" --cocci-file "$1" --dir "$2" \
		>"$name.out" 2>"$name.err" || grep -qE 'EXN|Fatal error|Traceback' "$name".{out,err}; then
		die "spatch failed on $name: $(cat "$name".{out,err})"
	fi
	if [[ $1 == "$OUR_RULES"/* ]]; then
		marked_lines "$(sed -n 's|^/// ||p' "$1")" <"$name.out"
	else
		cat "$name.out"
	fi | sed "s/\$/ [${name%.cocci}]/" >"$2.found/$name"
}

# run_rules DIR: those on standard input, JOBS at a time.
run_rules() {
	local rules job i pids=()

	mapfile -t rules
	mkdir "$1.found"
	SPATCH_VERSION=$(spatch --version)
	# Not a wrapper script, which would run several times for each rule.
	PYTHON=$(python3 -c 'import sys; print(sys.executable)')
	for ((job = 0; job < JOBS; job++)); do
		for ((i = job; i < ${#rules[@]}; i += JOBS)); do
			run_rule "${rules[i]}" "$1"
		done &
		pids+=($!)
	done
	for job in "${pids[@]}"; do
		wait "$job"
	done
}
