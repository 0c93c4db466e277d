# SPDX-License-Identifier: GPL-2.0-only
# make nicctl O=DIR	builds DIR/nicctl
# make check O=DIR	runs the unit tests; scripts/build-qemu builds the device itself

ifeq ($(O),)
$(error set O to a folder for the results)
endif

CFLAGS ?= -O2
FLAGS := -std=c11 -Wall -Wextra -Wno-unused-parameter -Werror

.PHONY: nicctl
nicctl:
	mkdir -p "$$O"
	$(CC) $(FLAGS) $(CFLAGS) $(LDFLAGS) -o "$$O/nicctl" nicctl.c core/request.c
