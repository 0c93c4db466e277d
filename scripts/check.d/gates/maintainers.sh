# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# With the whole queue applied, MAINTAINERS sends each new file to linux-rdma or netdev.

TIER=quick
INPUT=files
TOOLS=perl

# Other entries would cover anything under tools/ or Documentation/, and take time.
our_entries() {
	scratch_git cat-file blob "$TIP:MAINTAINERS" |
		awk -v RS= -v ORS='\n\n' '/\nL:\t(linux-rdma|netdev)@/'
}

identify() {
	our_entries
}

judge() {
	local file lists

	diff_trees --name-only --diff-filter=A "$BEFORE" "$AFTER" >files
	[[ -s files ]] || not_applicable
	our_entries >MAINTAINERS
	while read -r file; do
		lists=$(echo "+++ b/$file" | HOME=$WORK perl "$SOURCE/scripts/get_maintainer.pl" --no-tree \
			--mpath MAINTAINERS --no-git --no-git-fallback --no-m --no-r --no-keywords --no-fixes)
		[[ -n $lists ]] || echo "no entry of linux-rdma or netdev covers $file: see MAINTAINERS.snippet"
	done <files
}
