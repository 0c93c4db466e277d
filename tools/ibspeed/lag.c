// SPDX-License-Identifier: GPL-2.0-only
#include "devlink.h"
#include "lag.h"

static struct word common_bond(const struct netdevs *members)
{
	struct word bond = bond_of(members->names[0]);
	size_t i;

	for (i = 1; i < members->count; i++) {
		if (!is(bond_of(members->names[i]), bond.text))
			return (struct word){};
	}
	return bond;
}

static void find_mlx4_lag(struct lag *lag, struct path pf)
{
	if (count_files(pf, "mlx4_port[12]") != 2 ||
	    count_files(pf, "infiniband/" ANY_NAME "/ports/*") != 1)
		return;

	add_uplinks(&lag->members, pf);
	lag->bond = common_bond(&lag->members);
	if (lag->members.count < 2)
		lag->kind = LAG_HIDDEN;
	else if (lag->bond.text[0])
		lag->kind = LAG_BOND;
}

static enum lag_kind ask_driver(struct path pf)
{
	struct path file = path("/sys/kernel/debug/mlx5/%s/lag/state", last_part(pf).text);
	struct word state = read_word(file);

	if (!state.text[0])
		return LAG_UNTOLD;
	return is(state, "active") ? LAG_BOND : LAG_NONE;
}

static void find_mlx5_lag(struct lag *lag, struct path pf)
{
	struct card card = card_of(pf);
	size_t devices = 0, eswitches = 0, i;

	for (i = 0; i < card.count; i++) {
		/* Dual-port RoCE also leaves one device, with a port for each link. */
		if (!is_driven_by(card.functions[i], "mlx5") ||
		    count_files(card.functions[i], "mlx5_core.multiport.*"))
			return;
		devices += exists(under(card.functions[i], "infiniband"));
		eswitches += is_switchdev(card.functions[i]);
		add_uplinks(&lag->members, card.functions[i]);
	}
	if (card.count < 2)
		return;

	lag->bond = common_bond(&lag->members);
	if (devices != 1)
		lag->kind = eswitches == card.count && lag->bond.text[0] ? ask_driver(pf) :
									   LAG_NONE;
	else if (lag->members.count < card.count)
		lag->kind = LAG_HIDDEN;
	else if (is_switchdev(pf) && (!lag->bond.text[0] || is_multiport_eswitch(pf)))
		lag->kind = LAG_MULTIPORT_ESWITCH;
	else if (lag->bond.text[0])
		lag->kind = LAG_BOND;
}

struct lag lag_of(struct path pf)
{
	struct lag lag = {};

	if (is_driven_by(pf, "mlx4"))
		find_mlx4_lag(&lag, pf);
	else if (is_driven_by(pf, "mlx5_core") && !is_mlx5_vf(pf))
		find_mlx5_lag(&lag, pf);
	return lag;
}

bool is_enabled_member(struct word member)
{
	return is(read_word(netdev_file(member, "bonding_slave/state")), "active") &&
	       is(read_word(netdev_file(member, "bonding_slave/mii_status")), "up");
}
