// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <string.h>

#include "harness.h"
#include "machine.h"

struct machine machine;

static bool in_memory(u64 address, size_t size)
{
	return address < MACHINE_MEMORY && size <= MACHINE_MEMORY - address;
}

static void dma_read(void *pci, u64 address, void *data, size_t size)
{
	EXPECT(pci);
	if (in_memory(address, size))
		memcpy(data, machine.memory + address, size);
	else
		memset(data, 0, size);
}

static void dma_write(void *pci, u64 address, const void *data, size_t size)
{
	EXPECT(pci);
	if (in_memory(address, size))
		memcpy(machine.memory + address, data, size);
}

static void interrupt(void *pci, unsigned int vector)
{
	EXPECT(pci && vector < MACHINE_VECTORS);
	machine.interrupts++;
}

static u64 now_ns(void)
{
	return machine.now_ns;
}

static void refused(void *pci, const char *reason)
{
	EXPECT(pci);
	machine.refusals++;
	snprintf(machine.last_refusal, sizeof(machine.last_refusal), "%s", reason);
}

const struct cx_host machine_host = { dma_read, dma_write, interrupt, now_ns, refused };

u64 machine_page(void)
{
	machine.allocated += MACHINE_PAGE;
	EXPECT(in_memory(machine.allocated, MACHINE_PAGE));
	return machine.allocated;
}
