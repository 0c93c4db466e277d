# SPDX-License-Identifier: GPL-2.0-only
# Reads patch(1)'s report, the diffs N.diff of the earlier patches that did not apply, and last
# the diff of the report, whose files are under files/. For each part that failed, prints
#
#   FILE <tab> BLOCKER <tab> WHERE
#
# BLOCKER is the N of a patch that the part waits for, or "-". A hunk waits if every line that it
# wants and the file lacks is one that such a patch adds; or, with none lacking, if one changes the file.

function judge_hunk(    i, line, blocker) {
	if (!((file, hunk) in failed))
		return
	while (!(file in loaded) && (getline line <("files/" file)) > 0)
		has[file, line]
	loaded[file]
	blocker = file in changer ? changer[file] : "-"
	for (i = 1; i <= wanted_count; i++) {
		if ((file, wanted[i]) in has)
			continue
		blocker = (file, wanted[i]) in adder ? adder[file, wanted[i]] : "-"
		if (blocker == "-")
			break
	}
	print file "\t" blocker "\thunk " hunk " at line " start
	delete failed[file, hunk]
}

function exists(path,    line) {
	return (getline line <path) >= 0 && close(path) == 0
}

FILENAME == ARGV[1] {
	if (sub(/^checking file /, ""))
		file = $0
	else if (/^Hunk #[0-9]+ FAILED/)
		failed[file, substr($2, 2) + 0]
	next
}

FNR == 1 {
	last = FILENAME == ARGV[ARGC - 1]
	patch = FILENAME
	gsub(/[^0-9]/, "", patch)
	hunk = old = new = 0
}

old > 0 || new > 0 {
	if (!/^[+\\]/)
		old--
	if (!/^[-\\]/)
		new--
	if (!last && /^\+/)
		adder[file, substr($0, 2)] = patch
	if (last && !/^[+\\]/)
		wanted[++wanted_count] = substr($0, 2)
	if (last && old <= 0 && new <= 0)
		judge_hunk()
	next
}

/^--- / { before = substr($0, 5) }

/^\+\+\+ / {
	creates = before == "/dev/null"
	file = $2 == "/dev/null" ? before : substr($0, 5)
	sub(/^[^\/]*\//, "", file)
	sub(/\t.*/, "", file)
	hunk = 0
	if (!last)
		changer[file] = patch
	if (!last && creates)
		creator[file] = patch
	whole = last && creates == exists("files/" file)
	if (whole)
		print file "\t" (!creates && file in creator ? creator[file] : "-") "\t" \
		      (creates ? "exists already" : "is missing")
}

/^@@ -/ {
	hunk++
	wanted_count = 0
	start = substr($2, 2) + 0
	old = split($2, range, ",") > 1 ? range[2] + 0 : 1
	new = split($3, range, ",") > 1 ? range[2] + 0 : 1
	if (whole)
		delete failed[file, hunk]
}
