# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# A Fixes: tag has the kernel's form, and the commit's subject if KDIR knows the commit.

TIER=quick
INPUT=mail

FORM='^Fixes: ([0-9a-f]{12,40}) \("(.+)"\)$'

history_git() {
	[[ -n $KDIR && -e $KDIR/.git ]] && git -C "$KDIR" "$@" 2>/dev/null
}

identify() {
	history_git rev-parse HEAD || true
}

judge() {
	local line subject

	commit_message >message
	sed 1d message | grep -iE '^\s*fixes\s*:' >tags || not_applicable
	while IFS= read -r line; do
		if [[ ! $line =~ $FORM ]]; then
			echo "not of the form 'Fixes: 123456789abc (\"subject\")', on one line: $line"
		elif subject=$(history_git log -1 --no-show-signature --format=%s "${BASH_REMATCH[1]}^{commit}" --) &&
		     [[ $subject != "${BASH_REMATCH[2]}" ]]; then
			echo "the subject of ${BASH_REMATCH[1]} is: $subject"
		fi
	done <tags
}
