// SPDX-License-Identifier: GPL-2.0-only
#include "expectation.h"
#include "lag.h"

#define IB_STATE_DOWN		1
#define IB_STATE_ACTIVE		4

#define ADD_BASIS(expected, ...)	append((expected)->basis, 1024, __VA_ARGS__)

static long add_link(struct expectation *expected, struct word netdev, bool first)
{
	long mbps = link_speed(netdev);

	ADD_BASIS(expected, "%s%s:", first ? " ethtool=" : ",", netdev.text);
	if (mbps > 0)
		ADD_BASIS(expected, "%ld", mbps);
	else
		ADD_BASIS(expected, "%s", mbps ? "unknown" : "down");
	return mbps;
}

static void count_link(struct expectation *expected, long mbps)
{
	if (mbps < 0)
		expected->doubt = "ethtool does not know the speed of the link";
	else
		expected->mbps += mbps;
}

static void expect_link(struct expectation *expected, struct word netdev)
{
	if (netdev.text[0])
		count_link(expected, add_link(expected, netdev, true));
	else
		expected->doubt = "its link has no netdev in this namespace";
}

/* Firmware keeps the link of a closed uplink up by default, and ethtool then shows none. */
static void doubt_closed_uplink(struct expectation *expected, struct word netdev)
{
	if (netdev.text[0] && !is_running(netdev) &&
	    is_switchdev(resolve(netdev_file(netdev, "device"))))
		expected->doubt = "an uplink is set down, which need not take its link down";
}

static void expect_lag(struct expectation *expected, const struct lag *lag)
{
	char senders[256] = "";
	size_t i;

	expected->lag = true;
	if (lag->kind == LAG_HIDDEN) {
		expected->doubt = "a port of its card has no netdev in this namespace";
		return;
	}
	if (lag->kind == LAG_UNTOLD) {
		expected->doubt = "only root can see, in debugfs, whether its bond is a LAG";
		return;
	}

	for (i = 0; i < lag->members.count; i++) {
		struct word member = lag->members.names[i];
		long mbps = add_link(expected, member, !i);

		/* Vports go on sending while the bond is down, or below min_links. */
		if (lag->kind == LAG_BOND &&
		    !(is_enabled_member(member) && (expected->vport || has_carrier(lag->bond))))
			continue;
		doubt_closed_uplink(expected, member);
		if (!mbps)
			continue;
		count_link(expected, mbps);
		append(senders, sizeof(senders), "%s%s", senders[0] ? "," : "", member.text);
	}
	ADD_BASIS(expected, " %s=%s:%s", lag->kind == LAG_BOND ? "bond" : "eswitch",
		  lag->kind == LAG_BOND ? lag->bond.text : "multiport",
		  senders[0] ? senders : "none");
}

static void limit_to_pcie(struct expectation *expected, struct path pf)
{
	long pcie = pcie_speed(pf);

	expected->before_pcie = expected->mbps;
	if (!pcie)
		return;

	ADD_BASIS(expected, " pcie=%ld", pcie);
	if (expected->mbps > pcie)
		expected->mbps = pcie;
}

/* What the e-switch of @pf can send. */
static void expect_eswitch(struct expectation *expected, struct path pf)
{
	struct lag lag = lag_of(pf);

	if (lag.kind == LAG_NONE) {
		expect_link(expected, uplink_of(pf));
		doubt_closed_uplink(expected, uplink_of(pf));
	} else {
		expect_lag(expected, &lag);
	}
	limit_to_pcie(expected, pf);
}

static void expect_representor(struct expectation *expected, struct word netdev)
{
	if (is_running(netdev))
		expect_eswitch(expected, resolve(netdev_file(netdev, "device")));
	else
		add_link(expected, netdev, true);
}

static void expect_vport(struct expectation *expected, struct word netdev, struct path pf)
{
	expected->vport = true;
	if (!netdev.text[0] || !has_carrier(netdev)) {
		expect_link(expected, netdev);
	} else if (!pf.text[0]) {
		expected->doubt = "its PF is not on this machine";
	} else {
		expect_eswitch(expected, pf);
		if (!expected->mbps && !expected->doubt)
			expected->doubt = "with no link it sends only to its neighbours";
	}
}

static void expect_uplink(struct expectation *expected, struct word netdev, struct path pf)
{
	struct lag lag = lag_of(pf);

	if (lag.kind != LAG_NONE && lag.kind != LAG_MULTIPORT_ESWITCH)
		expect_lag(expected, &lag);
	else
		expect_link(expected, netdev);
	limit_to_pcie(expected, pf);
}

static void expect_ethernet(struct expectation *expected, struct word netdev, struct path function)
{
	if (!is_driven_by(function, "mlx")) {
		expect_link(expected, netdev);
		expected->mbps -= expected->mbps % PORT_SPEED_UNIT_MBPS;
	} else if (exists(under(function, "sfnum"))) {
		expect_vport(expected, netdev, resolve(under(function, "..")));
	} else if (is_mlx5_vf(function)) {
		expect_vport(expected, netdev, resolve(under(function, "physfn")));
	} else if (netdev.text[0] && is_representor(netdev)) {
		expect_representor(expected, netdev);
	} else {
		expect_uplink(expected, netdev, function);
	}
}

static void expect_infiniband(struct expectation *expected, long state, long rate, bool mlx4)
{
	ADD_BASIS(expected, " state=%ld", state);
	if (state == IB_STATE_DOWN || (mlx4 && state < IB_STATE_ACTIVE))
		return;

	expected->mbps = rate;
	if (!rate)
		expected->doubt = "sysfs does not know the rate of the link";
}

struct expectation expect_port(const struct device *dev, unsigned int port, struct word netdev)
{
	long rate = read_rate(port_file(dev, port, "rate"));
	long state = read_number(port_file(dev, port, "state"));
	struct path function = function_of_device(dev);
	struct expectation expected = {};

	if (state < 0)
		expected.doubt = "the driver does not tell the state of the port";
	else if (is(read_word(port_file(dev, port, "link_layer")), "InfiniBand"))
		expect_infiniband(&expected, state, rate, is_driven_by(function, "mlx4"));
	else
		expect_ethernet(&expected, netdev, function);
	if (rate)
		ADD_BASIS(&expected, " sysfs=%ld", rate);
	return expected;
}
