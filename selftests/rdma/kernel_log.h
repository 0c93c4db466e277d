/* SPDX-License-Identifier: GPL-2.0-only */
/* Reads what the kernel has logged since the last look. @log is /dev/kmsg, opened for reading. */
#ifndef SELFTESTS_RDMA_KERNEL_LOG_H
#define SELFTESTS_RDMA_KERNEL_LOG_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static inline bool skip_old_messages(int log)
{
	return !fcntl(log, F_SETFL, O_NONBLOCK) && lseek(log, 0, SEEK_END) >= 0;
}

/* It lasts until the next call. NULL if there is none. */
static inline const char *next_message(int log)
{
	static char record[8192];
	ssize_t length = read(log, record, sizeof(record) - 1);

	if (length < 0 && errno == EPIPE)
		return "some messages were overwritten";
	if (length <= 0)
		return NULL;

	record[length] = '\0';
	record[strcspn(record, "\n")] = '\0';
	return record + strcspn(record, ";") + 1;
}

static inline bool is_trouble(const char *message)
{
	static const char * const signs[] = {
		"WARNING:", "BUG:", "UBSAN:", "Oops", "Call Trace:", "Call trace:",
		"INFO: task ", "INFO: rcu_", "unregister_netdevice: waiting", NULL,
	};
	const char * const *sign;

	for (sign = signs; *sign; sign++) {
		if (strstr(message, *sign))
			return true;
	}
	return false;
}

/* If a new message is a warning, prints it and the rest. */
static inline bool kernel_has_warned(int log)
{
	const char *message;
	bool warned = false;

	while ((message = next_message(log))) {
		warned = warned || is_trouble(message);
		if (warned)
			printf("# kernel: %s\n", message);
	}
	return warned;
}

#endif
