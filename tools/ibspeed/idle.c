// SPDX-License-Identifier: GPL-2.0-only
#include <ifaddrs.h>
#include <netinet/in.h>

#include "card.h"
#include "idle.h"
#include "netlink.h"

#define PORT_IS_SM	0x2

#define NOTE_USE(use, ...)	note_use(use, path(__VA_ARGS__))

static bool note_use(struct use *use, struct path text)
{
	if (!use->text[0])
		append(use->text, sizeof(use->text), "%s", text.text);
	return true;
}

struct search {
	struct use *use;
	const char *device;
	unsigned int table;
};

/* They hold their objects for as long as the device exists. IPoIB shows by its addresses. */
static bool is_part_of_the_stack(const char *module)
{
	return !strcmp(module, "ib_core") || !strcmp(module, "ib_ipoib") ||
	       !strcmp(module, "mlx4_ib") || !strcmp(module, "mlx5_ib");
}

static bool read_users(struct attrs message, void *context)
{
	const struct search *search = context;
	struct attrs table = get_attr(message, search->table), entry;
	unsigned int type;

	while (next_attr(&table, &type, &entry)) {
		const char *module = get_text(entry, RDMA_NLDEV_ATTR_RES_KERN_NAME);
		unsigned int pid = get_number(entry, RDMA_NLDEV_ATTR_RES_PID);
		struct word name = read_word(path("/proc/%u/comm", pid));

		if (!*module)
			return NOTE_USE(search->use, "process %u (%s) has %s open", pid, name.text,
					search->device);
		/* A module may make a protection domain on every device, and never fill it. */
		if (search->table == RDMA_NLDEV_ATTR_RES_PD &&
		    !get_number(entry, RDMA_NLDEV_ATTR_RES_USECNT))
			continue;
		if (!is_part_of_the_stack(module))
			return NOTE_USE(search->use, "%s uses %s", module, search->device);
	}
	return false;
}

/* Every QP is in a context or a kernel's protection domain. Listing QPs would query each. */
static void find_rdma_use(struct use *use, struct path dir)
{
	static const unsigned int dumps[][2] = {
		{ RDMA_NLDEV_CMD_RES_CTX_GET, RDMA_NLDEV_ATTR_RES_CTX },
		{ RDMA_NLDEV_CMD_RES_PD_GET, RDMA_NLDEV_ATTR_RES_PD },
		{ RDMA_NLDEV_CMD_RES_CM_ID_GET, RDMA_NLDEV_ATTR_RES_CM_ID },
	};
	glob_t masks = find(dir, "ports/*/cap_mask");
	struct word name = last_part(dir);
	struct nldev dev = find_nldev(name.text);
	size_t i;

	for (i = 0; i < ARRAY_SIZE(dumps); i++) {
		struct search search = { use, name.text, dumps[i][1] };

		if (!dev.found || nldev_ask(dumps[i][0], dev.index, 0, read_users, &search))
			NOTE_USE(use, "the kernel does not tell who uses %s", name.text);
	}
	for (i = 0; i < masks.gl_pathc; i++) {
		long mask = read_number(found_path(&masks, i));

		if (mask > 0 && (mask & PORT_IS_SM))
			NOTE_USE(use, "a subnet manager runs on %s", name.text);
	}
	globfree(&masks);
}

static bool is_configured(const struct sockaddr *address)
{
	const struct sockaddr_in6 *ipv6 = (const void *)address;

	if (!address || address->sa_family != AF_INET6)
		return address && address->sa_family == AF_INET;
	return !IN6_IS_ADDR_LINKLOCAL(&ipv6->sin6_addr);
}

static void find_netdev_use(struct use *use, struct path dir)
{
	struct word netdev = last_part(dir);
	struct ifaddrs *all, *one;

	if (getifaddrs(&all)) {
		NOTE_USE(use, "the kernel does not tell the addresses of %s", netdev.text);
		return;
	}
	for (one = all; one; one = one->ifa_next) {
		/* An address may have a label, such as eth0:1. */
		one->ifa_name[strcspn(one->ifa_name, ":")] = '\0';
		if (is(netdev, one->ifa_name) && is_configured(one->ifa_addr))
			NOTE_USE(use, "%s has an address", netdev.text);
	}
	freeifaddrs(all);
}

static void find_use_in(struct use *use, struct path folder,
			void (*find_use)(struct use *use, struct path dir))
{
	glob_t found = find(folder, ANY_NAME);
	size_t i;

	/* The folder stays, and looks empty. */
	if (exists(folder) && !found.gl_pathc)
		NOTE_USE(use, "it has a device in another namespace");
	for (i = 0; i < found.gl_pathc; i++)
		find_use(use, found_path(&found, i));
	globfree(&found);
}

static struct use use_of_function(struct path function)
{
	struct word driver = link_target(under(function, "driver"));
	struct use use = {};

	/* Whether or not a guest has them: the host cannot see what it does. */
	if (exists(under(function, "virtfn0")))
		NOTE_USE(&use, "it has VFs");
	if (driver.text[0] && !is_driven_by(function, "mlx"))
		NOTE_USE(&use, "it is bound to %s", driver.text);
	if (is_switchdev(function))
		NOTE_USE(&use, "it is in switchdev mode");
	if (count_files(function, "net/" ANY_NAME "/upper_*"))
		NOTE_USE(&use, "its netdev has an upper device");
	find_use_in(&use, under(function, "net"), find_netdev_use);
	find_use_in(&use, under(function, "infiniband"), find_rdma_use);
	return use;
}

struct use use_of_card(struct path function)
{
	struct use use = use_of_function(function), told = {};
	struct card card = card_of(function);
	struct word name;
	size_t i;

	for (i = 0; !use.text[0] && i < card.count; i++) {
		if (strcmp(card.functions[i].text, function.text) != 0)
			use = use_of_function(card.functions[i]);
	}
	name = last_part(i ? card.functions[i - 1] : function);
	if (use.text[0])
		NOTE_USE(&told, "%s is in use: %s", name.text, use.text);
	return told;
}

struct path named_function(const char *address)
{
	struct path function = resolve(path(PCI_DEVICES "/%s", address));

	if (strchr(address, '/') || !function.text[0] || !exists(under(function, "vendor")))
		die(address, "no such PCI function: write it like 0000:01:00.0");
	return function;
}

int print_use(const char *address)
{
	struct use use;

	failure_status = EXIT_USAGE;
	use = use_of_card(named_function(address));
	if (use.text[0])
		puts(use.text);
	return use.text[0] ? EXIT_FAILURE : EXIT_SUCCESS;
}
