// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>

#include "refusal.h"

void cx_word_refusal(char *reason, const char *command, int status, const char *format,
		     va_list args)
{
	char why[160];

	vsnprintf(why, sizeof(why), format, args);
	snprintf(reason, CX_REASON_SIZE, "%s: %s (status %#x)", command, why, status);
}
