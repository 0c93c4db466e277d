# SPDX-License-Identifier: GPL-2.0-only
# Makes the git work tree, for those who have no kernel tree of their own.

. "$TOP/scripts/lib/queue/tree.sh"

# import_source DIR
import_source() {
	local new=$1.new

	rm -rf "$new"
	mkdir -p "$new"
	copy_source "$TREE" "$new" --reflink=auto
	chmod -R u+w "$new"
	cd "$new" || exit
	# Debian's last rules would hide every new file from git add.
	[[ ! -f .gitignore ]] || sed -i '\|^/\*$|d; \|^!/debian/$|d' .gitignore
	stock_git init -q --initial-branch=debian
	# Streams everything into one lightly compressed pack, instead of a file an object.
	stock_git -c core.bigFileThreshold=1 -c pack.compression=1 add --force .
	stock_git commit -q -m "Linux $(kernel_release .), unpatched"
	echo "$(stock_git rev-parse HEAD) $(pristine_id)" >.git/imported
	mv -T "$new" "$1"
}

# make_work_tree DIR
make_work_tree() (
	lock "${1##*/}"
	[[ -d $1 ]] || step import "Importing the source into git (once)" import_source "$1"
)
