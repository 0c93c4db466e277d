# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What a shell test of a card sources. See README.rst.

TEST_DIR=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

source "$TEST_DIR/lib/common.sh"
source "$TEST_DIR/lib/card.sh"
source "$TEST_DIR/lib/lag.sh"
source "$TEST_DIR/lib/sriov.sh"
source "$TEST_DIR/lib/card_speed.sh"
source "$TEST_DIR/lib/netns.sh"
source "$TEST_DIR/lib/planes.sh"
source "$TEST_DIR/lib/second_opinion.sh"
source "$TEST_DIR/lib/throttling.sh"
