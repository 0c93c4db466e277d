// SPDX-License-Identifier: GPL-2.0-only
#include <sys/utsname.h>

#include "card.h"
#include "fingerprint.h"

static struct word firmware_version(struct path function)
{
	struct word version = {};
	struct word name = last_part(function);
	struct path pattern = path("%.*s?/infiniband/" ANY_NAME "/fw_ver",
				   (int)strlen(name.text) - 1, name.text);
	glob_t found = find(path(PCI_DEVICES), pattern.text);

	if (found.gl_pathc)
		version = read_word(found_path(&found, 0));
	globfree(&found);
	return version.text[0] ? version : (struct word){ "unknown" };
}

static void record_capabilities(struct subject *subject)
{
	struct box general = query_capabilities(&subject->fw, CAP_GENERAL);
	struct box second = {}, eswitch = {};

	subject->ethernet = get(&general, PORT_TYPE);
	subject->manager = get(&general, ESWITCH_MANAGER);
	if (get(&general, HCA_CAP_2))
		second = query_capabilities(&subject->fw, CAP_GENERAL_2);
	if (subject->manager)
		eswitch = query_capabilities(&subject->fw, CAP_ESWITCH);
	subject->sets_speed = get(&eswitch, ESW_MAX_TX_SPEED);
	if (subject->fw.err)
		return;

	printf("  capabilities: link=%s device_frequency_khz=%u roce_accl=%u multiplane=%u\n",
	       subject->ethernet ? "eth" : "ib", get(&general, DEVICE_FREQUENCY_KHZ),
	       get(&general, ROCE_ACCL), get(&second, MULTIPLANE));
	printf("  lag: lag_master=%u num_lag_ports=%u\n", get(&general, LAG_MASTER),
	       get(&general, NUM_LAG_PORTS));
	printf("  eswitch: manager=%d merged_eswitch=%u esw_vport_state_max_tx_speed=%d\n",
	       subject->manager, get(&eswitch, MERGED_ESWITCH), subject->sets_speed);
}

void print_ptys(const struct subject *subject, const char *title, const struct box *ptys)
{
	if (!subject->ethernet) {
		printf("  %s: ib_proto_oper=%#x ib_link_width_oper=%#x\n", title,
		       get(ptys, IB_PROTO_OPER), get(ptys, IB_WIDTH_OPER));
		return;
	}
	printf("  %s: data_rate_oper=%u, cap/admin/oper: ext=%#x/%#x/%#x legacy=%#x/%#x/%#x\n",
	       title, get(ptys, DATA_RATE_OPER), get(ptys, EXT_ETH_CAPABILITY),
	       get(ptys, EXT_ETH_ADMIN), get(ptys, EXT_ETH_OPER), get(ptys, ETH_CAPABILITY),
	       get(ptys, ETH_ADMIN), get(ptys, ETH_OPER));
}

void judge_dead_port(struct subject *subject, const struct box *ptys, bool was_up, const char *how)
{
	enum assumption which = DEAD_INFINIBAND_KEEPS_RATE;
	uint32_t mode = get(ptys, IB_PROTO_OPER);

	if (subject->ethernet) {
		which = DEAD_ETHERNET_KEEPS_MODE;
		mode = get(ptys, EXT_ETH_OPER) | get(ptys, ETH_OPER);
	}
	if (mode || was_up)
		settle(&subject->evidence, which, mode, path("%s, and PTYS has %#x", how, mode));
	else
		leave_open(&subject->evidence, which, path("it may never have had a link"));
}

long start_speed(const struct subject *subject)
{
	long link = link_speed(subject->netdev), pcie = pcie_speed(subject->function);

	return pcie && pcie < link ? pcie : link;
}

static void record_port(struct subject *subject)
{
	struct box paos = read_paos(&subject->fw);
	struct box ptys = read_ptys(&subject->fw, subject->ethernet);
	long rate = get(&ptys, DATA_RATE_OPER), link = link_speed(subject->netdev);
	bool up = get(&paos, OPER_STATUS) == PORT_UP;

	if (subject->fw.err)
		return;

	printf("  port: admin_status=%u oper_status=%u ethtool=%ld\n", get(&paos, ADMIN_STATUS),
	       get(&paos, OPER_STATUS), link);
	print_ptys(subject, "ptys", &ptys);

	if (!up && get(&paos, ADMIN_STATUS) == PORT_UP)
		judge_dead_port(subject, &ptys,
				read_number(netdev_file(subject->netdev, "carrier_up_count")) > 0,
				"it has no link");
	if (link > 0 && rate)
		settle(&subject->evidence, DATA_RATE_UNIT, rate * PORT_SPEED_UNIT_MBPS == link,
		       path("it is %ld at %ld Mb/s", rate, link));
}

static void record_vports(struct subject *subject)
{
	long vfs = read_number(under(subject->function, "sriov_numvfs")), vport;
	long start = start_speed(subject);

	for (vport = 0; !vport || (subject->manager && vport <= vfs); vport++) {
		struct box state = query_vport(&subject->fw, vport);
		long mbps = (long)get(&state, MAX_TX_SPEED) * PORT_SPEED_UNIT_MBPS;

		if (subject->fw.err)
			return;

		printf("  vport %ld: admin_state=%u state=%u max_tx_speed=%ld\n", vport,
		       get(&state, VPORT_ADMIN_STATE), get(&state, VPORT_STATE), mbps);
		/* A driver may have written the VFs', and the link may have changed since. */
		if (!vport && subject->sets_speed && start > 0 && mbps == start)
			settle(&subject->evidence, STARTS_AT_LINK, true,
			       path("the PF's own has %ld", mbps));
	}
}

void record_function(struct subject *subject, struct path function)
{
	*subject = (struct subject){ .function = function, .fw.address = last_part(function) };
	printf("device 0x%04lx, firmware %s, PCIe %ld Mb/s\n",
	       read_number(under(function, "device")), firmware_version(function).text,
	       pcie_speed(function));
	if (!is_driven_by(function, "mlx5"))
		return;

	record_capabilities(subject);
	if (subject->ethernet)
		subject->netdev = uplink_of(function);
	record_port(subject);
	record_vports(subject);
}

bool finish_record(const struct subject *subject)
{
	if (subject->fw.err)
		complain("%s: firmware was not read whole: %s%s",
			 subject->fw.address.text, strerror(subject->fw.err),
			 access(MLX5_DEBUGFS, X_OK) || subject->fw.err == EPERM ?
			 " (this needs root, debugfs, and a kernel that is not locked down)" : "");

	if (is_driven_by(subject->function, "mlx5"))
		print_evidence(&subject->evidence);
	else
		puts("  open         Every assumption of the model: mlx4 passes no command on");
	return !subject->fw.err;
}

void print_kernel(void)
{
	struct utsname system = {};

	uname(&system);
	/* What follows the number is of the builder's choosing. */
	printf("kernel %.*s\n", (int)strspn(system.release, "0123456789."), system.release);
}

int print_fingerprint(void)
{
	glob_t found = find(path(PCI_DEVICES), "*");
	static struct subject subject;
	struct word last_slot = {};
	unsigned int cards = 0;
	bool whole = true;
	size_t i;

	for (i = 0; i < found.gl_pathc; i++) {
		struct path function = resolve(found_path(&found, i));
		struct word slot = last_part(function);
		size_t dot = strcspn(slot.text, ".");

		if (!is_driven_by(function, "mlx") || exists(under(function, "physfn")))
			continue;

		if (!cards)
			print_kernel();
		slot.text[dot] = '\0';
		cards += !is(last_slot, slot.text);
		last_slot = slot;
		printf("\ncard %u, function %s: ", cards, slot.text + dot + 1);
		record_function(&subject, function);
		whole &= finish_record(&subject);
	}
	globfree(&found);
	if (!cards)
		die(PCI_DEVICES, "no function is bound to mlx5_core or mlx4_core");
	return whole ? EXIT_SUCCESS : EXIT_FAILURE;
}
