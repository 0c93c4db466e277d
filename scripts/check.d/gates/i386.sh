# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The whole queue compiles for 32-bit x86, as modules.

. "$TOP/scripts/check.d/lib/compile.sh"

TIER=slow
SCOPE=queue
CONFIGURATION=i386
OPTIONS=('# CONFIG_64BIT is not set' CONFIG_X86_32=y CONFIG_MLX5_CORE=m)
# rxe depends on 64BIT.
LEFT_OUT=/rxe/
