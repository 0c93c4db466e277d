# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2154 # verdict.sh has the rules, and scripts/kselftest the table
# Narrows a run to what says something about one submission. needs-queue tells which patches fix
# which cases. With the submission, those that it or one below it fixes must pass, and so must all
# that pass on the stock kernel. Without it, those that it fixes by itself must fail. No others are run.

. "$TOP/scripts/lib/queue/submissions.sh"

declare -A IS_CLAIMED=()	# by line of needs-queue

# names_of PATCH...: as needs-queue has them.
names_of() {
	(($# == 0)) || basename -s .patch -- "$@"
}

# open_submission NAME UNPATCHED
open_submission() {
	local own below line name names

	read_series "$(series_of mainline)"
	read_submissions
	choose_submissions "$1"
	mapfile -t own < <(patches_of "$1")
	mapfile -t below < <(patches_below "$1")
	TOUCHED=$(files_of_patches "${own[@]}")
	for line in "${!fixed_by[@]}"; do
		read -ra names <<<"${fixed_by[$line]}"
		for name in "${names[@]}"; do
			[[ " ${PATCHES[*]} " == *[/\ ]"$name.patch "* ]] ||
				die "$line: the queue has no patch $name, which is to fix this"
		done
		! grep -qvxFf <(names_of "${own[@]}" "${below[@]}") < <(printf '%s\n' "${names[@]}") || continue
		# With a part of its fix below, a case need not fail as it does on the stock kernel.
		! $2 || ! grep -qvxFf <(names_of "${own[@]}") < <(printf '%s\n' "${names[@]}") || continue
		IS_CLAIMED[$line]=1
	done
}

# can_affect CARD: a change to mlx4 alone cannot affect other cards, nor one to documents any.
can_affect() {
	local others='^Documentation/'

	[[ $1 == mlx4* ]] || others+='|/mlx4/'
	[[ $1 == mlx5* ]] || others+='|/mlx5/'
	grep -qvE "$others" <<<"$TOUCHED"
}

# has_claim SCENARIO TEST...
has_claim() {
	local rule

	for rule in "${failures[@]}"; do
		[[ ! -v IS_CLAIMED[${rule%%$'\t'*}] ]] || ! may_be_for "$rule" "$@" || return 0
	done
	return 1
}

# suits_submission UNPATCHED SCENARIO CARD TEST...
suits_submission() {
	local listed_as listed_at

	if is_listed "" "$2: the kernel neither warns nor hangs" "${failures[@]}"; then
		[[ -v IS_CLAIMED[$listed_at] ]] || return 1
	fi
	can_affect "$3" && { ! $1 || has_claim "$2" "${@:4}"; }
}

# case_filter UNPATCHED SCENARIO: prints RDMA_FILTER.
case_filter() {
	# shellcheck disable=SC2034 # is_listed sets it
	local rule pattern sign unlisted=+ listed_as listed_at

	! $1 || is_listed "" "$2: the kernel neither warns nor hangs" "${failures[@]}" || unlisted=-
	for rule in "${failures[@]}"; do
		pattern=${rule#*$'\t'*$'\t'}
		pattern=${pattern#fixture of }
		sign=-
		[[ ! -v IS_CLAIMED[${rule%%$'\t'*}] ]] || sign=+
		[[ $rule != *$'\t\t'* ]] || sign=$unlisted
		printf '%s\n' "$sign${pattern#"$2: "}"
	done
	echo "$unlisted*"
}
