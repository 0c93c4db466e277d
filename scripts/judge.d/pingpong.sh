# SPDX-License-Identifier: GPL-2.0-only
# rdma-core's example programs, between two RoCE cards whose clocks differ.

judge() {
	boot pingpong --nic mlx5,wire=a,khz=250000 --nic mlx5,wire=a -- pingpong
	report pingpong
}
