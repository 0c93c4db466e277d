# SPDX-License-Identifier: GPL-2.0-only
# Stands in for the linker and modpost, which would need whole modules built.

DRIVER_SYMBOL='(mlx[45]e?|esw|ib|rdma|uverbs|rxe|siw)_\w+'
# The kernel has none of libgcc's division.
LIBGCC_DIVISION='__u?(div|mod|divmod)[dt]i[34]'

# Prints "OBJECT TYPE SYMBOL" for OBJECTS.
list_symbols() {
	(cd .obj && nm --extern-only --print-file-name --portability "${OBJECTS[@]}") |
		awk '{ sub(/:$/, "", $1); print $1, $3, $2 }'
}

# why_unresolved OBJECT SYMBOL: prints nothing if it resolves.
why_unresolved() {
	local why='nothing defines' file definer
	# Of a function, of a variable, or by a macro such as DEFINE_MUTEX().
	local definition="(?!static|extern|EXPORT_)([^(=]*\b$2(\((?!.*\);)| *[=;[])|\w+\($2[,)])"

	is_built "$1"
	while IFS=: read -r file _; do
		definer=${file%.c}.o
		if ! is_built "$definer" || { [[ " ${OBJECTS[*]} " == *" $definer "* ]] &&
		   ! grep -q "^$definer [^U] $2\$" "$WORK/symbols"; }; then
			why="this configuration leaves out of $file"
		elif [[ $(module_of "$definer") != "$(module_of "$1")" ]] &&
		     ! grep -q "^$file:EXPORT_SYMBOL\w*($2\b" "$WORK/outline"; then
			why="$file does not export"
		else
			return 0
		fi
	done < <(grep -P "^[^:]+:$definition" "$WORK/outline")
	echo "${1%.o}.c uses $2, which $why"
}

# Of the drivers' own symbols, it looks up those that the change's new lines name.
unresolved_symbols() {
	local object symbol

	list_symbols >"$WORK/symbols"
	sed -nE "s/^(.*)\.o U ($LIBGCC_DIVISION)\$/\1.c needs libgcc's \2: use div_u64() or its like/p" \
		"$WORK/symbols"

	change_diff -U0 '*.[ch]' ':!tools' | sed -n '/^+/p' >"$WORK/added"
	grep -owE "$DRIVER_SYMBOL" "$WORK/added" | sort -u >"$WORK/named" || return 0
	awk 'NR == FNR { named[$1]; next } $2 == "U" && $3 in named { print $1, $3 }' \
		"$WORK/named" "$WORK/symbols" >"$WORK/used"
	[[ -s $WORK/used ]] || return 0
	grep_drivers '^[A-Za-z]' >"$WORK/top-lines"
	cut -d ' ' -f 2 "$WORK/used" | grep -wFf - "$WORK/top-lines" >"$WORK/outline" || (($? == 1))
	while read -r object symbol; do
		why_unresolved "$object" "$symbol"
	done <"$WORK/used"
}
