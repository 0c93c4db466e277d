// SPDX-License-Identifier: GPL-2.0-only
/* A function's life, from ENABLE_HCA to DISABLE_HCA. */
#include <string.h>

#include "device.h"

#define ISSI			1
#define MELLANOX_OUI		0x0002c9
#define MELLANOX_PCI_ID		0x15b3
#define PSID			"MT_MODEL00001"
#define ENDIANNESS_SIZE		16
#define LITTLE_ENDIAN_HOST	0
#define TEARDOWN_GRACEFUL	0
#define TEARDOWN_PREPARE_FAST	2

static void reset_driver_state(struct mlx5_function *fn)
{
	mlx5_objects_clear(&fn->objects);
	fn->phase = PHASE_DISABLED;
	fn->unanswered = 0;
	fn->vport.in_lag = false;
	fn->receive_root = 0;
	memset(fn->addresses, 0, sizeof(fn->addresses));
}

/* Takes the function from under its driver, if it has one. */
void mlx5_halt(struct mlx5_function *fn)
{
	reset_driver_state(fn);
	fn->halted = fn->halted || fn->command_queue;
	fn->command_queue = 0;
}

/* A PF takes its port, its e-switch, its VFs and SFs and its LAG with it. */
void mlx5_function_reset(struct mlx5_function *fn)
{
	reset_driver_state(fn);
	if (fn->kind != KIND_PF)
		return;

	if (fn->card->lag_owner == fn)
		fn->card->lag_owner = NULL;
	mlx5_port_reset(fn->port);
	for (unsigned int i = 0; i < fn->card->functions_per_port; i++) {
		struct mlx5_function *child = &fn->port->functions[i];

		child->provisioned = child == fn;
		child->sf = (struct mlx5_sf){ 0 };
		mlx5_vport_reset(child);
		if (child != fn)
			mlx5_halt(child);
	}
}

static int provision(struct mlx5_cmd *cmd, u32 number, bool provisioned)
{
	struct mlx5_function *child = mlx5_function_in_use(cmd->fn->port, number);

	if (cmd->fn->kind != KIND_PF || !child)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "it has no function %#x", number);
	child->provisioned = provisioned;
	if (provisioned && !child->vport.speed_written)
		mlx5_vport_start_speed(child);
	/* An SF is asked to stop instead. */
	if (!provisioned && child->kind == KIND_VF)
		mlx5_halt(child);
	mlx5_sf_announce(child);
	return STATUS_OK;
}

static int enable_hca(struct mlx5_cmd *cmd)
{
	u32 number = GET(enable_hca_in, cmd->in, function_id);
	struct mlx5_function *fn = cmd->fn;

	if (number)
		return provision(cmd, number, true);
	/* An SF's driver may start just as its PF is reset or disables it, and cannot tell. */
	if (!fn->provisioned && fn->kind == KIND_SF)
		return mlx5_decline(cmd, STATUS_BAD_SYS_STATE);
	if (!fn->provisioned)
		return mlx5_refuse(cmd, STATUS_BAD_SYS_STATE, "its PF has not enabled it");

	/* The last driver may have given up half way. */
	mlx5_function_reset(fn);
	mlx5_caps_latch(fn);
	if (fn->kind == KIND_PF)
		mlx5_port_adapt(fn->port);
	fn->phase = PHASE_ENABLED;
	mlx5_sf_announce(fn);
	return STATUS_OK;
}

static int disable_hca(struct mlx5_cmd *cmd)
{
	u32 number = GET(disable_hca_in, cmd->in, function_id);

	if (number)
		return provision(cmd, number, false);
	mlx5_function_reset(cmd->fn);
	mlx5_sf_announce(cmd->fn);
	return STATUS_OK;
}

static int init_hca(struct mlx5_cmd *cmd)
{
	if (cmd->fn->phase == PHASE_RUNNING)
		return mlx5_refuse(cmd, STATUS_BAD_SYS_STATE, "it is running already");
	cmd->fn->phase = PHASE_RUNNING;
	return STATUS_OK;
}

static int teardown_hca(struct mlx5_cmd *cmd)
{
	unsigned int profile = GET(teardown_hca_in, cmd->in, profile);

	/* The teardown itself is a write to the initialization segment. */
	if (profile == TEARDOWN_PREPARE_FAST && CAP(cmd->fn, fast_teardown))
		return STATUS_OK;
	if (profile != TEARDOWN_GRACEFUL)
		return mlx5_refuse_without(cmd, "this profile", "force_teardown or fast_teardown");
	mlx5_objects_clear(&cmd->fn->objects);
	cmd->fn->phase = PHASE_ENABLED;
	return STATUS_OK;
}

static int manage_pages(struct mlx5_cmd *cmd)
{
	if (GET(manage_pages_in, cmd->in, input_num_entries))
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "it has asked for no pages");
	return STATUS_OK;
}

static int query_issi(struct mlx5_cmd *cmd)
{
	SET(query_issi_out, cmd->out, current_issi, ISSI);
	SET(query_issi_out, cmd->out, supported_issi_dw0, cx_bit(ISSI));
	return STATUS_OK;
}

static int set_issi(struct mlx5_cmd *cmd)
{
	if (GET(set_issi_in, cmd->in, current_issi) != ISSI)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "only ISSI %d is supported", ISSI);
	return STATUS_OK;
}

static int query_adapter(struct mlx5_cmd *cmd)
{
	u8 *block = AT(query_adapter_out, cmd->out, query_adapter_struct);

	SET(query_adapter_param_block, block, ieee_vendor_id, MELLANOX_OUI);
	SET(query_adapter_param_block, block, vsd_vendor_id, MELLANOX_PCI_ID);
	memcpy(AT(query_adapter_param_block, block, vsd_contd_psid), PSID, sizeof(PSID));
	return STATUS_OK;
}

static int write_endianness(struct mlx5_cmd *cmd)
{
	if (cmd->in[0] != LITTLE_ENDIAN_HOST)
		return mlx5_refuse(cmd, STATUS_BAD_PARAM, "the host must be little-endian");
	return STATUS_OK;
}

static bool serve_khz(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_u32(req, &fn->card->config.khz, UINT32_MAX);
}

static void set_timeout_ms(u8 *timeout, u32 ms)
{
	SET(default_timeout, timeout, to_value, ms);
}

/* Older drivers take a timeout of 0 at its word. */
static int read_dtor(struct mlx5_cmd *cmd)
{
	set_timeout_ms(AT(dtor_reg, cmd->out, pcie_toggle_to), 2000);
	set_timeout_ms(AT(dtor_reg, cmd->out, health_poll_to), 250);
	set_timeout_ms(AT(dtor_reg, cmd->out, full_crdump_to), 60000);
	set_timeout_ms(AT(dtor_reg, cmd->out, fw_reset_to), 60000);
	set_timeout_ms(AT(dtor_reg, cmd->out, flush_on_err_to), 2000);
	set_timeout_ms(AT(dtor_reg, cmd->out, pci_sync_update_to), 30000);
	set_timeout_ms(AT(dtor_reg, cmd->out, tear_down_to), 3000);
	set_timeout_ms(AT(dtor_reg, cmd->out, fsm_reactivate_to), 5000);
	set_timeout_ms(AT(dtor_reg, cmd->out, reclaim_pages_to), 5000);
	set_timeout_ms(AT(dtor_reg, cmd->out, reclaim_vfs_pages_to), 120000);
	return STATUS_OK;
}

static const struct mlx5_command commands[] = {
	{ COMMAND(QUERY_ADAPTER, 0x101, query_adapter), .run = query_adapter },
	{ COMMAND(INIT_HCA, 0x102, init_hca), .run = init_hca, .before_init = true },
	{ COMMAND(TEARDOWN_HCA, 0x103, teardown_hca), .run = teardown_hca },
	{ COMMAND(ENABLE_HCA, 0x104, enable_hca), .run = enable_hca, .before_init = true },
	{ COMMAND(DISABLE_HCA, 0x105, disable_hca), .run = disable_hca, .before_init = true },
	/* The model keeps nothing in the guest's memory, so it asks for no pages. */
	{ COMMAND(QUERY_PAGES, 0x107, query_pages), .before_init = true },
	{ COMMAND(MANAGE_PAGES, 0x108, manage_pages), .run = manage_pages, .before_init = true },
	{ COMMAND(QUERY_ISSI, 0x10a, query_issi), .run = query_issi, .before_init = true },
	{ COMMAND(SET_ISSI, 0x10b, set_issi), .run = set_issi, .before_init = true },
	{ COMMAND(NOP, 0x80d, nop) },
	{ NULL }
};

static const struct mlx5_register registers[] = {
	{ REGISTER(HOST_ENDIANNESS, 0x7004, ENDIANNESS_SIZE), .write = write_endianness },
	{ REGISTER(DTOR, 0xc00e, BYTES(dtor_reg)), .read = read_dtor },
	{ NULL }
};

static const struct mlx5_key keys[] = {
	{ "khz", .serve = serve_khz },
	{ NULL }
};

const struct mlx5_feature mlx5_hca_feature = { commands, registers, keys };
