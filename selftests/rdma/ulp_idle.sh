#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A storage target in the kernel uses a card, though no process has it open.

source "$(dirname "$0")/lib.sh"

SRPT=/sys/kernel/config/target/srpt

srp_target()
{
	load_srpt
	if [[ ! -d ${SRPT%/*} ]]; then
		mount -t configfs none /sys/kernel/config || skip "needs configfs"
		defer umount /sys/kernel/config
	fi
	mkdir "$SRPT" || skip "srpt is set up already"
	defer rmdir "$SRPT"
}

set_listening_port()
{
	echo "$1" >"$SRPT/discovery_auth/rdma_cm_port"
}

a_module_that_is_only_loaded_does_not_use_the_card()
{
	ibspeed --idle "$PF0"
}

a_target_that_listens_uses_the_card()
{
	set_listening_port 5555
	defer set_listening_port 0
	expect_match "the use" "$(ibspeed --idle "$PF0" || true)" "in use: ib_srpt uses "
}

fixture srp_target
check a_module_that_is_only_loaded_does_not_use_the_card
check a_target_that_listens_uses_the_card
run_checks
