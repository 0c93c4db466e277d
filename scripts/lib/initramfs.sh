# SPDX-License-Identifier: GPL-2.0-only

# archive FOLDER [NAME]: what is in FOLDER, or only NAME there, as an initramfs that root owns.
# The kernel unpacks any number of these, one after the other.
archive() (
	cd "$1" || exit
	find "${2:-.}" ! -path . -print0 | cpio --quiet --null --create --format=newc --owner=0:0
)
