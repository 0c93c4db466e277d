# SPDX-License-Identifier: GPL-2.0-only
# Chooses the objects that stand for a change. It works in SOURCE, with .obj configured.

. "$TOP/scripts/lib/modules.sh"

DRIVER_FOLDERS=(drivers/infiniband drivers/net/ethernet/mellanox/mlx{4,5})
MAX_USERS=4

# grep_drivers GREP_ARGUMENT...: in their .c files. No match is no failure.
grep_drivers() {
	grep -r --include='*.c' "$@" "${DRIVER_FOLDERS[@]}" || (($? == 1))
}

# add_smallest COUNT FILE...: of the files that are built.
add_smallest() {
	local left=$1 file

	(($# > 1)) || return 0
	for file in $(stat -c '%s %n' -- "${@:2}" | sort -n | cut -d ' ' -f 2); do
		is_built "${file%.c}.o" || continue
		[[ " ${OBJECTS[*]} " == *" ${file%.c}.o "* ]] || OBJECTS+=("${file%.c}.o")
		((--left)) || break
	done
}

# includers HEADER: the .c files that name it, or else that name a header which does.
includers() {
	local names=${1##*/} files depth

	for ((depth = 0; depth < 3; depth++)); do
		files=$(grep_drivers -lE "^#include [<\"](.*/)?(${names//./\\.})[>\"]")
		# Several drivers have a header of one name.
		case $1 in
		*/mlx[45]/*) files=$(grep "/$(grep -o 'mlx[45]/' <<<"$1" | head -n 1)" <<<"$files") || true ;;
		drivers/*) files=$(grep "^${1%/*}/" <<<"$files") || true ;;
		esac
		[[ -z $files ]] || break
		names=$(grep -rlE --include='*.h' "^#include [<\"](.*/)?(${names//./\\.})[>\"]" \
			include/{rdma,uapi/rdma,linux/mlx[45]} "${DRIVER_FOLDERS[@]}" |
			sed 's|.*/||' | paste -sd '|') || break
	done
	echo "$files"
}

# The functions and macros whose lines in a header go or change, and the other names that go.
changed_names() {
	change_diff -U0 '*.h' ':!tools' | awk '
		/^(---|\+\+\+) / || !/^[-+]/ || /^.[ \t]*\/?\*/ { next }
		{
			for (rest = $0; match(rest, /[A-Za-z][A-Za-z0-9]*_[A-Za-z0-9_]+/); ) {
				name = substr(rest, RSTART, RLENGTH)
				rest = substr(rest, RSTART + RLENGTH)
				if (/^\+/)
					kept[name]
				else
					removed[name] += rest ~ /^\(/ && /^-[a-z#]/
			}
		}
		END { for (name in removed) if (removed[name] || !(name in kept)) print name }
	'
}

# Sets OBJECTS: the touched .c files, the smallest file that includes a touched header
# if none of those does, and the smallest few that use what goes out of a header.
select_objects() {
	local file files names

	OBJECTS=()
	files=$(touched_sources)
	for file in $files; do
		[[ $file == *.c ]] || continue
		if is_built "${file%.c}.o"; then
			OBJECTS+=("${file%.c}.o")
		elif [[ ! $file =~ $LEFT_OUT ]]; then
			echo "$file is not built: name it in its Makefile, or turn it on in scripts/config/ulp.config"
			broken_build
		fi
	done
	for file in $files; do
		[[ $file == *.h ]] || continue
		names=$(includers "$file")
		[[ -n $names ]] || die "no file in ${DRIVER_FOLDERS[*]} includes $file"
		! grep -qxFf <(echo "$files") <<<"$names" || continue
		# shellcheck disable=SC2086 # the kernel's paths have no spaces
		add_smallest 1 $names
	done
	names=$(changed_names)
	[[ -n $names ]] || return 0
	files=$(grep_drivers -lwF -e "$names")
	# shellcheck disable=SC2086
	add_smallest "$MAX_USERS" $files
}
