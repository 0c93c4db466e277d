/* SPDX-License-Identifier: GPL-2.0-only */
/* The mlx4 firmware model, as its host sees it. One card must not be called from two threads. */
#ifndef CX_MLX4_H
#define CX_MLX4_H

#include "../core/host.h"
#include "../core/request.h"

/* What firmware can claim; no card has more than two. */
#define MLX4_PORTS		15
#define MLX4_VECTORS		16
#define MLX4_DEVICE_ID		0x1003

#define MLX4_CONTROL_BAR	0
#define MLX4_CONTROL_SIZE	0x100000
#define MLX4_UAR_BAR		2
#define MLX4_LOG_UAR_MIB	2
#define MLX4_UAR_SIZE		(0x100000 << MLX4_LOG_UAR_MIB)
/* The host may put these in the control BAR. */
#define MLX4_MSIX_TABLE		0x7c000
#define MLX4_MSIX_PBA		0x7d000

struct mlx4_config {
	u32 ports;
	bool infiniband;
	u32 mbps[2];		/* of the first port, and of the others */
	u32 khz;
	u32 cmd_rev;
	u8 serial;		/* keeps the addresses of a machine's cards apart */
};

struct mlx4_card;

/* Returns NULL, and sets @error, if there can be no such card. */
struct mlx4_card *mlx4_card_create(const struct mlx4_config *config, const struct cx_host *host,
				   void *pci, const char **error);
void mlx4_card_destroy(struct mlx4_card *card);
void mlx4_pci_reset(struct mlx4_card *card);

/* Aligned big-endian dwords */
u32 mlx4_bar_read(struct mlx4_card *card, unsigned int bar, u64 offset);
void mlx4_bar_write(struct mlx4_card *card, unsigned int bar, u64 offset, u32 value);

/* Serves a nicctl request; false if it was rejected. */
bool mlx4_control(struct mlx4_card *card, struct cx_request *req);

#endif
