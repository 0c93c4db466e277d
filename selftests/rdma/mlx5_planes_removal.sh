#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only
# A device that is being removed is no longer listed, but its index still finds it.

source "$(dirname "$0")/lib.sh"

card_with_planes()
{
	report_hangs_soon
	smi_device
}

# Its MAD devices are the first to go. A pause would miss the moment.
await_removal()
{
	local devices=(/sys/class/infiniband_mad/*) start=$SECONDS count

	count=${#devices[@]}
	"$@" &
	while ((${#devices[@]} >= count)); do
		((SECONDS - start < DEADLINE_SECONDS)) || fail "the removal did not start"
		devices=(/sys/class/infiniband_mad/*)
	done
}

# request_during REQUEST ACTION...: which removes a device. Leaves STATUS, that of the request.
request_during()
{
	local folder batch late

	folder=$(mktemp -d)
	defer rm -r "$folder"
	mkfifo "$folder/batch"
	# It looks up the indexes before it opens its batch.
	rdma --batch "$folder/batch" 2>/dev/null &
	late=$!
	exec {batch}>"$folder/batch"

	await_removal "${@:2}"
	echo "$1" >&"$batch"
	exec {batch}>&-
	wait $!
	wait "$late" && STATUS=0 || STATUS=$?
	[[ ! -e $IB/$SMI ]] || fail "the SMI device is left"

	ib_card
	rdma dev add "$SMI" type SMI parent "${PARENT%/*}"
}

an_smi_device_is_deleted_once()
{
	request_during "dev del $SMI" rdma dev del "$SMI"
	((STATUS != 0)) || fail "it was deleted twice"
}

an_smi_device_can_be_deleted_as_its_parent_goes()
{
	request_during "dev del $SMI" rebind_card
	((STATUS != 0)) || fail "it was deleted twice"
}

an_smi_device_can_be_added_as_its_parent_goes()
{
	rdma dev del "$SMI"
	request_during "dev add $SMI type SMI parent ${PARENT%/*}" rebind_card
}

fixture card_with_planes
check an_smi_device_is_deleted_once
check an_smi_device_can_be_deleted_as_its_parent_goes
check an_smi_device_can_be_added_as_its_parent_goes
run_checks
