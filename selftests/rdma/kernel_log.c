// SPDX-License-Identifier: GPL-2.0-only
/* For shell tests, which keep /dev/kmsg open and pass it as standard input. */
#include "kernel_log.h"

int main(int argc, char **argv)
{
	const char *action = argc == 2 ? argv[1] : "";
	const char *message;

	if (!strcmp(action, "start"))
		return !skip_old_messages(STDIN_FILENO);
	if (!strcmp(action, "check"))
		return kernel_has_warned(STDIN_FILENO);
	if (strcmp(action, "print") != 0) {
		fputs("usage: kernel_log start|check|print </dev/kmsg\n", stderr);
		return 2;
	}

	while ((message = next_message(STDIN_FILENO)))
		puts(message);
	return 0;
}
