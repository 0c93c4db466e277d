# SPDX-License-Identifier: GPL-2.0-only
# "make apply" beside "git quiltimport", on a git tree of the whole kernel.

. "$TOP/scripts/bench.d/lib/copies.sh"

# Back to Debian's source, with no trace of the queue but unreachable objects.
rewind() {
	git -C "$tree" switch -q --detach debian
	git -C "$tree" for-each-ref --format='delete %(refname)' refs/connectx refs/heads/connectx |
		git -C "$tree" update-ref --stdin
}

# apply_with NAME PROGRAM...: git quiltimport also succeeds if it imports nothing.
apply_with() {
	rewind
	timed "$@"
	[[ $(git -C "$tree" rev-parse 'HEAD^{tree}') == "$patched" ]] || die "$1 gave another tree"
}

measure() {
	local tree patched

	copy_checkout
	use_empty_cache
	export GIT_CONFIG_GLOBAL=$WORK/gitconfig GIT_CONFIG_NOSYSTEM=1
	git config --global user.name Dev
	git config --global user.email dev@example.org
	tree=$("$PROJECT/scripts/apply")
	patched=$(git -C "$tree" rev-parse 'HEAD^{tree}')
	sample patches "$(git -C "$tree" rev-list --count debian..)"

	for _ in $(rounds 5); do
		apply_with apply make -C "$PROJECT" apply KDIR="$tree"
		apply_with quiltimport git -C "$tree" quiltimport \
			--patches "$PROJECT/patches" --series "$PROJECT_SERIES"
	done
}

report() {
	heading "$(<"$SAMPLES/patches") patches onto a git tree" 'make apply' 'git quiltimport'
	time_rows 'Wall time' apply quiltimport 1x
}
