# SPDX-License-Identifier: GPL-2.0-only
# Prints one row of a benchmark's table; see row() in samples.sh. A ratio is taken within
# each round, so that a change in the machine's load meets both of its sides.

function die(text) {
	print "error: " ENVIRON["TITLE"] ": " text >"/dev/stderr"
	exit 1
}

function read_series(file, values,    count, line) {
	while ((getline line <file) > 0) {
		if (line !~ /^[0-9]+(\.[0-9]+)?$/)
			die("'" line "' in " file " is not a measurement")
		values[++count] = line + 0
	}
	close(file)
	if (!count)
		die("there is no sample in " file)
	return count
}

function number(value) {
	return sprintf(value >= 100 ? "%.0f" : "%.3g", value)
}

function spread(values, count,    sorted, i, j, median) {
	for (i = 1; i <= count; i++) {
		for (j = i; j > 1 && sorted[j - 1] > values[i]; j--)
			sorted[j] = sorted[j - 1]
		sorted[j] = values[i]
	}
	median = (sorted[int((count + 1) / 2)] + sorted[int(count / 2) + 1]) / 2
	if (sorted[1] == sorted[count])
		return number(median)
	return number(median) " (" number(sorted[1]) "-" number(sorted[count]) ")"
}

function ratio(    ratios, i) {
	for (i = 1; i <= rounds; i++) {
		if (!peer[i])
			return "-"
		ratios[i] = ours[i] / peer[i]
	}
	return spread(ratios, rounds)
}

function exceeds(round, limit) {
	if (limit !~ /^[0-9]+(\.[0-9]+)?x?$/ || (limit ~ /x/ && !has_peer))
		die("cannot judge the limit " limit)
	return ours[round] > (limit + 0) * (limit ~ /x/ ? peer[round] : 1)
}

function verdict(    limits, count, text, missed, misses, i, round) {
	count = split(ENVIRON["LIMITS"], limits, " ")
	if (!count)
		return ""
	for (i = 1; i <= count; i++) {
		text = text (i == 1 ? "at most " : " and ") limits[i]
		for (round = 1; round <= rounds; round++)
			if (exceeds(round, limits[i]) && !missed[round]++)
				misses++
	}
	if (!misses)
		return text ": holds"
	return text ": MISSED" (misses < rounds ? " in " misses " of " rounds " rounds" : "")
}

BEGIN {
	rounds = read_series(ENVIRON["OURS"], ours)
	has_peer = ENVIRON["PEER"] != ""
	if (has_peer && read_series(ENVIRON["PEER"], peer) != rounds)
		die("the two sides have different numbers of rounds")
	line = sprintf(format, ENVIRON["TITLE"], spread(ours, rounds),
		       has_peer ? spread(peer, rounds) : "", has_peer ? ratio() : "", verdict())
	sub(/ *\n$/, "", line)
	print line
}
