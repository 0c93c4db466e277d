/* SPDX-License-Identifier: GPL-2.0-only */
/* InfiniBand link rates. */
#ifndef CX_IB_RATE_H
#define CX_IB_RATE_H

#include "request.h"

struct cx_ib_rate {
	unsigned int speed;	/* the bit of a speed mask: 0 is SDR, 8 is XDR */
	unsigned int lanes;
};

u32 cx_ib_rate_mbps(struct cx_ib_rate rate);
bool cx_ib_rate_from_mbps(u32 mbps, struct cx_ib_rate *rate);
bool cx_ib_rate_serve(struct cx_request *req, struct cx_ib_rate *rate);

#endif
