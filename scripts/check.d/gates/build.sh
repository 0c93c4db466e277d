# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The patch compiles without the later ones, and W=1 has nothing new to say.

. "$TOP/scripts/check.d/lib/compile.sh"

TIER=quick
