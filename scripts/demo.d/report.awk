# SPDX-License-Identifier: GPL-2.0-only
# Prints the table with the measured values in it, and fails if one is not as promised.
# Files: what was measured without the queue, the same with it, and the table.

function print_row(label, before, after) {
	printf "  %-36s %-18s %s\n", label, before, after
}

function checked(side, key, label, promised) {
	if (!((side, key) in measured))
		measured[side, key] = "(missing)"
	if (measured[side, key] != promised)
		errors = errors sprintf("error: %s, %s the queue: expected \"%s\", measured \"%s\"\n",
					label, side, promised, measured[side, key])
	return measured[side, key]
}

FILENAME != ARGV[3] {
	measured[FILENAME == ARGV[1] ? "without" : "with", $1] = substr($0, length($1) + 2)
	next
}

FNR == 1 {
	printf "Linux %s and its real drivers, in QEMU. The cards are a firmware model, not hardware.\n\n",
	       measured["with", "kernel"]
	print_row("", "without the queue", "with the queue")
}

/^#/ { next }

split($0, cell, / *\| */) == 1 {
	print
	next
}

sub(/\?$/, "", cell[1]) && !have_rdma_core {
	print_row(cell[2], "skipped", "skipped")
	skipped = 1
	next
}

{
	print_row(cell[2], checked("without", cell[1], cell[2], cell[3]),
		  checked("with", cell[1], cell[2], cell[4]))
}

END {
	if (skipped)
		print "\nThe skipped rows need rdma-core from conda-forge: put micromamba, mamba or conda on PATH."
	fflush()
	printf "%s", errors >"/dev/stderr"
	exit errors != ""
}
