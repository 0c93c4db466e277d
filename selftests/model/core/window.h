/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * nicctl's window: a vendor-specific extended capability in each function's
 * configuration space. No driver uses it, so it works with or without one.
 */
#ifndef CX_WINDOW_H
#define CX_WINDOW_H

#define CX_WINDOW		0x200
#define CX_WINDOW_SIZE		0x200

/* Read only: CX_SIGNATURE, with its NUL */
#define CX_WINDOW_SIGNATURE	(CX_WINDOW + 0x08)
/* Writing a port number to this byte, or 0 for none, runs the request */
#define CX_WINDOW_RUN		(CX_WINDOW + 0x10)
/* Read only: this byte is 1 if the last request was rejected */
#define CX_WINDOW_REJECTED	(CX_WINDOW + 0x11)
/* KEY[=VALUE] before the run; the value or the error message after it */
#define CX_WINDOW_TEXT		(CX_WINDOW + 0x20)
#define CX_TEXT_SIZE		(CX_WINDOW_SIZE - 0x20)

#define CX_SIGNATURE		"CXMODEL"

#endif
