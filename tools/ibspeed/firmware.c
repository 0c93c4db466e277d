// SPDX-License-Identifier: GPL-2.0-only
#include <fcntl.h>
#include <sys/file.h>

#include "firmware.h"

uint32_t get(const struct box *box, enum field field)
{
	unsigned int bit = field >> 8, end = bit + (field & 0xff);
	uint32_t value = 0;

	for (; bit < end; bit++)
		value = value << 1 | (box->bytes[bit / 8] >> (7 - bit % 8) & 1);
	return value;
}

void set(struct box *box, enum field field, uint32_t value)
{
	unsigned int start = field >> 8, bit = start + (field & 0xff);

	for (; bit-- > start; value >>= 1)
		box->bytes[bit / 8] |= (value & 1) << (7 - bit % 8);
}

static struct box command(unsigned int opcode, unsigned int op_mod)
{
	struct box in = {};

	set(&in, OPCODE, opcode);
	set(&in, OP_MOD, op_mod);
	return in;
}

static struct path debugfs_file(struct word address, const char *name)
{
	return path(MLX5_DEBUGFS "/%s/%s", address.text, name);
}

static int exchange(struct word address, const struct box *in, size_t in_size, struct box *out,
		    size_t out_size)
{
	struct path answer = debugfs_file(address, "cmd/out"), size = path("%zu", out_size);
	int fd = open(answer.text, O_RDONLY | O_CLOEXEC);
	int err;

	if (fd < 0)
		return -errno;

	/* The driver has one buffer for all callers, and no lock for it. */
	err = flock(fd, LOCK_EX) ? -errno : 0;
	if (!err)
		err = write_file(debugfs_file(address, "cmd/in"), in, in_size);
	if (!err)
		err = write_word(debugfs_file(address, "cmd/out_len"), size.text);
	if (!err)
		err = write_word(debugfs_file(address, "cmd/run"), "go");
	if (!err && read(fd, out, out_size) != (ssize_t)out_size)
		err = -EIO;
	close(fd);
	return err;
}

struct box execute(struct firmware *fw, const struct box *in, size_t in_size, size_t out_size)
{
	struct box out = {};

	if (!fw->err)
		fw->err = -exchange(fw->address, in, in_size, &out, out_size);
	return out;
}

static struct box payload(const struct box *out)
{
	struct box data = {};

	memcpy(data.bytes, out->bytes + COMMAND_SIZE, CAPABILITY_SIZE);
	return data;
}

struct box query_capabilities(struct firmware *fw, unsigned int type)
{
	struct box in = command(QUERY_HCA_CAP, type << 1 | 1);
	struct box out = execute(fw, &in, COMMAND_SIZE, sizeof(out));

	return payload(&out);
}

struct box access_register(struct firmware *fw, unsigned int op_mod, unsigned int id,
			   struct box *data, size_t size)
{
	struct box in = command(ACCESS_REG, op_mod), out;

	set(&in, REGISTER_ID, id);
	set(data, LOCAL_PORT, 1);
	memcpy(in.bytes + COMMAND_SIZE, data, size);
	out = execute(fw, &in, COMMAND_SIZE + size, COMMAND_SIZE + size);
	return payload(&out);
}

struct box read_ptys(struct firmware *fw, bool ethernet)
{
	struct box data = {};

	set(&data, PROTO_MASK, ethernet ? PROTO_ETHERNET : PROTO_INFINIBAND);
	return access_register(fw, REGISTER_READ, PTYS, &data, PTYS_SIZE);
}

struct box read_paos(struct firmware *fw)
{
	return access_register(fw, REGISTER_READ, PAOS, &(struct box){}, PAOS_SIZE);
}

struct box vport_command(unsigned int opcode, unsigned int vport)
{
	struct box in = command(opcode, vport ? ESWITCH_VPORT : OWN_VPORT);

	set(&in, OTHER_VPORT, vport != 0);
	set(&in, VPORT_NUMBER, vport);
	return in;
}

struct box query_vport(struct firmware *fw, unsigned int vport)
{
	struct box in = vport_command(QUERY_VPORT_STATE, vport);

	return execute(fw, &in, COMMAND_SIZE, COMMAND_SIZE);
}

long vport_speed(struct firmware *fw, unsigned int vport)
{
	struct box out = query_vport(fw, vport);

	return (long)get(&out, MAX_TX_SPEED) * PORT_SPEED_UNIT_MBPS;
}
