# SPDX-License-Identifier: GPL-2.0-only
# infiniband-diags on two InfiniBand cards.

judge() {
	boot diags --nic mlx5,link=ib,wire=a --nic mlx5,link=ib,wire=a -- diags
	report diags
}
