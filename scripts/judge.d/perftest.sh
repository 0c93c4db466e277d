# SPDX-License-Identifier: GPL-2.0-only
# perftest on a hardware LAG, with its peer on another card.

judge() {
	boot perftest --nic mlx5,ports=2,wire=a --nic mlx5,wire=a -- perftest
	report perftest
}
