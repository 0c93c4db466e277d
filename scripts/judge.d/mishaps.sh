# SPDX-License-Identifier: GPL-2.0-only
# Programs that meet a failover, a VLAN, a wrong MTU, or the loss of their card.

# Only on a second CPU can a program ring its doorbell in the midst of an unbind.
judge() {
	boot mishaps --cpus 2 --nic mlx5,ports=2,vfs=1,wire=a --nic mlx5,wire=a -- mishaps
	report mishaps
}
