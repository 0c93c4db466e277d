// SPDX-License-Identifier: GPL-2.0-only
#include "assumptions.h"

/* Each is a row of the tables of the firmware model. */
static const char *const assumptions[] = {
	[STARTS_AT_LINK] = "A vport starts with the lesser of its port's speed and the PCIe rate",
	[ZERO_KEEPS_SPEED] = "Writing a max_tx_speed of 0 keeps the old value",
	[DEAD_ETHERNET_KEEPS_MODE] = "A dead Ethernet port keeps its last mode in PTYS",
	[FOLLOWS_UNTIL_WRITTEN] = "max_tx_speed follows the link until a driver writes it",
	[WRITTEN_STAYS] = "A written max_tx_speed stays when the link changes",
	[NOT_CLAMPED] = "A written max_tx_speed is not clamped to the link",
	[LIMITS_NO_TRAFFIC] = "max_tx_speed limits no traffic",
	[WRITE_RAISES_EVENT] = "A change of max_tx_speed raises a port event on the vport",
	[FORCED_VPORT_IGNORES_LINK] = "A vport that is forced up or down ignores the link",
	[CLOSING_KEEPS_LINK] = "Closing a PF's netdev leaves its link up",
	[DATA_RATE_UNIT] = "data_rate_oper counts 100 Mb/s",
	[DEAD_INFINIBAND_KEEPS_RATE] = "A dead InfiniBand port keeps its rate in PTYS",
};

void leave_open(struct evidence *evidence, enum assumption which, struct path why)
{
	if (evidence->standing[which] == OPEN)
		evidence->seen[which] = why;
}

void settle(struct evidence *evidence, enum assumption which, bool holds, struct path seen)
{
	if (evidence->standing[which] == CONTRADICTED)
		return;

	evidence->standing[which] = holds ? CONFIRMED : CONTRADICTED;
	evidence->seen[which] = seen;
}

void print_evidence(const struct evidence *evidence)
{
	static const char *const names[] = { "open", "confirmed", "contradicted" };
	unsigned int i;

	for (i = 0; i < ASSUMPTIONS; i++)
		printf("  %-12s %s%s%s\n", names[evidence->standing[i]], assumptions[i],
		       evidence->seen[i].text[0] ? ": " : "", evidence->seen[i].text);
	puts("  open         Every other assumption of the model");
}
