/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

#include <stdlib.h>

stable_status scl_dist_create(stable_ctx *ctx, scl_backend *backend, const stable_params *params,
                              stable_dist **dist)
{
    SCL_QUICK_GUARD();
    *dist = NULL;
    const stable_status status = scl_check_params(params);
    if (status != STABLE_OK)
        return status;
    struct {
        stable_dist dist;
        scl_law law;
    } *block = malloc(sizeof *block);
    if (!block)
        return scl_fail_memory("a dist");
    scl_law_init(&block->law, backend->isa, params);
    block->dist = (stable_dist){scl_ctx_retain(ctx), backend, *params, &block->law, NULL};
    *dist = &block->dist;
    return STABLE_OK;
}

stable_status stable_dist_create(stable_ctx *ctx, const stable_params *params, stable_dist **dist)
{
    if (!dist)
        return scl_fail_null("dist");
    *dist = NULL;
    return ctx ? scl_dist_create(ctx, ctx->backend, params, dist) : scl_fail_null("ctx");
}

void stable_dist_destroy(stable_dist *dist)
{
    if (!dist)
        return;
    if (dist->device_state)
        dist->backend->ops->forget(dist->device_state);
    scl_law_free(dist->law);
    stable_ctx_destroy(dist->ctx);
    free(dist);
}
