// SPDX-License-Identifier: GPL-2.0-only
/* The speed of RDMA ports, for operators. It changes no setting, and needs only libc. */
#include <ctype.h>

#include "check.h"
#include "fingerprint.h"
#include "formats.h"
#include "idle.h"
#include "watch.h"

const char *const program_name = "ibspeed";

static const char usage[] =
	"usage: ibspeed [--json | --prometheus | --check] [DEVICE [PORT]]\n"
	"       ibspeed --watch [DEVICE]\n"
	"       ibspeed --idle PCI_ADDRESS\n"
	"       ibspeed --fingerprint\n"
	"       ibspeed --help | --version\n"
	"\n"
	"Prints \"DEVICE PORT MBPS\" or \"DEVICE PORT error ERRNO_NAME\" for each port.\n"
	"The exit status is 0 if some port told its speed, else 1; 2 for bad usage.\n"
	"\n"
	"  --json         as an array, with each port's netdev and its bond's members\n"
	"  --prometheus   for node_exporter's textfile collector\n"
	"  --watch        again on each speed change event\n"
	"  --check        beside ethtool, the bond, PCIe and sysfs. The status is 0 if\n"
	"                 all agree, 1 on a difference, and 2 if it cannot tell\n"
	"  --idle         says what uses that card, and then exits with 1\n"
	"  --fingerprint  what firmware shows of itself, with no name or address (root)\n"
	"\n"
	"The experiments that take a link down are a separate program, ibspeed-lab.\n";

static const struct {
	const char *option;
	int (*run)(const struct selection *selection);
} listings[] = {
	{ "--json", print_json },
	{ "--prometheus", print_metrics },
	{ "--check", check_ports },
};

static noreturn void refuse_usage(void)
{
	fputs(usage, stderr);
	exit(EXIT_USAGE);
}

static unsigned int parse_port(const char *text)
{
	unsigned long long port;
	char *end;

	port = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)*text) || *end || port > UINT32_MAX) {
		fprintf(stderr, "ibspeed: %s: not a port number\n", text);
		exit(EXIT_USAGE);
	}
	return port;
}

static struct selection parse_selection(int count, char **words)
{
	if (count > 2 || (count && words[0][0] == '-'))
		refuse_usage();

	return (struct selection){
		.device = count ? words[0] : NULL,
		.one_port = count == 2,
		.port = count == 2 ? parse_port(words[1]) : 0,
	};
}

static int run(int count, char **words)
{
	const char *option = count ? words[0] : "";
	struct selection selection;
	size_t i;

	if (count == 1 && !strcmp(option, "--watch"))
		watch_all();
	if (count == 2 && !strcmp(option, "--watch"))
		watch_device(words[1]);
	if (count == 2 && !strcmp(option, "--idle"))
		return print_use(words[1]);
	if (count == 1 && !strcmp(option, "--fingerprint"))
		return print_fingerprint();

	for (i = 0; i < ARRAY_SIZE(listings); i++) {
		if (strcmp(option, listings[i].option) != 0)
			continue;
		selection = parse_selection(count - 1, words + 1);
		return listings[i].run(&selection);
	}
	selection = parse_selection(count, words);
	return print_lines(&selection);
}

int main(int argc, char **argv)
{
	int status;

	answer_common_options(argc, argv, usage);
	status = run(argc - 1, argv + 1);
	flush_output();
	return status;
}
