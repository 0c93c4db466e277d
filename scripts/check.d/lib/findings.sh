# SPDX-License-Identifier: GPL-2.0-only
# What a gate's judge function has at hand. It prints its findings; if it
# fails in any other way than these two, that is an error.

NOT_APPLICABLE=77
BROKEN_BUILD=78

not_applicable() {
	exit $NOT_APPLICABLE
}

# Fails the patch, and is not cached: a full disk or a killed compiler looks the same.
broken_build() {
	exit $BROKEN_BUILD
}

# added_findings BEFORE AFTER: the lines that the file AFTER has more often than
# BEFORE, whatever their line and column numbers.
added_findings() {
	awk '
		function without_numbers(text)
		{
			gsub(/:[0-9]+(-[0-9]+)?/, "", text)
			gsub(/ lines? [0-9]+/, " line", text)
			return text
		}
		FILENAME == ARGV[1] { surplus[without_numbers($0)]--; next }
		{ surplus[without_numbers($0)]++; lines[++count] = $0 }
		END {
			for (i = 1; i <= count; i++)
				if (surplus[without_numbers(lines[i])] > 0)
					print lines[i]
		}
	' "$1" "$2"
}
