# SPDX-License-Identifier: GPL-2.0-only
# The Prometheus node exporter, on a card with planes that carries traffic.

judge() {
	local exporter card=mlx5,link=ib,planes=4,speed=400000,wire=a

	exporter=$("$TOP/scripts/fetch" node-exporter)
	boot node-exporter --nic "$card" --nic "$card" \
		--copy "$exporter/usr/bin/prometheus-node-exporter:/usr/bin/" -- node-exporter
	report node-exporter
}
