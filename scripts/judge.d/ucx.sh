# SPDX-License-Identifier: GPL-2.0-only
# UCX on a hardware LAG, with its peer on another card.

judge() {
	local ucx

	ucx=$("$TOP/scripts/fetch" --optional ucx)
	if [[ -z $ucx ]]; then
		tap ok "ucx # SKIP UCX and its rdma-core need micromamba, mamba or conda"
		return
	fi
	# Conda's programs need all of the host's glibc.
	boot ucx --nic mlx5,ports=2,wire=a --nic mlx5,wire=a,speed=400000 --share "$ucx" \
		--share /usr/lib/x86_64-linux-gnu -- ucx "$ucx"
	report ucx
}
