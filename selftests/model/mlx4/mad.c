// SPDX-License-Identifier: GPL-2.0-only
/* The management agents behind MAD_IFC. They answer as if a subnet manager had been by. */
#include <string.h>

#include "command.h"

enum { MAD_CLASS = 1, MAD_METHOD = 3, MAD_STATUS = 4, MAD_ATTRIBUTE = 16, MAD_MODIFIER = 20 };
enum { MAD_HEADER_SIZE = 64, MAD_SIZE = 256 };
enum { CLASS_SUBNET = 0x01, CLASS_PERFORMANCE = 0x04, CLASS_DIRECTED = 0x81 };
enum { METHOD_GET = 0x01, METHOD_RESPONSE = 0x81 };
enum { STATUS_UNSUPPORTED = 0x0c, STATUS_BAD_VALUE = 0x1c };

enum {
	NODE_VERSIONS = 0, NODE_TYPE = 2, NODE_PORTS = 3, NODE_SYSTEM_GUID = 4, NODE_GUID = 12,
	NODE_PORT_GUID = 20, NODE_PKEYS = 28, NODE_DEVICE = 30, NODE_PORT = 36, NODE_VENDOR = 37,
};

enum {
	PORT_GID_PREFIX = 8, PORT_LID = 16, PORT_SM_LID = 18, PORT_CAP_MASK = 20, PORT_NUMBER = 28,
	PORT_WIDTHS = 30, PORT_WIDTH = 31, PORT_STATE = 32, PORT_PHYSICAL_STATE = 33,
	PORT_SPEED = 35, PORT_MTU = 36, PORT_VL_CAP = 37, PORT_MTU_CAP = 41,
	PORT_QKEY_VIOLATIONS = 48, PORT_GUIDS = 50, PORT_EXTENDED_SPEED = 62,
};

enum { STATE_DOWN = 1, STATE_ACTIVE = 4 };
enum { PHYSICAL_POLLING = 2, PHYSICAL_DISABLED = 3, PHYSICAL_UP = 5 };
enum { VENDOR_PORT_FDR10 = 15 };

struct query {
	const struct mlx4_card *card;
	const struct mlx4_port *port;
	u32 modifier;
	u8 *data;
};

static void node_description(const struct query *query)
{
	memcpy(query->data, query->card->hca.node_desc, MLX4_NODE_DESC_SIZE);
}

static void node_info(const struct query *query)
{
	const struct mlx4_card *card = query->card;
	u8 *data = query->data;

	cx_store(data + NODE_VERSIONS, 2, 0x0101);
	data[NODE_TYPE] = 1;
	data[NODE_PORTS] = (u8)card->firmware.ports;
	cx_store(data + NODE_SYSTEM_GUID, 8, mlx4_guid(card, 0));
	cx_store(data + NODE_GUID, 8, mlx4_guid(card, 0));
	cx_store(data + NODE_PORT_GUID, 8, mlx4_guid(card, query->port->number));
	cx_store(data + NODE_PKEYS, 2, cx_bit(MLX4_LOG_PKEYS));
	cx_store(data + NODE_DEVICE, 2, MLX4_DEVICE_ID);
	data[NODE_PORT] = (u8)query->port->number;
	cx_store(data + NODE_VENDOR, 3, 0x0002c9);
}

static void guid_info(const struct query *query)
{
	if (!query->modifier)
		cx_store(query->data, 8, mlx4_guid(query->card, query->port->number));
}

static void pkey_table(const struct query *query)
{
	if (!query->modifier)
		cx_store(query->data, 2, 0xffff);
}

static void port_info(const struct query *query)
{
	const struct mlx4_port *port = query->port;
	bool up = mlx4_link_up(port);
	u8 *data = query->data, vl_code = 0;
	u8 physical = port->open ? PHYSICAL_POLLING : PHYSICAL_DISABLED;

	while (port->vls >> vl_code)
		vl_code++;

	cx_store(data + PORT_GID_PREFIX, 2, 0xfe80);
	cx_store(data + PORT_LID, 2, up ? 1 + port->number : 0);
	cx_store(data + PORT_SM_LID, 2, up);
	cx_store(data + PORT_CAP_MASK, 4, port->cap_mask);
	data[PORT_NUMBER] = (u8)port->number;
	data[PORT_WIDTHS] = MLX4_WIDTHS;
	data[PORT_WIDTH] = port->rate.lanes == 1 ? 1 : 2;
	data[PORT_STATE] = up ? STATE_ACTIVE : STATE_DOWN;
	data[PORT_PHYSICAL_STATE] = (u8)((up ? PHYSICAL_UP : physical) << 4);
	/* This field ends at QDR. */
	data[PORT_SPEED] = (u8)(0x10 << cx_min(port->rate.speed, MLX4_QDR));
	data[PORT_EXTENDED_SPEED] = port->rate.speed == MLX4_FDR ? 0x10 : 0;
	data[PORT_MTU] = (u8)(port->mtu_code << 4);
	data[PORT_MTU_CAP] = (u8)port->mtu_code;
	data[PORT_VL_CAP] = (u8)(vl_code << 4);
	cx_store(data + PORT_QKEY_VIOLATIONS, 2, port->qkey_violations);
	data[PORT_GUIDS] = 1 << MLX4_LOG_GIDS;
}

static void vendor_port_info(const struct query *query)
{
	query->data[VENDOR_PORT_FDR10] = query->port->rate.speed == MLX4_FDR10;
}

static const struct attribute {
	u8 class;
	u16 id;
	void (*fill)(const struct query *query);	/* none: all zeroes */
	bool names_port;				/* in its modifier */
} attributes[] = {
	{ CLASS_SUBNET, 0x10, .fill = node_description },
	{ CLASS_SUBNET, 0x11, .fill = node_info },
	{ CLASS_SUBNET, 0x14, .fill = guid_info },
	{ CLASS_SUBNET, 0x15, port_info, true },
	{ CLASS_SUBNET, 0x16, .fill = pkey_table },
	{ CLASS_SUBNET, .id = 0x17 },			/* SLtoVLMappingTable */
	{ CLASS_SUBNET, 0xff90, vendor_port_info, true },
	{ CLASS_PERFORMANCE, .id = 0x01 },		/* ClassPortInfo */
	{ CLASS_PERFORMANCE, .id = 0x12 },		/* PortCounters */
};

static const struct attribute *find_attribute(const u8 *mad)
{
	u8 class = mad[MAD_CLASS] == CLASS_DIRECTED ? CLASS_SUBNET : mad[MAD_CLASS];
	u64 id = cx_load(mad + MAD_ATTRIBUTE, 2);

	for (size_t i = 0; i < CX_COUNT(attributes); i++)
		if (attributes[i].class == class && attributes[i].id == id)
			return &attributes[i];
	return NULL;
}

/* Returns the status of the MAD, which is not that of the command. */
static u16 answer(struct mlx4_cmd *cmd)
{
	const struct attribute *attribute = find_attribute(cmd->in);
	struct query query = {
		.card = cmd->card,
		.port = cmd->port,
		.modifier = (u32)cx_load(cmd->in + MAD_MODIFIER, 4),
		.data = cmd->out + MAD_HEADER_SIZE,
	};

	if (!attribute || cmd->in[MAD_METHOD] != METHOD_GET)
		return STATUS_UNSUPPORTED;
	if (attribute->names_port && query.modifier) {
		if (query.modifier > cmd->card->firmware.ports)
			return STATUS_BAD_VALUE;
		query.port = &cmd->card->ports[query.modifier - 1];
	}
	if (attribute->fill)
		attribute->fill(&query);
	return 0;
}

static int mad_ifc(struct mlx4_cmd *cmd)
{
	memcpy(cmd->out, cmd->in, MAD_HEADER_SIZE);
	cmd->out[MAD_METHOD] = METHOD_RESPONSE;
	cx_store(cmd->out + MAD_STATUS, 2, answer(cmd));
	return MLX4_OK;
}

static int set_node(struct mlx4_cmd *cmd)
{
	memcpy(cmd->card->hca.node_desc, cmd->in, MLX4_NODE_DESC_SIZE);
	return MLX4_OK;
}

const struct mlx4_command mlx4_mad_commands[] = {
	/* The modifier's three bits: skip either key check, and a work completion follows. */
	{ "MAD_IFC", 0x24, MLX4_OPEN, mad_ifc, 0xff, MAD_SIZE, MAD_SIZE, .port = true },
	{ "SET_NODE", 0x5a, MLX4_OPEN, set_node, .in_size = MLX4_NODE_DESC_SIZE },
	{ 0 }
};
