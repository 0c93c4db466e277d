# SPDX-License-Identifier: GPL-2.0-only
# The feature "selftests": one patch, made for the tree at hand, that adds selftests/rdma and ibspeed.

. "$TOP/scripts/lib/queue/tree.sh"
. "$TOP/scripts/lib/selftests.sh"

# with_snippet MAINTAINERS: the snippet holds titles of entries, each with lines that it must have.
with_snippet() {
	awk 'NR == FNR { if (/^[A-Z]:\t/) wanted[title, ++count[title]] = $0; else if (NF) title = $0; next }
	     $0 in count { entry = $0; split("", has) }
	     { has[$0] }
	     !NF && entry != "" {
		for (i = 1; i <= count[entry]; i++)
			if (!(wanted[entry, i] in has))
				print wanted[entry, i]
		entry = ""
	     }
	     { print }' <(text_lines "$TOP/MAINTAINERS.snippet") "$1"
}

# selftests_diff BASE KDIR. The tree's own tests stay: our Makefile finds them.
selftests_diff() {
	local copy=$SCRATCH/selftests before after list

	find_tree "$1" "$2"
	mkdir "$copy"
	rsync -rR --executability --ignore-missing-args \
		"$TREE"/./{MAINTAINERS,tools/ibspeed,"$SELFTESTS"/{Makefile,rdma}} "$copy"
	[[ -e $copy/MAINTAINERS && -e $copy/$SELFTESTS/Makefile ]] || die "$TREE has no MAINTAINERS, or no $SELFTESTS"
	scratch_git read-tree --empty
	scratch_git_in "$copy" add -A -f
	before=$(scratch_git write-tree)

	add_selftests "$copy"
	for list in "$SELFTESTS"/rdma/{config,.gitignore}; do
		[[ ! -e $TREE/$list ]] || sort -u -o "$copy/$list" "$TREE/$list" "$copy/$list"
	done
	grep -qx 'TARGETS += rdma' "$copy/$SELFTESTS/Makefile" ||
		sed -i '/^TARGETS += resctrl$/i TARGETS += rdma' "$copy/$SELFTESTS/Makefile"
	with_snippet "$TREE/MAINTAINERS" >"$copy/MAINTAINERS"
	scratch_git_in "$copy" add -A -f
	after=$(scratch_git write-tree)
	[[ $after != "$before" ]] || die "$TREE has these kselftests already"
	scratch_git diff-tree -r --stat=72 --summary --patch "$before" "$after"
}

# selftests_message PATCH: with that patch's author and date, so that each export is the same.
selftests_message() {
	patch_lines "$1" '/^Subject:/Q'
	cat <<-'END'
		Subject: [PATCH] selftests/rdma: Add the tests of ConnectX cards

		They cover the port speed verb and its event, per-plane counters, the
		core clock and the RoCE accelerator counters, and skip unless RDMA_PFS
		names an idle card. They use ibspeed, which is added to tools/.

		An LLM wrote this patch.

		Upstream-Status: Inappropriate [they need a card, or its model]
	END
}
