// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>
#include <string.h>

#include "ledger.h"

/* "Internal error", on mlx4 and mlx5 alike */
#define DEFAULT_STATUS		1

static struct cx_entry *find(struct cx_ledger *ledger, const char *name)
{
	for (unsigned int i = 0; i < ledger->size; i++)
		if (!strcmp(ledger->entries[i].name, name))
			return &ledger->entries[i];
	return NULL;
}

void cx_ledger_add(struct cx_ledger *ledger, const char *name)
{
	assert(ledger->size < CX_LEDGER_SIZE);
	ledger->entries[ledger->size++].name = name;
}

/* Counts one use, and returns the fault to inject into it, or 0. */
unsigned int cx_ledger_use(struct cx_ledger *ledger, const char *name)
{
	struct cx_entry *entry = find(ledger, name);
	unsigned int fault;

	assert(entry);
	entry->uses++;
	fault = entry->fault;
	if (!fault)
		return 0;
	if (entry->countdown) {
		if (--entry->countdown)
			return 0;
		entry->fault = 0;
	}
	ledger->injected++;
	return fault;
}

static struct cx_entry *find_or_reject(struct cx_ledger *ledger, struct cx_request *req,
				       const char *name)
{
	struct cx_entry *entry = find(ledger, name);

	if (!entry)
		cx_reject(req, "the model has no command or register named '%s'", name);
	return entry;
}

bool cx_ledger_serve_uses(struct cx_ledger *ledger, struct cx_request *req)
{
	struct cx_entry *entry = find_or_reject(ledger, req, req->name);

	return entry && cx_serve_count(req, entry->uses);
}

/* Ends @text at its first colon, and returns the rest or NULL. */
static char *split(char *text)
{
	char *colon = text ? strchr(text, ':') : NULL;

	if (!colon)
		return NULL;
	*colon = '\0';
	return colon + 1;
}

static bool arm(struct cx_ledger *ledger, struct cx_request *req)
{
	u64 countdown = 1, fault = DEFAULT_STATUS;
	char name[CX_TEXT_SIZE], *nth, *status;
	struct cx_entry *entry;

	snprintf(name, sizeof(name), "%s", req->value);
	nth = split(name);
	status = split(nth);
	entry = find_or_reject(ledger, req, name);
	if (!entry)
		return false;
	if (nth && !cx_parse_number(nth, UINT32_MAX, &countdown))
		return cx_reject(req, "expected which use is to fail, or 0 for all, not '%s'", nth);
	if (status && !strcmp(status, "timeout"))
		fault = CX_TIMEOUT;
	else if (status && (!cx_parse_number(status, UINT8_MAX, &fault) || !fault))
		return cx_reject(req, "expected timeout or a status from 1 to 255, not '%s'",
				 status);
	entry->fault = (unsigned int)fault;
	entry->countdown = countdown;
	return true;
}

static bool list_armed(const struct cx_ledger *ledger, struct cx_request *req)
{
	size_t used = 0;

	cx_reply(req, "none");
	for (unsigned int i = 0; i < ledger->size && used < sizeof(req->reply); i++)
		if (ledger->entries[i].fault)
			used += snprintf(req->reply + used, sizeof(req->reply) - used, "%s%s",
					 used ? " " : "", ledger->entries[i].name);
	return true;
}

bool cx_ledger_serve_fail(struct cx_ledger *ledger, struct cx_request *req)
{
	if (!req->value)
		return list_armed(ledger, req);
	if (strcmp(req->value, "none") != 0)
		return arm(ledger, req);
	for (unsigned int i = 0; i < ledger->size; i++)
		ledger->entries[i].fault = 0;
	return true;
}
