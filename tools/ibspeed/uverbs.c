// SPDX-License-Identifier: GPL-2.0-only
#include <dirent.h>
#include <fcntl.h>
#include <sys/ioctl.h>

#include "uverbs.h"

#define UVERBS_MAX_ATTRS	4
#define UVERBS_MAX_DRIVER_ID	255
#define UVERBS_NO_SUCH_METHOD	0xfff

struct ib_uverbs_attr uverbs_attr(uint16_t id, uint16_t len, uint64_t data)
{
	return (struct ib_uverbs_attr){
		.attr_id = id,
		.len = len,
		.flags = UVERBS_ATTR_F_MANDATORY,
		.data = data,
	};
}

struct ib_uverbs_attr uverbs_attr_const(uint16_t id, uint64_t value)
{
	return uverbs_attr(id, sizeof(value), value);
}

struct ib_uverbs_attr uverbs_attr_ptr(uint16_t id, void *buf, uint16_t len)
{
	return uverbs_attr(id, len, (uintptr_t)buf);
}

int uverbs_call(const struct uverbs *dev, uint16_t object, uint16_t method,
		struct ib_uverbs_attr *attrs, unsigned int count)
{
	union {
		struct ib_uverbs_ioctl_hdr hdr;
		uint8_t room[sizeof(struct ib_uverbs_ioctl_hdr) +
			     UVERBS_MAX_ATTRS * sizeof(*attrs)];
	} cmd = { .room = {} };
	unsigned int i;

	if (count > UVERBS_MAX_ATTRS)
		return -E2BIG;

	cmd.hdr.length = sizeof(cmd.hdr) + count * sizeof(*attrs);
	cmd.hdr.object_id = object;
	cmd.hdr.method_id = method;
	cmd.hdr.num_attrs = count;
	cmd.hdr.driver_id = dev->driver_id;
	for (i = 0; i < count; i++)
		cmd.hdr.attrs[i] = attrs[i];

	if (ioctl(dev->fd, RDMA_VERBS_IOCTL, &cmd))
		return -errno;

	for (i = 0; i < count; i++)
		attrs[i] = cmd.hdr.attrs[i];
	return 0;
}

static bool uverbs_node_serves(const char *node, const char *name)
{
	char path[PATH_MAX], ibdev[NAME_MAX + 1];
	bool found;
	FILE *file;

	snprintf(path, sizeof(path), UVERBS_CLASS "/%s/ibdev", node);
	file = fopen(path, "re");
	if (!file)
		return false;

	found = fgets(ibdev, sizeof(ibdev), file);
	fclose(file);
	if (!found)
		return false;

	ibdev[strcspn(ibdev, "\n")] = '\0';
	return !strcmp(ibdev, name);
}

/*
 * Match by name, not by parent: an SMI device shares its PCI function with
 * another device, but has no node of its own. Nor has one that comes or goes.
 */
static int uverbs_open_node(const char *name)
{
	DIR *dir = opendir(UVERBS_CLASS);
	int fd = -ENODEV;
	struct dirent *entry;
	char path[PATH_MAX];

	if (!dir)
		return -errno;

	while ((entry = readdir(dir))) {
		if (!uverbs_node_serves(entry->d_name, name))
			continue;

		snprintf(path, sizeof(path), "/dev/infiniband/%s", entry->d_name);
		fd = open(path, O_RDWR | O_CLOEXEC);
		if (fd < 0)
			fd = -errno;
		break;
	}

	closedir(dir);
	return fd;
}

/*
 * Each call has to carry the driver's id, which netlink withholds for some
 * drivers, mlx4 among them. But only the right id gets past EINVAL.
 */
static int uverbs_find_driver_id(struct uverbs *dev)
{
	int err = -EINVAL;

	for (dev->driver_id = 0; dev->driver_id <= UVERBS_MAX_DRIVER_ID; dev->driver_id++) {
		err = uverbs_call(dev, UVERBS_OBJECT_DEVICE, UVERBS_NO_SUCH_METHOD, NULL, 0);
		if (err != -EINVAL)
			break;
	}

	return err == -EPROTONOSUPPORT ? 0 : err;
}

int uverbs_get_context(struct uverbs *dev)
{
	/* With dynamic UARs, mlx5 sets none aside for a context that never sends. */
	struct mlx5_ib_alloc_ucontext_req_v2 mlx5 = {
		.total_num_bfregs = 1,
		.lib_caps = MLX5_LIB_CAP_DYN_UAR,
	};
	struct ib_uverbs_attr attrs[] = {
		uverbs_attr_ptr(UVERBS_ATTR_UHW_OUT, &dev->context, sizeof(dev->context)),
		uverbs_attr_ptr(UVERBS_ATTR_UHW_IN, &mlx5, sizeof(mlx5)),
	};

	return uverbs_call(dev, UVERBS_OBJECT_DEVICE, UVERBS_METHOD_GET_CONTEXT, attrs,
			   dev->driver_id == RDMA_DRIVER_MLX5 ? 2 : 1);
}

void uverbs_close(struct uverbs *dev)
{
	if (dev->fd >= 0)
		close(dev->fd);
	dev->fd = -1;
}

int uverbs_open_without_context(struct uverbs *dev, const char *name)
{
	int err;

	*dev = (struct uverbs){ .fd = uverbs_open_node(name) };
	err = dev->fd < 0 ? dev->fd : uverbs_find_driver_id(dev);
	if (err)
		uverbs_close(dev);
	return err;
}

int uverbs_open(struct uverbs *dev, const char *name)
{
	int err = uverbs_open_without_context(dev, name);

	if (!err)
		err = uverbs_get_context(dev);
	if (err)
		uverbs_close(dev);
	return err;
}

int uverbs_open_events(const struct uverbs *dev)
{
	struct ib_uverbs_attr fd = uverbs_attr(UVERBS_ATTR_ASYNC_EVENT_ALLOC_FD_HANDLE, 0, 0);
	int err;

	err = uverbs_call(dev, UVERBS_OBJECT_ASYNC_EVENT, UVERBS_METHOD_ASYNC_EVENT_ALLOC, &fd, 1);
	return err ? err : (int)fd.data_s64;
}

int uverbs_query_port_speed(const struct uverbs *dev, uint64_t port, uint64_t *mbps)
{
	uint64_t speed = 0;
	struct ib_uverbs_attr attrs[] = {
		uverbs_attr_const(PORT_SPEED_ATTR_PORT, port),
		uverbs_attr_ptr(PORT_SPEED_ATTR_RESP, &speed, sizeof(speed)),
	};
	int err;

	err = uverbs_call(dev, UVERBS_OBJECT_DEVICE, PORT_SPEED_METHOD, attrs, 2);
	*mbps = speed * PORT_SPEED_UNIT_MBPS;
	return err;
}

int uverbs_query_driver(const struct uverbs *dev, struct ib_uverbs_ex_query_device_resp *resp,
			void *driver_resp, uint16_t size)
{
	struct ib_uverbs_attr attrs[] = {
		uverbs_attr_const(UVERBS_ATTR_WRITE_CMD, IB_USER_VERBS_CMD_FLAG_EXTENDED |
							 IB_USER_VERBS_EX_CMD_QUERY_DEVICE),
		uverbs_attr(UVERBS_ATTR_CORE_IN, sizeof(struct ib_uverbs_ex_query_device), 0),
		uverbs_attr_ptr(UVERBS_ATTR_CORE_OUT, resp, sizeof(*resp)),
		uverbs_attr_ptr(UVERBS_ATTR_UHW_OUT, driver_resp, size),
	};

	return uverbs_call(dev, UVERBS_OBJECT_DEVICE, UVERBS_METHOD_INVOKE_WRITE, attrs,
			   ARRAY_SIZE(attrs) - !size);
}

int uverbs_query_device(const struct uverbs *dev, struct ib_uverbs_ex_query_device_resp *resp)
{
	return uverbs_query_driver(dev, resp, NULL, 0);
}

bool ib_port_exists(const char *name, unsigned int port)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), IB_CLASS "/%s/ports/%u", name, port);
	return !access(path, F_OK);
}

/* strerrorname_np() is too new for the hosts that need these programs most. */
#define NAMED(err) { err, #err }

const char *errno_name(int err)
{
	static const struct {
		int number;
		const char *name;
	} errnos[] = {
		NAMED(EACCES), NAMED(EAGAIN), NAMED(EBUSY), NAMED(ECANCELED), NAMED(EFAULT),
		NAMED(EINTR), NAMED(EINVAL), NAMED(EIO), NAMED(EMFILE), NAMED(ENFILE),
		NAMED(ENODATA), NAMED(ENODEV), NAMED(ENOENT), NAMED(ENOLINK), NAMED(ENOMEM),
		NAMED(ENOSPC), NAMED(ENOTTY), NAMED(ENXIO), NAMED(EOPNOTSUPP), NAMED(EPERM),
		NAMED(EPROTONOSUPPORT), NAMED(EREMOTEIO), NAMED(ETIMEDOUT),
	};
	static char number[16];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(errnos); i++) {
		if (errnos[i].number == err)
			return errnos[i].name;
	}
	snprintf(number, sizeof(number), "%d", err);
	return number;
}
