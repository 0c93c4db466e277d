# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash source-path=SCRIPTDIR/.. disable=SC2034 # for the tests
# What a shell test sources that needs no card. An RDMA port is DEVICE/PORT.

TEST_DIR=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/..
PATH=$TEST_DIR:$PATH
IB=/sys/class/infiniband
NET=/sys/class/net
KTAP_HELPERS=$TEST_DIR/../kselftest/ktap_helpers.sh
[[ -e $KTAP_HELPERS ]] || KTAP_HELPERS=$TEST_DIR/lib/ktap.sh

# shellcheck source=/dev/null
source "$KTAP_HELPERS"
source "$TEST_DIR/lib/harness.sh"
source "$TEST_DIR/lib/expect.sh"
source "$TEST_DIR/lib/speed.sh"

delete_netdev()
{
	[[ ! -e $NET/$1 ]] || ip link del dev "$1"
}
