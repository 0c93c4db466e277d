# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034,SC2154 # the command reads BUILT, and sets state, release and built
# Supplies a kernel's modules by having DKMS build them.

# shellcheck source=packaging/dkms/key.sh
. /usr/lib/connectx-@SERIES@/key.sh

BUILT=/var/lib/connectx-@SERIES@
DKMS_MODULE=connectx-@SERIES@/@VERSION@

# has_sources KERNEL_VERSION: drivers of another release would undo this one's fixes.
has_sources() {
	local source meta=linux-headers-amd64

	[[ $release != *+deb12* ]] || meta=linux-headers-@SERIES@-amd64
	[[ $(installed_version "linux-headers-$release") == "$1" ]] ||
		because "linux-headers-$release $1 is not installed" \
			"Install it, and $meta for the kernels to come" || return
	source=$(installed_version linux-source-@SERIES@)
	[[ $source == "$1" ]] ||
		because "this kernel is $1, but linux-source-@SERIES@ is $source" \
			"Upgrade both, or install linux-source-@SERIES@=$1"
}

# "dkms unbuild" would pass over a build that was interrupted, and "dkms build" then refuses to repeat it.
forget_build() {
	rm -rf "/var/lib/dkms/$DKMS_MODULE/${release:?}"
}

# keep_build ORIGIN: DKMS drops its copy when the image is swapped, and by then the source may be gone.
keep_build() {
	local file id

	id=$(key_id)
	rm -rf "$built.new" && mkdir "$built.new" &&
		cp "/var/lib/dkms/$DKMS_MODULE/$release"/*/module/*.ko* "$built.new" &&
		cp "$CERTIFICATE" "$built.new/certificate.der" && echo "$1" >"$built.new/origin" || return
	# DKMS carries on if it cannot sign.
	for file in "$built.new"/*.ko*; do
		[[ $(modinfo -F sig_key "$file" | tr -d ':[:space:]') == *"$(key_serial)" ]] || id=none
	done
	echo "$id" >"$built.new/key-id" && sync -f "$built.new" && rm -rf "$built" && mv "$built.new" "$built"
}

# build ORIGIN: a failure is not repeated at each run of apt.
build() {
	local log=$state/build.log

	if [[ ! -e $state/failed-build || $(<"$state/failed-build") != "$1" ]]; then
		echo "connectx-@SERIES@: building the modules for $release, which takes a few minutes"
		rm -f "$state/failed-build"
		{ forget_build && dkms build "$DKMS_MODULE" -k "$release" && keep_build "$1"; } &>"$log" </dev/null && return
		cat "/var/lib/dkms/$DKMS_MODULE/build/make.log" >>"$log" 2>/dev/null
		echo "$1" >"$state/failed-build"
	fi
	because "the build failed: $(grep -m 1 'error: ' "$log" || tail -n 1 "$log")" \
		"Read $log. Then install a newer connectx-@SERIES@-dkms, or run \"connectx-@SERIES@ update\" to try again"
}

# supply KERNEL_VERSION: modules of an earlier package are better than none.
supply() {
	local origin

	find_key
	origin="$release $1 @VERSION@ $(key_id)"
	[[ -e $built/origin && $(<"$built/origin") == "$origin" ]] && return
	has_sources "$1" && build "$origin" && return
	is_built_for "$1" || return
	tell warning "$release keeps the modules of an earlier build, because $CAUSE. $CURE."
}
