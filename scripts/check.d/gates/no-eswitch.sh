# SPDX-License-Identifier: GPL-2.0-only
# shellcheck disable=SC2034 # scripts/check reads the settings
# The whole queue compiles without the e-switch and bonding, built in.

. "$TOP/scripts/check.d/lib/compile.sh"

TIER=slow
SCOPE=queue
CONFIGURATION=no-eswitch
OPTIONS=(
	'# CONFIG_MLX5_ESWITCH is not set' '# CONFIG_BONDING is not set' '# CONFIG_MODULES is not set'
	CONFIG_MLX5_CORE_EN=y CONFIG_MLX5_INFINIBAND=y
)
LEFT_OUT=/mlx5/
