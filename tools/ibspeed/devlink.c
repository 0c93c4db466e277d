// SPDX-License-Identifier: GPL-2.0-only
#include <stddef.h>

#include <linux/devlink.h>
#include <linux/genetlink.h>

#include "devlink.h"
#include "netlink.h"

struct genl_request {
	struct nlmsghdr head;
	struct genlmsghdr genl;
	char attrs[3 * (sizeof(struct nlattr) + sizeof(struct word))];
};

static struct genl_request genl_request(uint16_t family, uint8_t command)
{
	return (struct genl_request){
		.head.nlmsg_len = offsetof(struct genl_request, attrs),
		.head.nlmsg_type = family,
		.head.nlmsg_flags = NLM_F_REQUEST | NLM_F_ACK,
		.genl = { .cmd = command, .version = 1 },
	};
}

static void put_text(struct genl_request *request, uint16_t type, struct word value)
{
	size_t size = strlen(value.text) + 1;
	struct nlattr head = { .nla_len = sizeof(head) + size, .nla_type = type };
	char *end = (char *)request + request->head.nlmsg_len;

	memcpy(end, &head, sizeof(head));
	memcpy(end + sizeof(head), value.text, size);
	request->head.nlmsg_len += NLA_ALIGN(head.nla_len);
}

static struct attrs genl_attrs(struct attrs message)
{
	return (struct attrs){ message.start + GENL_HDRLEN, message.size - GENL_HDRLEN };
}

static bool read_family(struct attrs message, void *family)
{
	struct attrs id = get_attr(genl_attrs(message), CTRL_ATTR_FAMILY_ID);

	if (id.size == sizeof(uint16_t))
		memcpy(family, id.start, id.size);
	return true;
}

static bool read_flag_param(struct attrs message, void *is_set)
{
	struct attrs param = get_attr(genl_attrs(message), DEVLINK_ATTR_PARAM);
	struct attrs values = get_attr(param, DEVLINK_ATTR_PARAM_VALUES_LIST);
	struct attrs value = get_attr(values, DEVLINK_ATTR_PARAM_VALUE);

	*(bool *)is_set = get_attr(value, DEVLINK_ATTR_PARAM_VALUE_DATA).start;
	return true;
}

bool is_multiport_eswitch(struct path pf)
{
	struct genl_request request = genl_request(GENL_ID_CTRL, CTRL_CMD_GETFAMILY);
	uint16_t family = 0;
	bool is_set = false;

	put_text(&request, CTRL_ATTR_FAMILY_NAME, (struct word){ DEVLINK_GENL_NAME });
	if (netlink_ask(NETLINK_GENERIC, &request.head, read_family, &family))
		return false;

	request = genl_request(family, DEVLINK_CMD_PARAM_GET);
	put_text(&request, DEVLINK_ATTR_BUS_NAME, (struct word){ "pci" });
	put_text(&request, DEVLINK_ATTR_DEV_NAME, last_part(pf));
	put_text(&request, DEVLINK_ATTR_PARAM_NAME, (struct word){ "esw_multiport" });
	netlink_ask(NETLINK_GENERIC, &request.head, read_flag_param, &is_set);
	return is_set;
}
