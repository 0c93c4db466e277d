# SPDX-License-Identifier: GPL-2.0-only
# Makes a Debian package of some of the folders here. They are layers: "common" comes first, and each adds its files.

PACKAGING=$TOP/packaging

# fill_in FILE...: replaces each @NAME@ that FIELDS has. No value may hold "!", "&" or a backslash.
fill_in() {
	local name script=''

	for name in "${!FIELDS[@]}"; do
		script+="s!@$name@!${FIELDS[$name]}!g;"
	done
	sed -i "$script" "$@"
}

# joined FILE LAYER...: that file of each layer that has it.
joined() {
	local layer

	for layer in "${@:2}"; do
		[[ ! -e $PACKAGING/$layer/$1 ]] || cat "$PACKAGING/$layer/$1"
	done
}

# A preinst runs before its package is unpacked, so it holds all that it calls.
# write_preinst LAYER...
write_preinst() {
	printf '%s\n' '#!/bin/bash' 'set -eu'
	{ joined guards.sh manager && joined key.sh "$@" && joined preinst.sh "$@"; } | grep -v '^# \(SPDX\|shellcheck\)'
	echo '#DEBHELPER#'
}

# open_package NAME LAYER...: enters its new source folder in WORK.
open_package() {
	local layer name files

	FIELDS[PACKAGE]=$1
	mkdir "$WORK/$1"
	cd "$WORK/$1" || exit
	for layer in common "${@:2}"; do
		cp -r --no-preserve=mode "$PACKAGING/$layer/." .
	done
	for name in control install; do
		joined debian/$name common "${@:2}" >"$PWD/debian/$name"
	done
	[[ ! -e preinst.sh ]] || { write_preinst "${@:2}" >debian/preinst && rm preinst.sh; }
	mapfile -t files < <(find . -type f)
	fill_in "${files[@]}"
	[[ ! -e connectx ]] || { mv connectx "connectx-$BASE" && mv connectx.8 "connectx-$BASE.8"; }
	[[ ! -e initramfs-hook ]] || install -D initramfs-hook "hooks/connectx-$BASE"
	grep -rlZ '^#!/' . | xargs -0 chmod +x
}

# close_package: builds the one in the current folder, moves it to OUT, and prints its path.
close_package() {
	local deb

	step "package-${FIELDS[PACKAGE]}" "Making the package ${FIELDS[PACKAGE]}" env -i PATH="$PATH" \
		DEB_BUILD_OPTIONS="noautodbgsym parallel=$JOBS" dpkg-buildpackage --build=binary --no-sign --no-pre-clean --no-check-builddeps
	deb=$(cd .. && echo "${FIELDS[PACKAGE]}"_*.deb)
	mv "../$deb" "$OUT/"
	echo "$OUT/$deb"
}
