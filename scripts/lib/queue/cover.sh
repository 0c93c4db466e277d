# SPDX-License-Identifier: GPL-2.0-only
# The one reader of cover letters: header lines, a blank line, and the text.

# Prints the submissions' names.
list_covers() {
	local file

	for file in "$TOP"/patches/covers/*.txt; do
		[[ ! -f $file ]] || basename "$file" .txt
	done
}

# read_cover SUBMISSION ARRAY: fills that associative array with subject, tree, rfc (true or
# false), depends (names, with spaces between) and text.
read_cover() {
	local -n fields=$2
	local file=$TOP/patches/covers/$1.txt label=patches/covers/$1.txt content key value

	[[ $1 =~ ^[a-z0-9][a-z0-9-]*$ && -f $file ]] ||
		die "there is no submission '$1' (patches/covers/ has: $(list_covers | paste -sd ' '))"
	content=$(text_lines "$file")
	[[ $content == *$'\n\n'* ]] || die "$label needs headers, a blank line, and a text"

	fields=([subject]='' [tree]='' [rfc]=false [depends]='' [text]=${content#*$'\n\n'})
	while read -r key value; do
		case "$key $value" in
		'Subject: '*) fields[subject]=$value ;;
		'Tree: '*) fields[tree]=$value ;;
		'RFC: yes') fields[rfc]=true ;;
		'Depends-on: '*) fields[depends]=$value ;;
		*) die "$label: '$key $value' is none of Subject:, Tree:, RFC: yes and Depends-on:" ;;
		esac
	done <<<"${content%%$'\n\n'*}"
	[[ -n ${fields[subject]} ]] || die "$label has no Subject:"
	[[ ${fields[tree]} =~ ^[a-z0-9-]+$ ]] || die "$label needs a Tree: of one word, such as net-next"
}
