# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The message says that an LLM wrote it, ends with its status, and has a person's tag only with its source.

TIER=quick
INPUT=mail

. "$TOP/scripts/lib/queue/upstream.sh"

OURS='Fixes|Cc|Link|Closes|Upstream-Status'

identify() {
	echo "$PERSONAL_TAGS"
}

without_given_tags() {
	sed -zE "s/\n($PERSONAL_TAGS): [^\n]*\nTag-Source: [^\n]+//g"
}

judge() {
	local body last=''

	body=$(commit_message | sed 1,2d | without_given_tags)
	if [[ $body == *$'\n\n'* ]]; then
		last=${body##*$'\n\n'}
		grep -iE "^($OURS):" <<<"${body%$'\n\n'*}" | sed 's/^/not in the last paragraph: /' || true
	else
		last=$body
		echo "the message needs a text, a blank line, and the trailers"
	fi
	[[ ${body//$'\n'/ } =~ An\ LLM\ (found\ this\ and\ )?wrote ]] ||
		echo "no sentence says 'An LLM wrote' or 'An LLM found this and wrote'"
	! grep -qi '^Assisted-by:' <<<"$body" || echo "upstream has dropped the tag Assisted-by: take it off"
	[[ ${last##*$'\n'} == Upstream-Status:* ]] || echo "the last line is not Upstream-Status:"
	grep -iE "^($PERSONAL_TAGS):" <<<"$body" | sed 's/^/only the sender, or make collect, may add: /' || true
	grep -vE '^[A-Z][A-Za-z-]+: .' <<<"$last" | sed 's/^/not a trailer: /' || true
}
