// SPDX-License-Identifier: GPL-2.0-only
/* Flow tables. Only those of a function's receive side and of a LAG steer anything. */
#include <stdlib.h>
#include <string.h>

#include "port.h"

enum { TYPE_NIC_RECEIVE = 0x0, TYPE_PORT_SELECTION = 0x9 };

#define ACTION_FORWARD		0x4
#define OP_MOD_DISCONNECT	1
#define TYPE_MATCH_DEFINER	0x18
/* Every command on a table has these in the same place. */
#define TABLE			{ OBJ_FLOW_TABLE, IFC(destroy_flow_table_in, table_id) }
#define TABLE_TYPE		IFC(destroy_flow_table_in, table_type)

static int check_type(struct mlx5_cmd *cmd, const struct mlx5_object *table)
{
	if (ifc_get(cmd->in, TABLE_TYPE) != table->table.type)
		return mlx5_refuse(cmd, STATUS_BAD_RESOURCE, "table %#x is of type %u", table->id,
				   table->table.type);
	return STATUS_OK;
}

static int check_table(struct mlx5_cmd *cmd)
{
	return check_type(cmd, cmd->refs[0]);
}

/* A LAG's table for RDMA comes first, and names the first PF's own tables in another field. */
static void set_miss(struct mlx5_object *table, const u8 *context)
{
	table->table.miss = GET(flow_table_context, context, table_miss_action) ?
			    GET(flow_table_context, context, table_miss_id) :
			    GET(flow_table_context, context, lag_master_next_table_id);
}

static int modify_table(struct mlx5_cmd *cmd)
{
	int status = check_table(cmd);

	if (!status)
		set_miss(cmd->refs[0], AT(modify_flow_table_in, cmd->in, flow_table_context));
	return status;
}

static int create_table(struct mlx5_cmd *cmd)
{
	const u8 *context = AT(create_flow_table_in, cmd->in, flow_table_context);
	unsigned int log_size = GET(flow_table_context, context, log_size);
	struct mlx5_object *table = cmd->created;
	const struct mlx5_need *need;
	struct mlx5_function *vport;
	int status;

	table->table.type = ifc_get(cmd->in, TABLE_TYPE);
	need = mlx5_table_type_need(table->table.type);
	if (!need || !mlx5_has(cmd->fn, need))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "it has no tables of type %u",
				   table->table.type);
	status = mlx5_addressed_vport_or_uplink(cmd, &vport);
	if (status)
		return status;
	if (log_size > MLX5_LOG_TABLE_SIZE)
		return mlx5_refuse(cmd, STATUS_EXCEED_LIMIT, "the table is too large");
	table->table.size = cx_bit(log_size);
	set_miss(table, context);
	return STATUS_OK;
}

/* With a shared FDB, one PF's root is a table of another PF. */
static int set_root(struct mlx5_cmd *cmd)
{
	u32 vhca_id = GET(set_flow_table_root_in, cmd->in, table_eswitch_owner_vhca_id);
	u32 id = GET(set_flow_table_root_in, cmd->in, table_id);
	struct mlx5_function *owner = cmd->fn;
	struct mlx5_object *table;

	if (ifc_get(cmd->in, TABLE_TYPE) == TYPE_NIC_RECEIVE)
		owner->receive_root = cmd->op_mod == OP_MOD_DISCONNECT ? 0 : id;
	if (cmd->op_mod == OP_MOD_DISCONNECT)
		return STATUS_OK;
	if (GET(set_flow_table_root_in, cmd->in, table_eswitch_owner_vhca_id_valid)) {
		if (!mlx5_cap(owner, CAPS_ESWITCH, IFC(e_switch_cap, root_ft_on_other_esw)))
			return mlx5_refuse_without(cmd, "another's table", "root_ft_on_other_esw");
		owner = mlx5_pf_by_vhca_id(owner->card, vhca_id);
	}
	table = owner ? mlx5_object_find(&owner->objects, OBJ_FLOW_TABLE, id) : NULL;
	if (!table)
		return mlx5_refuse(cmd, STATUS_BAD_RESOURCE, "there is no flow table %#x", id);
	return check_type(cmd, table);
}

static int create_group(struct mlx5_cmd *cmd)
{
	struct mlx5_object *group = cmd->created, *table = cmd->refs[0];

	group->group.table = table->id;
	group->group.first = GET(create_flow_group_in, cmd->in, start_flow_index);
	group->group.last = GET(create_flow_group_in, cmd->in, end_flow_index);
	if (group->group.first > group->group.last || group->group.last >= table->table.size)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "entries %u to %u are not in the table",
				   group->group.first, group->group.last);
	if (mlx5_give_state(cmd, BYTES(fte_match_param)))
		return STATUS_NO_RESOURCES;
	memcpy(group->state, AT(create_flow_group_in, cmd->in, match_criteria),
	       BYTES(fte_match_param));
	return check_table(cmd);
}

static struct mlx5_rule *find_rule(const struct mlx5_object *table, u32 index)
{
	struct mlx5_rule *rules = table->state;

	for (u32 i = 0; i < table->table.rules; i++)
		if (rules[i].index == index)
			return &rules[i];
	return NULL;
}

static struct mlx5_rule *add_rule(struct mlx5_object *table)
{
	struct mlx5_rule *rules = realloc(table->state, (table->table.rules + 1) * sizeof(*rules));

	if (!rules)
		return NULL;
	table->state = rules;
	return &rules[table->table.rules++];
}

static void read_match(struct mlx5_rule *rule, const u8 *mask, const u8 *value)
{
	memcpy(rule->mask, mask, sizeof(rule->mask));
	memcpy(rule->value, value, sizeof(rule->value));
	for (size_t i = sizeof(rule->mask); i < BYTES(fte_match_param); i++)
		rule->beyond_outer |= !!(mask[i] & value[i]);
}

static int read_destinations(struct mlx5_cmd *cmd, struct mlx5_rule *rule)
{
	const u8 *context = AT(set_fte_in, cmd->in, flow_context);
	const u8 *to = cmd->in + BYTES(set_fte_in);
	size_t count = GET(flow_context, context, destination_list_size);
	size_t size = BYTES(dest_format_struct) << GET(flow_context, context, extended_destination);
	unsigned int type = cmd->refs[0]->table.type;
	int status;

	if (!(GET(flow_context, context, action) & ACTION_FORWARD) ||
	    (type != TYPE_NIC_RECEIVE && type != TYPE_PORT_SELECTION))
		return STATUS_OK;
	if (count > MLX5_DESTINATIONS)
		return mlx5_refuse(cmd, STATUS_EXCEED_LIMIT, "it has %zu destinations", count);
	status = mlx5_check_sizes(cmd, BYTES(set_fte_in) + count * size, 0);
	for (; !status && rule->destinations < count; rule->destinations++, to += size) {
		u32 vhca_id = GET(dest_format_struct, to, destination_eswitch_owner_vhca_id);
		const struct mlx5_function *pf = mlx5_pf_by_vhca_id(cmd->fn->card, vhca_id);

		rule->to[rule->destinations].type = GET(dest_format_struct, to, destination_type);
		rule->to[rule->destinations].id = GET(dest_format_struct, to, destination_id);
		if (rule->to[rule->destinations].type == DESTINATION_UPLINK && pf &&
		    type == TYPE_PORT_SELECTION)
			mlx5_lag_set_bucket(pf->card, rule->index, pf->port);
	}
	return status;
}

static int set_entry(struct mlx5_cmd *cmd)
{
	struct mlx5_object *table = cmd->refs[0], *group = cmd->refs[1];
	const u8 *context = AT(set_fte_in, cmd->in, flow_context);
	u32 index = GET(set_fte_in, cmd->in, flow_index);
	struct mlx5_rule rule = { .index = index }, *place;
	int status = check_table(cmd);

	if (status)
		return status;
	if (group->group.table != table->id || index >= table->table.size ||
	    index < group->group.first || index > group->group.last)
		return mlx5_refuse(cmd, STATUS_BAD_INDEX, "entry %u is not in its group", index);
	rule.tag = GET(flow_context, context, flow_tag);
	read_match(&rule, group->state, AT(flow_context, context, match_value));
	status = read_destinations(cmd, &rule);
	if (status)
		return status;

	place = find_rule(table, index);
	if (!place)
		place = add_rule(table);
	if (!place)
		return mlx5_refuse(cmd, STATUS_NO_RESOURCES, "out of memory");
	*place = rule;
	return STATUS_OK;
}

static int delete_entry(struct mlx5_cmd *cmd)
{
	u32 index = GET(delete_fte_in, cmd->in, flow_index);
	struct mlx5_object *table = cmd->refs[0];
	struct mlx5_rule *rules = table->state, *rule = find_rule(table, index);
	int status = check_table(cmd);

	if (status)
		return status;
	if (!rule)
		return mlx5_refuse(cmd, STATUS_BAD_INDEX, "there is no entry %u", index);
	*rule = rules[--table->table.rules];
	return STATUS_OK;
}

static int alloc_counter(struct mlx5_cmd *cmd)
{
	if (GET(alloc_flow_counter_in, cmd->in, flow_counter_bulk))
		return mlx5_refuse_without(cmd, "a bulk", "flow_counter_bulk_alloc");
	return STATUS_OK;
}

/* No rule counts, so every counter is 0. A range may have holes. */
static int query_counter(struct mlx5_cmd *cmd)
{
	struct mlx5_object *counter;

	if (GET(query_flow_counter_in, cmd->in, num_of_counters))
		return STATUS_OK;
	return mlx5_resolve(cmd, OBJ_FLOW_COUNTER,
			    GET(query_flow_counter_in, cmd->in, flow_counter_id), &counter);
}

/* Hash-based LAG needs definers; no other general object is modelled. */
static int check_object_type(struct mlx5_cmd *cmd)
{
	unsigned int type = GET(general_obj_in_cmd_hdr, cmd->in, obj_type);

	if (type != TYPE_MATCH_DEFINER)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "unknown object type %#x", type);
	return STATUS_OK;
}

static int check_l2_index(struct mlx5_cmd *cmd)
{
	/* The command that deletes has it in the same place. */
	u32 index = GET(set_l2_table_entry_in, cmd->in, table_index);

	if (index >= cx_bit(MLX5_LOG_L2_TABLE_SIZE))
		return mlx5_refuse(cmd, STATUS_BAD_INDEX, "there is no entry %u", index);
	return STATUS_OK;
}

#define OBJECT_COMMAND(title, code) \
	.name = #title, .opcode = (code), .run = check_object_type, \
	.in_size = BYTES(general_obj_in_cmd_hdr), .out_size = BYTES(general_obj_out_cmd_hdr)

static const struct mlx5_command commands[] = {
	{ COMMAND(SET_L2_TABLE_ENTRY, 0x829, set_l2_table_entry), NEEDS(log_max_l2_table),
	  .run = check_l2_index },
	{ COMMAND(DELETE_L2_TABLE_ENTRY, 0x82b, delete_l2_table_entry), NEEDS(log_max_l2_table),
	  .run = check_l2_index },
	{ COMMAND(SET_FLOW_TABLE_ROOT, 0x92f, set_flow_table_root), NEEDS(nic_flow_table),
	  .run = set_root },
	{ COMMAND(CREATE_FLOW_TABLE, 0x930, create_flow_table), .creates = OBJ_FLOW_TABLE,
	  .run = create_table },
	{ COMMAND(DESTROY_FLOW_TABLE, 0x931, destroy_flow_table), .refs = { TABLE },
	  .run = check_table, .destroys = true },
	{ COMMAND(MODIFY_FLOW_TABLE, 0x93c, modify_flow_table), .refs = { TABLE },
	  .run = modify_table },
	{ COMMAND(CREATE_FLOW_GROUP, 0x933, create_flow_group), .refs = { TABLE },
	  .creates = OBJ_FLOW_GROUP, .run = create_group },
	{ COMMAND(DESTROY_FLOW_GROUP, 0x934, destroy_flow_group), .destroys = true,
	  .refs = { { OBJ_FLOW_GROUP, IFC(destroy_flow_group_in, group_id) }, TABLE } },
	{ COMMAND(SET_FLOW_TABLE_ENTRY, 0x936, set_fte), .run = set_entry,
	  .refs = { TABLE, { OBJ_FLOW_GROUP,
			     IFC(set_fte_in, flow_context) + IFC(flow_context, group_id) } } },
	{ COMMAND(DELETE_FLOW_TABLE_ENTRY, 0x938, delete_fte), .refs = { TABLE },
	  .run = delete_entry },
	{ COMMAND(ALLOC_FLOW_COUNTER, 0x939, alloc_flow_counter), NEEDS(nic_flow_table),
	  .creates = OBJ_FLOW_COUNTER, .run = alloc_counter },
	{ COMMAND(DEALLOC_FLOW_COUNTER, 0x93a, dealloc_flow_counter), DESTROYS(OBJ_FLOW_COUNTER) },
	{ COMMAND(QUERY_FLOW_COUNTER, 0x93b, query_flow_counter), NEEDS(nic_flow_table),
	  .run = query_counter },
	{ COMMAND(ALLOC_MODIFY_HEADER_CONTEXT, 0x940, alloc_modify_header_context),
	  NEEDS(nic_flow_table), .creates = OBJ_MODIFY_HEADER },
	{ COMMAND(DEALLOC_MODIFY_HEADER_CONTEXT, 0x941, dealloc_modify_header_context),
	  DESTROYS(OBJ_MODIFY_HEADER) },
	{ OBJECT_COMMAND(CREATE_GENERAL_OBJECT, 0xa00), NEEDS(port_selection_cap),
	  .creates = OBJ_MATCH_DEFINER },
	{ OBJECT_COMMAND(DESTROY_GENERAL_OBJECT, 0xa03), DESTROYS(OBJ_MATCH_DEFINER) },
	{ NULL }
};

const struct mlx5_feature mlx5_steering_feature = { .commands = commands };
