// SPDX-License-Identifier: GPL-2.0-only
/* Objects that are nothing but an id. */
#include "queue.h"

static const struct mlx5_command commands[] = {
	{ COMMAND(ALLOC_PD, 0x800, alloc_pd), .creates = OBJ_PD },
	{ COMMAND(DEALLOC_PD, 0x801, dealloc_pd), DESTROYS(OBJ_PD) },
	{ COMMAND(ALLOC_UAR, 0x802, alloc_uar), .creates = OBJ_UAR },
	{ COMMAND(DEALLOC_UAR, 0x803, dealloc_uar), DESTROYS(OBJ_UAR) },
	{ COMMAND(ALLOC_XRCD, 0x80e, alloc_xrcd), NEEDS(xrc), .creates = OBJ_XRCD },
	{ COMMAND(DEALLOC_XRCD, 0x80f, dealloc_xrcd), DESTROYS(OBJ_XRCD) },
	{ COMMAND(ALLOC_TRANSPORT_DOMAIN, 0x816, alloc_transport_domain),
	  NEEDS(log_max_transport_domain), .creates = OBJ_TRANSPORT_DOMAIN },
	{ COMMAND(DEALLOC_TRANSPORT_DOMAIN, 0x817, dealloc_transport_domain),
	  DESTROYS(OBJ_TRANSPORT_DOMAIN) },
	{ NULL }
};

const struct mlx5_feature mlx5_resources_feature = { .commands = commands };
