# SPDX-License-Identifier: GPL-2.0-only
# Reads "PID PARENT KIB" for each process, and prints the MiB of "root" and all below it.

{
	parent[$1] = $2
	size[$1] = $3
}

END {
	for (pid in size) {
		ancestor = pid
		while (ancestor != root && ancestor in size)
			ancestor = parent[ancestor]
		if (ancestor == root)
			total += size[pid]
	}
	print int(total / 1024)
}
