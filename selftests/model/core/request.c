// SPDX-License-Identifier: GPL-2.0-only
#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "request.h"

/* @text need not end within CX_TEXT_SIZE bytes. */
void cx_request_init(struct cx_request *req, unsigned int port, const char *text)
{
	char *equals;

	*req = (struct cx_request){ .port = port, .key = req->text };
	snprintf(req->text, sizeof(req->text), "%.*s", CX_TEXT_SIZE - 1, text);
	equals = strchr(req->text, '=');
	if (equals) {
		*equals = '\0';
		req->value = equals + 1;
	}
}

/* A @key that ends in a dot stands for a family of keys. */
bool cx_request_matches(struct cx_request *req, const char *key)
{
	size_t length = strlen(key);

	if (key[length - 1] != '.')
		return !strcmp(req->key, key);
	if (strncmp(req->key, key, length) != 0)
		return false;
	req->name = req->key + length;
	return true;
}

bool cx_reply(struct cx_request *req, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(req->reply, sizeof(req->reply), format, args);
	va_end(args);
	return true;
}

bool cx_reject(struct cx_request *req, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(req->reply, sizeof(req->reply), format, args);
	va_end(args);
	return false;
}

/* Decimal, or hexadecimal after 0x. */
bool cx_parse_number(const char *text, u64 max, u64 *number)
{
	char *end;
	u64 value;

	if (!isdigit((unsigned char)text[0]))
		return false;
	errno = 0;
	value = strtoull(text, &end, strncmp(text, "0x", 2) ? 10 : 16);
	if (errno || *end || value > max)
		return false;
	*number = value;
	return true;
}

bool cx_serve_count(struct cx_request *req, u64 count)
{
	if (req->value)
		return cx_reject(req, "can only be read");
	return cx_reply(req, "%llu", count);
}

bool cx_serve_u64(struct cx_request *req, u64 *variable, u64 max)
{
	if (!req->value)
		return cx_serve_count(req, *variable);
	return cx_parse_number(req->value, max, variable) ||
	       cx_reject(req, "expected a number from 0 to %llu", max);
}

bool cx_serve_u32(struct cx_request *req, u32 *variable, u32 max)
{
	u64 wide = *variable;
	bool served = cx_serve_u64(req, &wide, max);

	*variable = (u32)wide;
	return served;
}

bool cx_serve_switch(struct cx_request *req, bool *variable, const char *off, const char *on)
{
	if (!req->value)
		return cx_reply(req, "%s", *variable ? on : off);
	if (strcmp(req->value, off) != 0 && strcmp(req->value, on) != 0)
		return cx_reject(req, "expected %s or %s", off, on);
	*variable = !strcmp(req->value, on);
	return true;
}
