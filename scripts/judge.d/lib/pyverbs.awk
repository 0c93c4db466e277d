# SPDX-License-Identifier: GPL-2.0-only
# Judges the output of guest/pyverbs for each of DEVICES, in the current folder. Prints "ok TEXT"
# or "not ok TEXT" for each test of pyverbs.tests, with comments, and then the totals.

function die(text) {
	print "error: " text >"/dev/stderr"
	exit 1
}

# after_words(LINE, COUNT)
function after_words(line, count) {
	while (count--)
		sub(/^[ \t]*[^ \t]+[ \t]*/, "", line)
	return line
}

function read_names(file, names,    count, line) {
	while ((getline line <file) > 0)
		names[++count] = substr(line, length("tests.") + 1)
	close(file)
	return count
}

function read_lacks(    line, word) {
	while ((getline line <ENVIRON["LACKS"]) > 0) {
		if (!split(line, word) || word[1] ~ /^#/)
			continue
		if (word[1] !~ /^[A-Za-z0-9_.*]+$/ || !(2 in word))
			die(ENVIRON["LACKS"] ": expected a test and what it lacks, not '" line "'")
		entry[++entries] = word[1]
		lack[entries] = after_words(line, 1)
		gsub(/\./, "[.]", word[1])
		gsub(/\*/, ".*", word[1])
		pattern[entries] = "^" word[1] "$"
	}
}

function entry_of(test,    i) {
	for (i = 1; i <= entries; i++)
		if (test ~ pattern[i])
			return i
	return 0
}

# A test has several results if its tear-down or a subtest fails: the first bad one stays.
function read_result(device, test, line, word) {
	if (result[device, test] !~ /^(|passed|skipped)$/)
		return
	result[device, test] = word[3]
	reason[device, test] = after_words(line, 3)
}

# The guest tells how many requests the model had refused by the end of each test.
function read_refusals(device, test, count,    line) {
	for (; refusals[device] < count && (getline line <("pyverbs-" device ".refused")) > 0; refusals[device]++) {
		sub(/^connectx-model: refused on [^ ]* /, "", line)
		if (!said[device, test, line]++)
			refused[device, test] = refused[device, test] "#   refused: " line "\n"
	}
}

function read_run(device,    line, word, test, traced) {
	while ((getline line <("pyverbs-" device ".out")) > 0) {
		split(line, word)
		test = substr(word[2], length("tests.") + 1)
		if (word[1] == "@result")
			read_result(device, test, line, word)
		else if (word[1] == "@refused")
			read_refusals(device, test, word[3])
		else if (word[1] == "@trace")
			trace[device, test] = trace[device, test] "#   " substr(line, length(word[1] word[2]) + 3) "\n"
		else if (word[1] == "@seconds")
			seconds[device] = word[2]
	}
	read_refusals(device, "", 2 ^ 31)
}

function outcome(device, test) {
	return result[device, test] == "" ? "not run" : result[device, test]
}

function describe(device, test,    text) {
	text = outcome(device, test) (reason[device, test] == "" ? "" : " (" reason[device, test] ")")
	gsub(/#/, "", text)
	return text
}

function judge_test(test,    got, listed, text, good) {
	got = outcome(judged, test)
	listed = judged == "model" ? entry_of(test) : 0
	if (lack[listed] == "nothing")
		listed = 0
	text = test ": " describe(judged, test) (compared ? "; on rxe " outcome("rxe", test) : "")
	good = got == (listed ? "skipped" : "passed") || (judged == "rxe" && got == "skipped")

	if (got == "passed" && listed)
		text = text "; but it is listed as " entry[listed]
	else if (good && got != "passed")
		text = text " # SKIP" (listed ? " lacks " lack[listed] : "")
	print (good ? "ok " : "not ok ") text
	printf "%s%s", refused[judged, test], good ? "" : trace[judged, test]
}

function judge_entries(    names, count, used, i) {
	count = read_names(ENVIRON["ALL_TESTS"], names)
	for (i = 1; i <= count; i++)
		used[entry_of(names[i])] = 1
	for (i = 1; i <= entries; i++)
		if (!(i in used))
			print "not ok " entry[i] " is listed, but is the first match of no test"
}

function print_totals(device,    total, kinds, count, i, text) {
	for (i = 1; i <= test_count; i++)
		total[outcome(device, tests[i])]++
	count = split("passed,failed,error,skipped,hung,crashed,not run", kinds, ",")
	for (i = 1; i <= count; i++)
		text = text ", " total[kinds[i]] + 0 " " kinds[i]
	print "# " device ": " test_count " tests" text "; " refusals[device] + 0 " refusals" \
	      (device in seconds ? "; the run took " seconds[device] " s" : "")
}

BEGIN {
	device_count = split(ENVIRON["DEVICES"], devices)
	judged = devices[device_count]
	compared = device_count > 1
	test_count = read_names("pyverbs.tests", tests)
	read_lacks()
	for (d = 1; d <= device_count; d++)
		read_run(devices[d])
	for (t = 1; t <= test_count; t++)
		judge_test(tests[t])
	if (refused[judged, ""] != "")
		printf "# After the last result:\n%s", refused[judged, ""]
	judge_entries()
	for (d = 1; d <= device_count; d++)
		print_totals(devices[d])
}
