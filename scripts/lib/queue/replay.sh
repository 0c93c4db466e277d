# SPDX-License-Identifier: GPL-2.0-only
# Applies the series in the scratch repository. A patch goes by its index among those loaded.

. "$TOP/scripts/lib/queue/scratch.sh"
. "$TOP/scripts/lib/queue/mail.sh"

declare -A IS_ANCESTOR=()	# by patch: the tree has the commit that a maintainer made of it

# apply_to_index N [OPTION...]: git apply allows offsets, and no fuzz.
apply_to_index() {
	scratch_git apply --cached --whitespace=nowarn "${@:2}" "mails/$1.diff"
}

# paths_in DIFF...: reversed too, for the old names of renamed files.
paths_in() {
	{ scratch_git apply --numstat -z "$@" && scratch_git apply -R --numstat -z "$@"; } |
		cut -z -f 3-
}

# leaves_source LIST: a path in it is absolute, or goes through .. or .git.
leaves_source() {
	grep -qzE '(^|/)(\.\.|\.git|)(/|$)' "$1"
}

# split_mails FOLDER
split_mails() (
	local files=("${LOADED[@]/#/./}") encoded i

	cd "$1" || exit
	encoded=$(grep -laiE "$ENCODED_MAIL" -- "${files[@]}") || true
	for i in "${!files[@]}"; do
		[[ $'\n'$encoded$'\n' == *$'\n'"${files[i]}"$'\n'* ]] || continue
		decode_mail "$1/${LOADED[i]}" >"$SCRATCH/mails/$i.decoded"
		files[i]=$SCRATCH/mails/$i.decoded
	done
	OUT=$SCRATCH/mails NAMES=${LOADED[*]} awk -f "$TOP/scripts/lib/queue/split-mails.awk" "${files[@]}"
)

# load_patches FOLDER NAME...: splits the mails, and makes the files that they touch the files of interest.
load_patches() {
	local i diffs=() error

	LOADED=("${@:2}")
	rm -rf "$SCRATCH/mails"
	mkdir "$SCRATCH/mails"
	((${#LOADED[@]})) || return 0
	split_mails "$1"

	for i in "${!LOADED[@]}"; do
		diffs+=("mails/$i.diff")
	done
	if paths_in "${diffs[@]}" >"$SCRATCH/touched" 2>/dev/null &&
	   ! leaves_source "$SCRATCH/touched"; then
		add_paths <"$SCRATCH/touched"
		return
	fi
	for i in "${!LOADED[@]}"; do
		error=$(paths_in "${diffs[i]}" 2>&1 >"$SCRATCH/touched") ||
			die "patches/${LOADED[i]} holds no valid diff: ${error#error: }" \
			    "(lines count from the end of the message)"
		! leaves_source "$SCRATCH/touched" ||
			die "patches/${LOADED[i]} touches a path outside the kernel's source"
	done
	die "cannot read the patches"
}

# read_mail N ARRAY: fills that associative array with Author, Email, Date and Subject.
read_mail() {
	local -n headers=$2
	local info key value

	headers=()
	info=$(scratch_git mailinfo -b body /dev/null <"$SCRATCH/mails/$1.mail") ||
		die "patches/${LOADED[$1]} is not a readable mail"
	while read -r key value; do
		[[ -z $key ]] || headers["${key%:}"]=$value
	done <<<"$info"
	for key in Author Email Date Subject; do
		[[ -n ${headers[$key]:-} ]] ||
			die "patches/${LOADED[$1]} has no $key in its headers:" \
			    "store what git format-patch writes"
	done
}

# commit_index N PARENT: prints a commit of the index with N's message. The
# author stands in as committer, so it needs no identity and its id is repeatable.
commit_index() {
	local -A mail

	read_mail "$1" mail
	{ printf '%s\n\n' "${mail[Subject]}" && cat "$SCRATCH/body"; } | scratch_git stripspace |
		GIT_AUTHOR_NAME=${mail[Author]} GIT_COMMITTER_NAME=${mail[Author]} \
		GIT_AUTHOR_EMAIL=${mail[Email]} GIT_COMMITTER_EMAIL=${mail[Email]} \
		GIT_AUTHOR_DATE=${mail[Date]} GIT_COMMITTER_DATE=${mail[Date]} \
		scratch_git commit-tree -p "$2" "$(scratch_git write-tree)" ||
		die "patches/${LOADED[$1]} has a bad From or Date header"
}

# distance N [-R]: prints by how many lines the hunks have moved; fails if one does not fit.
distance() {
	local report line total=0

	report=$(apply_to_index "$@" --check --verbose 2>&1) || return
	while read -r line; do
		[[ ! $line =~ ^Hunk.*\(offset\ -?([0-9]+) ]] || ((total += BASH_REMATCH[1]))
	done <<<"$report"
	echo "$total"
}

# peel FIRST: takes the patches from the last down to FIRST out of the index,
# where it has them, and prints their indexes.
peel() {
	local i

	for ((i = ${#LOADED[@]} - 1; i >= $1; i--)); do
		if apply_to_index "$i" -R 2>/dev/null; then
			echo "$i"
		fi
	done
}

# start_judging TREE: puts it in the index. What is_buried knows of another tree is void:
# the patches that it has found, and the tree and patch of its last search.
start_judging() {
	BURIED=() SEARCHED=()
	scratch_git read-tree "$1"
}

# is_buried N: the index has patch N, under later ones that changed its lines.
is_buried() {
	local tree i

	[[ -z ${BURIED[$1]:-} ]] || return 0
	tree=$(scratch_git write-tree)
	# One search serves all later patches. One for each would take quadratic time.
	[[ $tree != "${SEARCHED[0]:-}" ]] || (($1 < SEARCHED[1])) || return 1
	SEARCHED=("$tree" "$1")
	for i in $(peel "$1"); do
		BURIED[i]=1
	done
	scratch_git read-tree "$tree"
	[[ -n ${BURIED[$1]:-} ]]
}

# judge_patch N: sets VERDICT to applies, present or conflicts.
judge_patch() {
	local forward backward=

	# The maintainer may have changed it.
	[[ ! -v IS_ANCESTOR[${LOADED[$1]}] ]] || { VERDICT=present && return; }
	forward=$(distance "$1") || forward=
	[[ $forward == 0 ]] || backward=$(distance "$1" -R) || backward=
	# In repetitive code a patch can fit both ways: the nearer place is the meant one.
	if [[ -n $forward ]] && ((forward <= ${backward:-$forward})); then
		VERDICT=applies
	elif [[ -n $backward ]] || is_buried "$1"; then
		VERDICT=present
	else
		VERDICT=conflicts
	fi
}

# is_judged N VERDICT
is_judged() {
	judge_patch "$1"
	[[ $VERDICT == "$2" ]]
}

# fits_queue TREE: each patch applies to it, or is in it.
fits_queue() {
	local i

	start_judging "$1"
	for i in "${!LOADED[@]}"; do
		! is_judged "$i" conflicts || return 1
		[[ $VERDICT == present ]] || apply_to_index "$i"
	done
}

# git apply names the file and line; patch(1) numbers every hunk that fails.
explain_conflict() {
	say "error: patches/${LOADED[$1]} does not apply:"
	export_tree "$(scratch_git write-tree)" "$SCRATCH/conflict"
	{
		apply_to_index "$1" --check 2>&1 | sed 's/^error: //' || true
		patch -d "$SCRATCH/conflict" -p1 --dry-run --force --fuzz=0 \
			<"$SCRATCH/mails/$1.diff" 2>&1 |
			awk '/^checking file / { file = substr($0, 15) }
			     /^Hunk .* FAILED/ { print file ": " $0 }' || true
	} | sed 's/^/  /' >&2
}

# replay TREE ARRAY: fills that associative array with
#
#   root       a commit of TREE
#   tip        root plus one commit a patch, up to the first conflict
#   skipped    the names of the patches that TREE already has, with spaces between
#   pending    the index of the first patch that conflicts, and of the later ones that TREE lacks
replay() {
	local -n outcome=$2
	local i root

	root=$(scratch_git commit-tree -m 'Files before the queue' "$1")
	outcome=([root]=$root [tip]=$root [skipped]='' [pending]='')
	start_judging "$1"
	for i in "${!LOADED[@]}"; do
		judge_patch "$i"
		if [[ $VERDICT == present ]]; then
			outcome[skipped]+="${LOADED[i]} "
		elif [[ -n ${outcome[pending]} ]]; then
			outcome[pending]+=" $i"
		elif [[ $VERDICT == applies ]]; then
			apply_to_index "$i"
			outcome[tip]=$(commit_index "$i" "${outcome[tip]}")
		else
			explain_conflict "$i"
			outcome[pending]=$i
		fi
	done
}

# report_skipped 'NAME...'
report_skipped() {
	local names

	read -ra names <<<"$1"
	((${#names[@]} == 0)) || printf 'skipped patches/%s: already in the tree\n' "${names[@]}" >&2
}
