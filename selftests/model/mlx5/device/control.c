// SPDX-License-Identifier: GPL-2.0-only
/* nicctl: finds a request's key in the features' tables, and has the keys that watch a card. */
#include "device.h"

bool mlx5_control(struct mlx5_function *fn, struct cx_request *req)
{
	const struct mlx5_key *row = mlx5_key_at(mlx5_features, 0);
	bool served;

	for (size_t i = 1; row && !cx_request_matches(req, row->name); i++)
		row = mlx5_key_at(mlx5_features, i);
	if (!row)
		return cx_reject(req, "unknown key");
	if (req->port > 1 && !row->per_plane)
		return cx_reject(req, "this function has no port %u", req->port);

	served = row->serve(fn, req);
	mlx5_announce_changes(fn->card);
	return served;
}

static bool serve_commands(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, fn->commands);
}

static bool serve_writes(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, fn->writes);
}

static bool serve_uses(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_ledger_serve_uses(&fn->ledger, req);
}

static bool serve_refused(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, fn->card->refused);
}

static bool serve_fail(struct mlx5_function *fn, struct cx_request *req)
{
	if (!cx_ledger_serve_fail(&fn->ledger, req))
		return false;
	if (req->value)
		mlx5_answer_late(fn, STATUS_INTERNAL_ERROR);
	return true;
}

static bool serve_failed(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_count(req, fn->ledger.injected);
}

static bool serve_timeout_runs(struct mlx5_function *fn, struct cx_request *req)
{
	return cx_serve_switch(req, &fn->card->timeout_runs, "0", "1");
}

static const struct mlx5_key keys[] = {
	{ "commands", .serve = serve_commands },
	{ "commands.", .serve = serve_uses },
	{ "writes", .serve = serve_writes },
	{ "refused", .serve = serve_refused },
	{ "fail", .serve = serve_fail },
	{ "failed", .serve = serve_failed },
	{ "timeout_runs", .serve = serve_timeout_runs },
	{ NULL }
};

const struct mlx5_feature mlx5_control_feature = { .keys = keys };
