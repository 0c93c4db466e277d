# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034,SC2154 # the command reads BUILT, and sets release
# Supplies a kernel's modules from a package that was built elsewhere.

BUILT=/usr/lib/connectx-@SERIES@/built

forget_build() {
	true
}

# supply KERNEL_VERSION
supply() {
	is_built_for "$1" || because "no modules for its version $1 are installed" \
		"Install a connectx-@SERIES@-modules-$release that was built for that version"
}
