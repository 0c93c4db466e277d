// SPDX-License-Identifier: GPL-2.0-only
/* A program of its own, so that a production host need not have code that takes links down. */
#include "base.h"
#include "lab.h"

const char *const program_name = "ibspeed-lab";

static const char usage[] =
	"usage: ibspeed-lab PCI_ADDRESS\n"
	"       ibspeed-lab --help | --version\n"
	"\n"
	"DISRUPTIVE: takes the link of that mlx5 PF down, slows it, and adds a VF, to see\n"
	"what its firmware does. It needs root, and refuses a card that is in use.\n";

int main(int argc, char **argv)
{
	int status;

	answer_common_options(argc, argv, usage);
	if (argc != 2 || argv[1][0] == '-') {
		fputs(usage, stderr);
		return EXIT_USAGE;
	}

	status = run_lab(argv[1]);
	flush_output();
	return status;
}
