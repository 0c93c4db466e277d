# SPDX-License-Identifier: GPL-2.0-only
# Runs b4 in throwaway repositories, each with a home of its own. It sees none of the user's
# settings, keys or servers, and nothing that it does reaches the user's tree.
#
# Submissions are rehearsed side by side, each in the first free LANE: a folder with such a repository.

. "$TOP/scripts/lib/queue/cover.sh"
. "$TOP/scripts/lib/queue/b4.sh"

# Addresses under these reserved domains reach nobody.
NOBODY=('*.example' '*.invalid' '*@invalid')

# isolated [VARIABLE=VALUE...] COMMAND...
isolated() {
	env -i -C "$LANE/linux" PATH="$PATH" HOME="$LANE/home" TMPDIR="$LANE/home" \
		${TZ:+"TZ=$TZ"} LC_ALL=C.UTF-8 GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 \
		GIT_ALLOW_PROTOCOL=none PYTHONUSERBASE="${PYTHONUSERBASE:-$HOME/.local}" "$@"
}

rehearsal_git() {
	isolated git "$@"
}

# run_b4 ARGUMENT...: where b4 opens an editor, it gets the text in $LANE/edited.
run_b4() {
	isolated EDITOR='cp ../edited' "$B4" --offline-mode "$@" </dev/null >"$LANE/b4.log" 2>&1 && return
	cat "$LANE/b4.log" >&2
	die "b4 $1 failed. Nothing was written."
}

# Prints a git tree with the settings that make b4 leave out the base-commit.
b4_settings_without_base() {
	local folder=$SCRATCH/settings

	mkdir "$folder"
	cp "$TOP/scripts/send.d/b4-config" "$folder/.b4-config"
	cp "$TOP/scripts/send.d/cover-template" "$folder/.b4-cover-template"
	stock_git config -f "$folder/.b4-config" b4.prep-cover-template ./.b4-cover-template
	tree_of_folder "$folder" <(printf '%s\0' .b4-config .b4-cover-template)
}

open_lane() {
	local option

	mkdir -p "$LANE"/{linux,home}
	rehearsal_git init -q --template= --object-format="$(scratch_git rev-parse --show-object-format)"
	rm -r "$LANE/linux/.git/objects"
	ln -s "$SCRATCH/git/objects" "$LANE/linux/.git/"
	[[ ! -f $SCRATCH/git/shallow ]] || cp "$SCRATCH/git/shallow" "$LANE/linux/.git/"
	cp "$TOP/scripts/send.d/get-maintainer" "$LANE/"
	for option in b4.send-auto-{to,cc}-cmd; do
		rehearsal_git config "$option" "../get-maintainer $(stock_git config -f "$TOP/scripts/send.d/b4-config" "$option")"
	done
	rehearsal_git config gc.auto 0
	rehearsal_git config b4.email-exclude "$(IFS=, && echo "${NOBODY[*]}")"
	# Without a server b4 would choose its web endpoint, which needs a signing key.
	rehearsal_git config sendemail.smtpServer /bin/false

	# Only the folders on the way to these files are checked out.
	{ echo scripts/get_maintainer.pl && tr '\0' '\n' <"$PATHS"; } |
		rehearsal_git sparse-checkout set --cone --sparse-index --skip-checks --stdin
	rehearsal_git checkout -q -b base "$BASE_COMMIT"
	[[ -x $LANE/linux/scripts/get_maintainer.pl && -f $LANE/linux/MAINTAINERS ]] ||
		die "$TREE lacks MAINTAINERS or scripts/get_maintainer.pl, which give the recipients"
}

# set_sender 'NAME <ADDRESS>'
set_sender() {
	local address=${1##*<}

	rehearsal_git config user.name "${1% <*}"
	rehearsal_git config user.email "${address%>}"
}

author_of() {
	scratch_git show -s --format='%an <%ae>' "$1"
}

# is_nobody 'NAME <ADDRESS>'
is_nobody() {
	local pattern

	for pattern in "${NOBODY[@]}"; do
		# shellcheck disable=SC2053 # it is a pattern
		[[ ${1%>} != $pattern ]] || return 0
	done
	return 1
}

# sign_off PATCH_COUNT: b4 joins a lone patch to its letter, and then reads the trailers as
# mail addresses. That takes one level of quotes off, and loses a name with a bare comma.
sign_off() {
	local name=${SENDER% <*}

	if (($1 == 1)) && [[ $name == *[][\(\)@,:\;\"\\]* ]]; then
		name=${name//\\/\\\\}
		name=\"${name//\"/\\\"}\"
	fi
	echo "Signed-off-by: $name <${SENDER##*<}"
}

# copy_commit COMMIT PATCH_COUNT: from the scratch repository onto the branch, as it is to be mailed.
copy_commit() {
	local author sign=(cat)

	author=$(author_of "$1")
	if $SIGNOFF; then
		sign=(scratch_git interpret-trailers --trailer "$(sign_off "$2")")
		# The author has to sign off too, which only a person can do.
		! is_nobody "$author" || author=$SENDER
	fi
	# Unlike git apply, this keeps the index sparse.
	rehearsal_git read-tree -m -u "$1^" "$1"
	# The sign-off comes while the status still marks the trailers: git may take a paragraph of text for them.
	scratch_git show -s --format=%B "$1" | "${sign[@]}" | sed '/^Upstream-Status:/d; /^Tag-Source:/d' |
		rehearsal_git commit -q -F - --author="$author" --date="$(scratch_git show -s --format=%aD "$1")"
}

# letter SUBMISSION
letter() {
	local -A cover
	local other noun=series

	((${OWN_COUNT[$1]} > 1)) || noun='patch'
	read_cover "$1" cover
	printf '%s\n\n' "${cover[subject]}" "${cover[text]}"
	if [[ -n ${LACKING[$1]:-} ]]; then
		printf '%s\n\n' "This $noun applies on top of:"
		for other in ${LACKING[$1]}; do
			read_cover "$other" cover
			[[ $other != "$1" ]] || cover[subject]='The patches of this series that have been merged'
			printf '  [%s] %s\n' "${cover[tree]}" "${cover[subject]}"
		done
		echo
	fi
	$HAS_BASE_COMMIT ||
		printf '%s\n' "This is an RFC without a base commit: it was made on Linux $RELEASE," \
			"not on a maintainer's tree." ''
	account "$1" "$noun"
	echo
	text_lines "$TOP/patches/covers/footer"
}

# prerequisites COMMIT...: by patch id, as b4 would look any other kind up on lore.
prerequisites() {
	echo "base-commit: $BASE_COMMIT"
	scratch_git show "$@" | scratch_git patch-id --stable | sed 's/^/patch-id: /; s/ [^ ]*$//'
}

# rehearse SUBMISSION: writes its mails to $SCRATCH/out/SUBMISSION. The file SUBMISSION.tips beside that
# gets the tip of its branch before, and then after, anything was carried over.
rehearse() {
	local -A cover
	local name=$1 commits own below commit prefixes=() options=()

	say "Preparing $name"
	mapfile -t commits < <(scratch_git rev-list --reverse --min-parents=1 "${TIP_OF[$name]}")
	own=("${commits[@]: -${OWN_COUNT[$name]}}")
	below=("${commits[@]:0:${#commits[@]} - ${#own[@]}}")
	set_sender "${SENDER:-$(author_of "${own[0]}")}"
	rehearsal_git checkout -q -B base "$BASE_COMMIT"
	for commit in "${below[@]}"; do
		copy_commit "$commit" ${#own[@]}
	done

	read_cover "$name" cover
	$HAS_BASE_COMMIT && ! ${cover[rfc]} && ! is_stable_release || prefixes=(RFC)
	prefixes+=("${cover[tree]}")
	letter "$name" >"$LANE/edited"
	run_b4 prep --new "$BRANCH_STEM$name" --fork-point base --edit-cover --set-prefixes "${prefixes[@]}"
	for commit in "${own[@]}"; do
		copy_commit "$commit" ${#own[@]}
	done

	echo '# none' >"$LANE/edited"
	if ((${#below[@]})); then
		prerequisites "${below[@]}" >"$LANE/edited"
		options=(--edit-deps)
	fi
	run_b4 prep --auto-to-cc "${options[@]}"
	rehearsal_git rev-parse HEAD >"$SCRATCH/out/$name.tips"
	[[ -z ${FOUND_AT[$name]} || ${FOUND_AT[$name]} == "$(tip_of "$MADE/$name")" ]] ||
		carry_over "$name" "${FOUND_AT[$name]}" "${prefixes[@]}"
	rehearsal_git rev-parse HEAD >>"$SCRATCH/out/$name.tips"
	run_b4 send --no-sign --output-dir "$SCRATCH/out/$name"
}

# run_lane NUMBER: the lane that makes a submission's folder has taken it.
run_lane() {
	local LANE=$SCRATCH/lane-$1 name

	for name in "${CHOSEN[@]}"; do
		((${OWN_COUNT[$name]})) || continue
		mkdir "$SCRATCH/out/$name" 2>/dev/null || continue
		[[ -d $LANE ]] || open_lane
		rehearse "$name"
	done
}

# run_lanes COUNT: as a pipeline, since jobs in the background would ignore Ctrl-C.
run_lanes() {
	(($1 == 0)) || run_lane "$1" >&2 | run_lanes $(($1 - 1))
}

rehearse_chosen() {
	local shallow

	if $HAS_BASE_COMMIT; then
		shallow=$(tree_git rev-parse --path-format=absolute --git-path shallow)
		[[ ! -f $shallow ]] || cp "$shallow" "$SCRATCH/git/"
	fi
	mkdir "$SCRATCH/out"
	run_lanes "$JOBS"
}
