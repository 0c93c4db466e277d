# SPDX-License-Identifier: GPL-2.0-only
# Keeps the output of work that passed, under a key of its inputs.
#
# An input is a line "VALUE NAME". NAME is a path in the checkout, or begins with a colon. All are
# inputs of all work, except those whose whole name matches its IGNORED, a Perl regular expression.

. "$TOP/scripts/lib/queue/series.sh"
. "$TOP/scripts/lib/queue/tree.sh"

STARTED=$(date +%s.%N)
RESULTS_KEPT=4
PROSE='(docs/.*|[^/]*)\.md(~|\.sw.)?|:commit'

# without IGNORED
without() {
	LC_ALL=C grep -avP "^\S+ +(${1:-(?!)})\$" || true
}

# ignored_by_base BASE: what cannot affect the tests of its queue. Fails if its series is broken.
ignored_by_base() (
	read_every_patch "$1"
	own=$(realpath -m --relative-to="$TOP" -- "${PATCHES[@]/#/"$TOP"/patches/}" "$(series_of "$1")" \
		"$(kabi_series_of "$1")" | sed 's/.*/\\Q&\\E$/' | paste -sd '|')
	printf '%s|' "$PROSE|docs.*|selftests/tooling/.*\.test|patches/(variants|covers/.*\.tested)" \
		"(?!$own|patches/(iproute2|rdma-core)/)(series|patches/(series\..*|.*\.patch))"
	echo ":(stock|patched)/(?!\Q$1\E\$).*"
)

# unknown [NAME]: a value that matches no other.
unknown() {
	echo "unknown-$(date +%s%N)${1:+ $1}"
}

find_in_checkout() {
	env -C "$TOP" find -L . -mindepth 1 \( -path ./.git -o -path ./kernel -o -samefile "$CACHE" \
		-o -samefile "${KDIR:-$CACHE}" \) -prune -o "$@"
}

# list_tree BASE KDIR IGNORED: for a tree of the user's. Debian's source counts as a download.
list_tree() {
	local tree=${2:-$(work_tree "$1")} stage=(env "BASE=$1" "KDIR=$2" "$TOP/scripts/stage")

	[[ -n $2 ]] || ! fits "$1" "$(kernel_release "$TOP/kernel")" || tree=$TOP/kernel
	[[ -d $tree ]] || is_from_debian "$1" || tree=$(source_of "$1")
	[[ -d $tree && -n $(without "$3" <<<"- :stock/$1") ]] || return 0
	[[ -z $(find "$tree/" -name .git -prune -o -newermt "@$STARTED" -print -quit) ]] || unknown ":stock/$1"
	echo "$("${stage[@]}" --unpatched --id || unknown) :stock/$1"
	echo "$([[ ! -e $tree/.git ]] || git -C "$tree" rev-parse HEAD)-$("${stage[@]}" --id || unknown) :patched/$1"
}

# Every program on PATH, and the packages, which also bring libraries and headers.
describe_host() {
	tr : '\n' <<<"$PATH:/usr/sbin:/sbin" | grep '^/' |
		xargs -d '\n' -I {} find -L {} -maxdepth 1 -type f -executable -printf '%p %s %T@\n'
	dpkg-query -W || rpm -qa
	cat /etc/apt/sources.list{,.d/*}
	uname -r && id -u && test -w /dev/kvm && echo kvm
}

# Those that our code names, and those that tools read. Values may be secret, so only digests are kept.
list_variables() {
	local name

	for name in $({
		grep -rohwFf <(compgen -e | grep '^[A-Z]') "$TOP"/{scripts,selftests,tools}
		compgen -e | grep -E '^(RDMA_|L[CD]_|LANG)|(PATH|_OPTS|_OPTIONS)$'
	} | sort -u | grep -vxE 'BASE|JOBS|PATH|(OLD)?PWD|SHLVL|TERM|TMPDIR|M(AKE)?(FLAGS|LEVEL)|TEST_LOGS'); do
		[[ -z ${!name} ]] || echo "$(digest <<<"${!name}") :env/$name"
	done
}

# list_inputs [IGNORED]
list_inputs() (
	set +e
	find_in_checkout -printf '%y%m %P\n' || unknown :checkout
	find_in_checkout -type f -printf '%P\0' | env -C "$TOP" xargs -0 sha256sum -- || unknown :checkout
	# An edit that was undone shows only in the times.
	find_in_checkout -newerct "@$STARTED" -printf "$(unknown %P)\n"
	echo "-$(git -C "$TOP" rev-parse HEAD) :commit"
	for base in $(list_bases); do
		list_tree "$base" '' "${1:-}"
	done
	[[ -z $KDIR ]] || list_tree "$BASE" "$KDIR" "${1:-}"
	[[ -z ${QEMU_SRC:-} ]] || echo "$(find "$QEMU_SRC/" -name .git -prune -o -printf '%P %s %T@\n' | digest) :qemu"
	echo "$(describe_host | digest) :host"
	list_variables
	find "$CACHE/src/" -maxdepth 1 -type l -printf '%l :download/%f\n' || true
) </dev/null 2>/dev/null

# The work itself downloads what it needs, so more downloads than before are no change.
# changes BEFORE AFTER: prints the names.
changes() {
	LC_ALL=C comm -3 <(LC_ALL=C sort "$1") <(LC_ALL=C sort "$2") |
		sed -E '/^\t\S+ :download\//d; s/^\t?\S+ +//' | sort -u
}

# reuse|keep FOLDER STEM INPUTS IGNORED IDENTITY: the work's files are STEM.*, INPUTS is a file from
# list_inputs at the start, and IDENTITY tells this work from other work of the same name.
record_of() {
	printf '%s\n' "$1/${2##*/}/$({ without "$4|:download/.*" <"$3" | LC_ALL=C sort && echo "$5"; } | digest)"
}

# Succeeds if it has put back the files.
reuse() {
	local record

	record=$(record_of "$@")
	[[ -s $record/inputs && -z $(changes "$record/inputs" <(without "$4" <"$3")) ]] &&
		cp "$record/${2##*/}".* "${2%/*}" && touch "$record"
}

keep() {
	local record new changed

	record=$(record_of "$@")
	mkdir -p "${record%/*}"
	new=$(mktemp -d "$record.XXXXXXXX")
	list_inputs "$4" | without "$4" >"$new/inputs"
	changed=$(changes <(without "$4" <"$3") "$new/inputs")
	if [[ -n $changed ]]; then
		say "${2##*/}: not kept for a later run: ${changed%%$'\n'*} changed during this one"
	else
		rm -rf "$record"
		# A record must be whole even if the machine stops.
		cp "$2".[a-z]* "$new" && sync "$new"/* && mv -T "$new" "$record"
	fi
	rm -rf "$new"
	prune "$RESULTS_KEPT" "${record%/*}"/*
}

# As scripts/stage --queue, which is not asked if there is no tree or choice of the user's.
describe_queue() {
	[[ -n $KDIR${FEATURE:-} || -e $(work_tree "$BASE")/.git || -e $TOP/kernel/.git ]] || { echo exact && return; }
	"$TOP/scripts/stage" --queue
}
