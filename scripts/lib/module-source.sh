# SPDX-License-Identifier: GPL-2.0-only
# The source of the patched modules alone, to be built against the headers of Debian's own kernel.

. "$TOP/scripts/lib/debian-config.sh"
. "$TOP/scripts/lib/modules.sh"

# debian_image BASE: prints the folder with Debian's kernel and its headers.
debian_image() {
	debian_release "$1" >/dev/null || die "Debian 12 has no kernel for BASE=$1"
	"$TOP/scripts/fetch" "linux-image-$(debian_release "$1")"
}

# image_release IMAGE: as uname -r gives it.
image_release() {
	cut -d ' ' -f 1 "$1/release"
}

# image_source_release IMAGE: as its source's Makefile has it.
image_source_release() {
	sed 's/.* //; s/-.*//' "$1/release"
}

# Modules of another point release would undo its fixes, or not fit its headers.
# refuse_other_release BASE TREE IMAGE
refuse_other_release() {
	local version release

	version=$(image_source_release "$3")
	release=$(kernel_release "$2")
	[[ $release == "$version" ]] ||
		die "the source is Linux $release, but Debian's kernel is $version. Run scripts/fetch --update" \
			"for linux-$(debian_release "$1") and linux-image-$(debian_release "$1"), and delete an older work tree" \
			"after make refresh"
}

# write_module_source BASE IMAGE NEW_DIR: with a Makefile, and the list "modules".
write_module_source() (
	local tree=$CACHE/build/$1-module-source

	export KABI=1
	load_debian_queue "$1"
	lock "build-$1-module-source"
	"$TOP/scripts/stage" "$tree"
	refuse_other_release "$1" "$tree" "$2"
	cd "$tree" || exit
	ln -sfn "$2/usr/src/linux-headers-$(image_release "$2")" .obj
	mkdir -p "$3"
	patched_objects module_object <"$SCRATCH/sources" | sed 's/o$/ko/' >"$SCRATCH/modules"
	{
		xargs dirname <"$SCRATCH/modules"
		grep ^include/ "$SCRATCH/sources" | xargs dirname
		echo drivers/net/ethernet/mellanox/mlxfw
	} | sort -u | rsync -rlt --files-from=- . "$3"
	cp "$SCRATCH/modules" "$TOP"/packaging/dkms/{Makefile,Kbuild} "$3"
)
