/* SPDX-License-Identifier: GPL-2.0-only */
/* strerrorname_np() is too new for the hosts that need these programs most. */
#ifndef SELFTESTS_RDMA_ERRNO_NAME_H
#define SELFTESTS_RDMA_ERRNO_NAME_H

#include "uverbs.h"

#define NAMED(err) { err, #err }

/* A number without a name lasts until the next call. */
static inline const char *errno_name(int err)
{
	static const struct {
		int number;
		const char *name;
	} errnos[] = {
		NAMED(EACCES), NAMED(EAGAIN), NAMED(EBUSY), NAMED(ECANCELED), NAMED(EFAULT),
		NAMED(EINTR), NAMED(EINVAL), NAMED(EIO), NAMED(EMFILE), NAMED(ENFILE),
		NAMED(ENODATA), NAMED(ENODEV), NAMED(ENOENT), NAMED(ENOLINK), NAMED(ENOMEM),
		NAMED(ENOSPC), NAMED(ENOTTY), NAMED(ENXIO), NAMED(EOPNOTSUPP), NAMED(EPERM),
		NAMED(EPROTONOSUPPORT), NAMED(EREMOTEIO), NAMED(ETIMEDOUT),
	};
	static char number[16];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(errnos); i++) {
		if (errnos[i].number == err)
			return errnos[i].name;
	}
	snprintf(number, sizeof(number), "%d", err);
	return number;
}

#endif
