// SPDX-License-Identifier: GPL-2.0-only
/* Leads a frame through a function's receive tables. */
#include <string.h>

#include "port.h"

/* Bounds the work that a loop of tables can cause. */
#define MAX_STEPS	64

struct step {
	u32 table;
	u32 tag;
};

static void describe(const struct cx_frame *frame, u8 *headers)
{
	u32 size = frame->address_size, padding = MLX5_GID_SIZE - size;
	const u8 *addresses = frame->data + frame->addresses;
	u32 ports = cx_load(frame->data + frame->transport, 4);

	memcpy(AT(fte_match_set_lyr_2_4, headers, smac_47_16), frame->data + CX_FRAME_SOURCE, 6);
	memcpy(AT(fte_match_set_lyr_2_4, headers, dmac_47_16), frame->data, 6);
	SET(fte_match_set_lyr_2_4, headers, ethertype, frame->type);
	SET(fte_match_set_lyr_2_4, headers, cvlan_tag, frame->tagged);
	cx_store(AT(fte_match_set_lyr_2_4, headers, first_prio), 2, frame->tag);
	SET(fte_match_set_lyr_2_4, headers, ip_version, frame->ip_version);
	SET(fte_match_set_lyr_2_4, headers, ip_protocol, frame->protocol);
	memcpy(AT(fte_match_set_lyr_2_4, headers, src_ipv4_src_ipv6) + padding, addresses, size);
	memcpy(AT(fte_match_set_lyr_2_4, headers, dst_ipv4_dst_ipv6) + padding, addresses + size,
	       size);
	if (frame->transport && frame->protocol == CX_TCP)
		cx_store(AT(fte_match_set_lyr_2_4, headers, tcp_sport), 4, ports);
	else if (frame->transport)
		cx_store(AT(fte_match_set_lyr_2_4, headers, udp_sport), 4, ports);
}

static bool matches(const struct mlx5_rule *rule, const u8 *headers)
{
	for (size_t i = 0; i < sizeof(rule->mask); i++)
		if ((headers[i] ^ rule->value[i]) & rule->mask[i])
			return false;
	return !rule->beyond_outer;
}

static const struct mlx5_rule *first_match(const struct mlx5_object *table, const u8 *headers)
{
	const struct mlx5_rule *rules = table->state, *first = NULL;

	for (u32 i = 0; i < table->table.rules; i++)
		if ((!first || rules[i].index < first->index) && matches(&rules[i], headers))
			first = &rules[i];
	return first;
}

/* Fills @exits, which has room for MLX5_DESTINATIONS, and returns how many there are. */
unsigned int mlx5_steer(struct mlx5_function *fn, const struct cx_frame *frame,
			struct mlx5_exit *exits)
{
	struct step steps[MAX_STEPS + MLX5_DESTINATIONS] = { { fn->receive_root, 0 } };
	u8 headers[BYTES(fte_match_set_lyr_2_4)] = { 0 };
	unsigned int found = 0, planned = 1;

	describe(frame, headers);
	for (unsigned int i = 0; i < planned && planned < MAX_STEPS; i++) {
		const struct mlx5_object *table;
		const struct mlx5_rule *rule;
		u32 tag = steps[i].tag;

		table = mlx5_object_find(&fn->objects, OBJ_FLOW_TABLE, steps[i].table);
		if (!table)
			continue;
		rule = first_match(table, headers);
		if (!rule) {
			steps[planned++] = (struct step){ table->table.miss, tag };
			continue;
		}
		tag = rule->tag ? rule->tag : tag;
		for (unsigned int j = 0; j < rule->destinations; j++) {
			if (rule->to[j].type == DESTINATION_TABLE)
				steps[planned++] = (struct step){ rule->to[j].id, tag };
			else if (rule->to[j].type == DESTINATION_TIR && found < MLX5_DESTINATIONS)
				exits[found++] = (struct mlx5_exit){ rule->to[j].id, tag };
		}
	}
	return found;
}
