# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The subject begins with the prefix that a touched file's maintainers use, and fits a line.

TIER=quick
INPUT=mail

MAX_LENGTH=75

# prefix_of FILE: prints a regular expression.
prefix_of() {
	local folders

	IFS=/ read -ra folders <<<"$1"
	case $1 in
	drivers/net/ethernet/mellanox/mlx5/* | include/linux/mlx5/*) echo 'net/mlx5e?' ;;
	drivers/net/ethernet/mellanox/mlx4/* | include/linux/mlx4/*) echo 'net/mlx4(_core|_en)?' ;;
	drivers/infiniband/[hs]w/*/* | drivers/infiniband/ulp/*/*) echo "(RDMA|IB)/${folders[3]}" ;;
	drivers/infiniband/* | include/rdma/* | include/uapi/rdma/*)
		echo '(RDMA|IB)(/(core|cm|cma|mad|nldev|umad|uverbs))?'
		;;
	tools/testing/selftests/*/*) echo "selftests(/${folders[3]})?" ;;
	Documentation/*) echo '(docs|Documentation)(/.+)?|(RDMA|IB|net)(/.+)?' ;;
	*) echo "(.+/)?($(tr -c '[:alnum:]_\n-' '|' <<<"${1%.*}"))" ;;
	esac
}

judge() {
	local subject file wanted prefixes prefix

	subject=$(commit_message | sed -n 1p)
	((${#subject} <= MAX_LENGTH)) || echo "the subject has ${#subject} characters, over $MAX_LENGTH"
	[[ $subject != *. ]] || echo "the subject ends with a full stop"
	if [[ $subject != *': '?* ]]; then
		echo "the subject has no prefix"
		return
	fi

	wanted=$(change_diff --name-only | while read -r file; do prefix_of "$file"; done |
		sort -u | paste -sd '|')
	IFS=', ' read -ra prefixes <<<"${subject%%: *}"
	for prefix in "${prefixes[@]}"; do
		[[ $prefix =~ ^($wanted)$ ]] || echo "the prefix '$prefix' fits no touched file: $wanted"
	done
}
