// SPDX-License-Identifier: GPL-2.0-only
/* Takes receive WQEs from their queues, and fills them. */
#include "queue.h"

enum { DATA_KEY = 4, LINK_NEXT = 2 };

#define KEY_THAT_ENDS_A_LIST	0x100
#define MAX_WQE_SIZE		512

/* Returns the index that the WQE links to, if it is in a list. */
static u16 read_wqe(struct mlx5_function *fn, const struct mlx5_ring *ring, u32 index, bool linked,
		    struct mlx5_buffers *buffers)
{
	u32 size = cx_min(cx_bit(ring->log_stride), MAX_WQE_SIZE);
	u8 wqe[MAX_WQE_SIZE];

	mlx5_ring_read(fn, ring, index, wqe, size);
	buffers->count = 0;
	buffers->size = 0;
	for (u32 at = linked ? MLX5_SEGMENT_SIZE : 0;
	     at < size && cx_load(wqe + at + DATA_KEY, 4) != KEY_THAT_ENDS_A_LIST;
	     at += MLX5_SEGMENT_SIZE)
		mlx5_buffers_add(buffers, wqe + at);
	return cx_load(wqe + LINK_NEXT, 2);
}

/* The keys are those of @owner. The caller of a QP's receive knows its CQ. */
static void begin(struct mlx5_function *fn, const struct mlx5_object *wq,
		  const struct mlx5_object *owner, u16 counter, struct mlx5_receive *receive)
{
	receive->access = (struct mlx5_access){ fn, owner->wq.pd, wq->id, RIGHT_LOCAL_WRITE };
	receive->completion = (struct mlx5_completion){
		.outcome = OUTCOME_RECEIVED,
		.cqn = owner->wq.cqn,
		.user_index = owner->wq.user_index,
		.queue = wq->id,
		.counter = counter,
	};
}

static u16 waiting(struct mlx5_function *fn, const struct mlx5_object *wq,
		   const struct mlx5_ring *ring)
{
	u16 count = mlx5_posted(fn, wq->wq.doorbell_record, ring->next);

	return count <= cx_bit(ring->log_entries) ? count : 0;
}

bool mlx5_take_receive(struct mlx5_function *fn, const struct mlx5_object *wq,
		       struct mlx5_ring *ring, struct mlx5_receive *receive)
{
	if (!waiting(fn, wq, ring))
		return false;
	read_wqe(fn, ring, ring->next, false, &receive->buffers);
	begin(fn, wq, wq, ring->next++, receive);
	return true;
}

bool mlx5_take_shared_receive(struct mlx5_function *fn, const struct mlx5_object *qp,
			      struct mlx5_object *srq, struct mlx5_receive *receive)
{
	u16 count = srq ? waiting(fn, srq, &srq->ring) : 0;

	if (!count)
		return false;
	begin(fn, qp, srq, srq->wq.head, receive);
	srq->wq.head = read_wqe(fn, &srq->ring, srq->wq.head, true, &receive->buffers) &
		       (cx_bit(srq->ring.log_entries) - 1);
	srq->ring.next++;
	if (count <= srq->wq.limit) {
		srq->wq.limit = 0;
		mlx5_raise_on_queue(fn, EVENT_SRQ_LIMIT, srq->id);
	}
	return true;
}

/* Appends to what the WQE has received. A failure stays in its completion. */
enum mlx5_result mlx5_fill(struct mlx5_receive *receive, const u8 *data, u32 size)
{
	struct mlx5_completion *completion = &receive->completion;

	if ((u64)completion->bytes + size > cx_min(receive->buffers.size, UINT32_MAX))
		completion->result = RESULT_LOCAL_LENGTH;
	else if (!mlx5_scatter(&receive->access, &receive->buffers, completion->bytes, data, size))
		completion->result = RESULT_LOCAL_PROTECTION;
	completion->bytes += size;
	return completion->result;
}
