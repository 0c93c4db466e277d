// SPDX-License-Identifier: GPL-2.0-only
/*
 * The sending side of a connection: RC, UC or XRC. Each packet is answered before
 * the next leaves, so a lost one is all that has to be sent again.
 */
#include "queue.h"

enum { REMOTE_ADDRESS = 0, REMOTE_KEY = 8 };
enum { ATOMIC_OPERAND = 0, ATOMIC_COMPARED = 8 };

#define LOG_TIMEOUT_UNIT_NS	12
#define FOR_EVER_NS		cx_bit(52)
#define FIRST_ADAPTIVE_NS	250000
#define SHORTEST_PAUSE_NS	200000
#define RETRY_FOR_EVER		7

struct requester {
	struct mlx5_function *fn;
	struct mlx5_object *qp;
	struct mlx5_qp *state;
	struct mlx5_buffers buffers;
	struct mlx5_span remote;
	struct mlx5_packet packet;
	u64 pause_ns;		/* what a responder that is not ready has asked for */
};

static bool has_opcode(const struct mlx5_object *qp, u8 opcode)
{
	if (mlx5_fetches(opcode))
		return qp->wq.service != SERVICE_UC;
	return opcode == OPCODE_SEND_INVALIDATE ||
	       (opcode >= OPCODE_WRITE && opcode <= OPCODE_SEND_IMMEDIATE);
}

static bool parse(struct requester *self, struct mlx5_wqe *wqe)
{
	static const u8 absent[MLX5_SEGMENT_SIZE];
	const u8 *xrc = absent, *remote = absent, *atomic = absent;
	struct mlx5_packet *packet = &self->packet;

	if (self->qp->wq.service == SERVICE_XRC)
		xrc = mlx5_wqe_take(wqe, MLX5_SEGMENT_SIZE);
	if (mlx5_fetches(wqe->opcode) || wqe->opcode == OPCODE_WRITE ||
	    wqe->opcode == OPCODE_WRITE_IMMEDIATE)
		remote = mlx5_wqe_take(wqe, MLX5_SEGMENT_SIZE);
	if (mlx5_is_atomic(wqe->opcode))
		atomic = mlx5_wqe_take(wqe, MLX5_SEGMENT_SIZE);
	if (!xrc || !remote || !atomic || !mlx5_wqe_take_buffers(wqe, &self->buffers))
		return false;

	self->remote = (struct mlx5_span){
		.address = cx_load(remote + REMOTE_ADDRESS, 8),
		.key = cx_load(remote + REMOTE_KEY, 4),
	};
	packet->opcode = wqe->opcode;
	packet->solicited = wqe->solicited;
	packet->immediate = wqe->immediate;
	packet->xrc_srqn = cx_load(xrc, 4) & cx_mask(24);
	packet->operand = cx_load(atomic + ATOMIC_OPERAND, 8);
	packet->compared = cx_load(atomic + ATOMIC_COMPARED, 8);
	packet->message_size = self->buffers.size;
	return has_opcode(self->qp, wqe->opcode);
}

static bool build_packet(struct requester *self)
{
	struct mlx5_access access = mlx5_qp_access(self->fn, self->qp, RIGHT_LOCAL_READ);
	u64 done = self->state->requester.done, left = self->buffers.size - done;
	struct mlx5_packet *packet = &self->packet;

	packet->size = cx_min(left, self->state->mtu);
	packet->first = !done;
	packet->last = packet->size == left;
	packet->psn = self->state->requester.psn;
	packet->remote = self->remote;
	packet->remote.address += done;
	packet->remote.size = left;
	return mlx5_fetches(packet->opcode) ||
	       mlx5_gather(&access, &self->buffers, done, packet->data, packet->size);
}

/* The QP of the same service that a packet from @qp gets to, and its function */
static struct mlx5_object *carry(struct mlx5_function **fn, const struct mlx5_object *qp, u32 size)
{
	const struct mlx5_qp *state = qp->state;
	struct mlx5_journey journey;
	struct mlx5_object *peer;

	if (!mlx5_depart(&journey, *fn, &state->path, size) || !mlx5_arrives(&journey, &journey.to))
		return NULL;
	*fn = journey.to.fn;
	peer = mlx5_object_find(&(*fn)->objects, OBJ_QP, QPC(qp, remote_qpn));
	return peer && peer->wq.service == qp->wq.service ? peer : NULL;
}

/* 10 us at 1, growing by a half and a third in turn from 2 on; 0 is the longest. */
static u64 pause_ns(unsigned int code)
{
	u64 ns = code ? (code % 2 ? 15000ULL : 10000ULL) << code / 2 : 10000ULL << 16;

	return ns < SHORTEST_PAUSE_NS ? SHORTEST_PAUSE_NS : ns;
}

static enum mlx5_result exchange(struct requester *self)
{
	struct mlx5_packet *packet = &self->packet;
	bool fetches = mlx5_fetches(packet->opcode);
	struct mlx5_function *fn = self->fn;
	struct mlx5_object *peer = carry(&fn, self->qp, fetches ? 0 : packet->size);
	enum mlx5_result answer = RESULT_NO_ANSWER;

	if (peer && mlx5_qp_can_receive(peer))
		answer = mlx5_respond(fn, peer, packet);
	if (self->qp->wq.service == SERVICE_UC)
		return RESULT_OK;
	if (answer == RESULT_NO_ANSWER)
		return answer;
	if (answer == RESULT_NOT_READY)
		self->pause_ns = pause_ns(QPC(peer, min_rnr_nak));
	peer = carry(&fn, peer, fetches && !answer ? packet->size : 0);
	return peer == self->qp ? answer : RESULT_NO_ANSWER;
}

static u64 timeout_ns(const struct requester *self)
{
	const u8 *path = AT(qpc, self->state->context, primary_address_path);
	unsigned int log = GET(ads, path, ack_timeout);

	return log ? cx_bit(LOG_TIMEOUT_UNIT_NS + log) : FOR_EVER_NS;
}

/* Adaptive retransmission tries sooner than the QP's timeout, and doubles its wait up to that. */
static enum mlx5_result await_answer(struct requester *self)
{
	u64 *patience = &self->state->requester.patience_ns;

	*patience = *patience ? 2 * *patience : FIRST_ADAPTIVE_NS;
	if (mlx5_is_ib(self->fn) || *patience > timeout_ns(self))
		*patience = timeout_ns(self);
	self->state->requester.unanswered = true;
	mlx5_qp_wait(self->fn, self->qp, *patience);
	return RESULT_UNFINISHED;
}

static bool may_retry(struct requester *self)
{
	return self->state->requester.retries++ < QPC(self->qp, retry_count);
}

static bool survives_silence(struct requester *self)
{
	self->state->requester.unanswered = false;
	if (self->state->requester.patience_ns < timeout_ns(self)) {
		COUNT(self->fn, roce_adp_retrans);
		return true;
	}
	COUNT(self->fn, local_ack_timeout_err);
	if (!mlx5_is_ib(self->fn))
		COUNT(self->fn, roce_adp_retrans_to);
	return may_retry(self);
}

static enum mlx5_result handle_refusal(struct requester *self, enum mlx5_result answer)
{
	unsigned int limit = QPC(self->qp, rnr_retry);

	switch (answer) {
	case RESULT_NO_ANSWER:
		return await_answer(self);
	case RESULT_NOT_READY:
		COUNT(self->fn, rnr_nak_retry_err);
		if (limit != RETRY_FOR_EVER && self->state->requester.not_ready_retries++ >= limit)
			return answer;
		self->state->requester.retries = 0;
		self->state->requester.patience_ns = 0;
		mlx5_qp_wait(self->fn, self->qp, self->pause_ns);
		return RESULT_UNFINISHED;
	case RESULT_OUT_OF_SEQUENCE:
		COUNT(self->fn, packet_seq_err);
		if (!may_retry(self))
			return RESULT_NO_ANSWER;
		mlx5_qp_wait(self->fn, self->qp, SHORTEST_PAUSE_NS);
		return RESULT_UNFINISHED;
	default:
		return answer;
	}
}

static enum mlx5_result send_packet(struct requester *self)
{
	struct mlx5_access access = mlx5_qp_access(self->fn, self->qp, RIGHT_LOCAL_WRITE);
	struct mlx5_packet *packet = &self->packet;
	struct mlx5_qp *state = self->state;
	enum mlx5_result answer;

	if (!build_packet(self))
		return RESULT_LOCAL_PROTECTION;
	answer = exchange(self);
	/* A QP that is connected to itself may have failed as the responder, and is flushed. */
	if (self->qp->wq.state != QP_RTS)
		return RESULT_UNFINISHED;
	if (answer)
		return handle_refusal(self, answer);
	if (mlx5_fetches(packet->opcode) &&
	    !mlx5_scatter(&access, &self->buffers, state->requester.done, packet->data,
			  packet->size))
		return RESULT_LOCAL_PROTECTION;

	state->requester.psn = (packet->psn + 1) & MLX5_PSN_MASK;
	state->requester.done += packet->size;
	state->requester.retries = 0;
	state->requester.not_ready_retries = 0;
	state->requester.patience_ns = 0;
	return RESULT_OK;
}

enum mlx5_result mlx5_request(struct mlx5_function *fn, struct mlx5_object *qp,
			      struct mlx5_wqe *wqe, unsigned int *budget)
{
	struct requester self;
	enum mlx5_result result = RESULT_OK;
	u64 size;

	self.fn = fn;
	self.qp = qp;
	self.state = qp->state;
	if (!parse(&self, wqe))
		return mlx5_wqe_refuse(fn, qp, wqe);
	size = self.buffers.size;
	/* The guest may have shortened a WQE that was half sent. */
	if (size > cx_bit(MLX5_LOG_MESSAGE_SIZE) || size < self.state->requester.done ||
	    (mlx5_is_atomic(wqe->opcode) && (size != sizeof(u64) || self.state->requester.done)))
		return RESULT_LOCAL_LENGTH;
	if (self.state->requester.unanswered && !survives_silence(&self))
		return RESULT_NO_ANSWER;

	for (self.packet.last = false; !result && !self.packet.last; --*budget) {
		if (!*budget) {
			mlx5_qp_wait(fn, qp, 0);
			return RESULT_UNFINISHED;
		}
		result = send_packet(&self);
	}
	wqe->bytes = size;
	return result;
}
