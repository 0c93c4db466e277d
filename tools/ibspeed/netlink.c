// SPDX-License-Identifier: GPL-2.0-only
#include "netlink.h"

/* Only an SMI device has it. Headers before 6.11 lack the name. */
#define NLDEV_ATTR_DEV_TYPE	99

bool next_attr(struct attrs *list, unsigned int *type, struct attrs *value)
{
	struct nlattr head;
	size_t step;

	if (list->size < sizeof(head))
		return false;
	memcpy(&head, list->start, sizeof(head));
	if (head.nla_len < sizeof(head) || head.nla_len > list->size)
		return false;

	*type = head.nla_type & NLA_TYPE_MASK;
	*value = (struct attrs){ list->start + sizeof(head), head.nla_len - sizeof(head) };
	step = NLA_ALIGN(head.nla_len);
	step = step < list->size ? step : list->size;
	*list = (struct attrs){ list->start + step, list->size - step };
	return true;
}

struct attrs get_attr(struct attrs list, unsigned int wanted)
{
	struct attrs value;
	unsigned int type;

	while (next_attr(&list, &type, &value)) {
		if (type == wanted)
			return value;
	}
	return (struct attrs){};
}

uint64_t get_number(struct attrs list, unsigned int type)
{
	struct attrs value = get_attr(list, type);
	uint32_t narrow = 0;
	uint64_t wide = 0;

	if (value.size == sizeof(narrow))
		memcpy(&narrow, value.start, sizeof(narrow));
	if (value.size == sizeof(wide))
		memcpy(&wide, value.start, sizeof(wide));
	return wide | narrow;
}

const char *get_text(struct attrs list, unsigned int type)
{
	struct attrs value = get_attr(list, type);

	return value.size && !value.start[value.size - 1] ? value.start : "";
}

static int read_answers(int fd, netlink_reader reader, void *context)
{
	static uint32_t buffer[8192];
	struct nlmsghdr *head;
	ssize_t size;

	while ((size = recv(fd, buffer, sizeof(buffer), 0)) > 0) {
		for (head = (void *)buffer; NLMSG_OK(head, size); head = NLMSG_NEXT(head, size)) {
			struct attrs message = { NLMSG_DATA(head), NLMSG_PAYLOAD(head, 0) };

			if (head->nlmsg_type == NLMSG_ERROR || head->nlmsg_type == NLMSG_DONE)
				return *(int *)NLMSG_DATA(head);
			if (reader(message, context))
				return 0;
		}
	}
	return -errno;
}

int netlink_ask(int protocol, const struct nlmsghdr *request, netlink_reader reader, void *context)
{
	int fd = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, protocol);
	int err;

	if (fd < 0)
		return -errno;

	if (send(fd, request, request->nlmsg_len, 0) < 0)
		err = -errno;
	else
		err = read_answers(fd, reader, context);
	close(fd);
	return err;
}

int nldev_ask(unsigned int command, uint32_t index, uint32_t port, netlink_reader reader,
	      void *context)
{
	struct {
		struct nlmsghdr head;
		struct {
			struct nlattr head;
			uint32_t value;
		} attrs[2];
	} request = {
		.head.nlmsg_type = RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, command),
		.head.nlmsg_flags = NLM_F_REQUEST | (port ? NLM_F_ACK : NLM_F_DUMP),
		.attrs = {
			{ { sizeof(request.attrs[0]), RDMA_NLDEV_ATTR_DEV_INDEX }, index },
			{ { sizeof(request.attrs[1]), RDMA_NLDEV_ATTR_PORT_INDEX }, port },
		},
	};

	request.head.nlmsg_len = sizeof(request) - (port ? 0 : sizeof(request.attrs[1]));
	return netlink_ask(NETLINK_RDMA, &request.head, reader, context);
}

static bool read_nldev(struct attrs message, void *context)
{
	struct nldev *dev = context;

	if (strcmp(get_text(message, RDMA_NLDEV_ATTR_DEV_NAME), dev->name) != 0)
		return false;

	dev->index = get_number(message, RDMA_NLDEV_ATTR_DEV_INDEX);
	dev->smi = get_attr(message, NLDEV_ATTR_DEV_TYPE).start;
	dev->found = true;
	return true;
}

struct nldev find_nldev(const char *name)
{
	struct nldev dev = { .name = name };

	nldev_ask(RDMA_NLDEV_CMD_GET, 0, 0, read_nldev, &dev);
	return dev;
}
