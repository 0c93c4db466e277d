/* SPDX-License-Identifier: GPL-2.0-only */
/* How often a function has used each command and register, and which use is to fail. */
#ifndef CX_LEDGER_H
#define CX_LEDGER_H

#include "request.h"

#define CX_LEDGER_SIZE		192
/* In place of a firmware status: the command gets no answer. */
#define CX_TIMEOUT		0x100

struct cx_entry {
	const char *name;
	u64 uses;
	unsigned int fault;	/* a status, CX_TIMEOUT, or 0 for none */
	u64 countdown;		/* 0: every use fails */
};

struct cx_ledger {
	struct cx_entry entries[CX_LEDGER_SIZE];
	unsigned int size;
	u64 injected;
};

void cx_ledger_add(struct cx_ledger *ledger, const char *name);
unsigned int cx_ledger_use(struct cx_ledger *ledger, const char *name);
bool cx_ledger_serve_uses(struct cx_ledger *ledger, struct cx_request *req);
bool cx_ledger_serve_fail(struct cx_ledger *ledger, struct cx_request *req);

#endif
