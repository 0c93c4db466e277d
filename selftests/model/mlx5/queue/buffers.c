// SPDX-License-Identifier: GPL-2.0-only
/* Moves data from a gather list, or to a scatter list. */
#include <string.h>

#include "queue.h"

enum { DATA_SIZE = 0, DATA_KEY = 4, DATA_ADDRESS = 8 };

/* The size's top bit is a flag. */
void mlx5_buffers_add(struct mlx5_buffers *buffers, const u8 *segment)
{
	struct mlx5_span span = {
		.size = cx_load(segment + DATA_SIZE, 4) & cx_mask(31),
		.key = cx_load(segment + DATA_KEY, 4),
		.address = cx_load(segment + DATA_ADDRESS, 8),
	};

	buffers->spans[buffers->count++] = span;
	buffers->size += span.size;
}

/* What @size bytes at @offset of the list have in common with its next span */
static struct mlx5_span overlap(struct mlx5_span span, u64 *offset, u32 size)
{
	u32 skipped = cx_min(*offset, span.size);

	*offset -= skipped;
	span.size = cx_min(span.size - skipped, size);
	span.address += skipped;
	if (span.data)
		span.data += skipped;
	return span;
}

bool mlx5_gather(const struct mlx5_access *access, const struct mlx5_buffers *buffers, u64 offset,
		 u8 *data, u32 size)
{
	for (unsigned int i = 0; size && i < buffers->count; i++) {
		struct mlx5_span span = overlap(buffers->spans[i], &offset, size);

		if (span.data)
			memcpy(data, span.data, span.size);
		else if (!mlx5_key_read(access, span, data))
			return false;
		data += span.size;
		size -= span.size;
	}
	return !size;
}

bool mlx5_scatter(const struct mlx5_access *access, const struct mlx5_buffers *buffers, u64 offset,
		  const u8 *data, u32 size)
{
	for (unsigned int i = 0; size && i < buffers->count; i++) {
		struct mlx5_span span = overlap(buffers->spans[i], &offset, size);

		if (span.data || !mlx5_key_write(access, span, data))
			return false;
		data += span.size;
		size -= span.size;
	}
	return !size;
}
