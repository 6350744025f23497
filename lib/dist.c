/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "cpu/isa.h"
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
    stable_dist *fresh = malloc(sizeof *fresh);
    if (fresh)
        backend->isa->prepare(params, &fresh->law.constants);
    if (!fresh || !scl_law_attach(&fresh->law, &backend->shapes, &backend->isa->stable, 0)) {
        free(fresh);
        return scl_fail_memory("a dist");
    }
    fresh->ctx = scl_ctx_retain(ctx), fresh->backend = backend, fresh->params = *params;
    *dist = fresh;
    return STABLE_OK;
}

stable_status stable_dist_create(stable_ctx *ctx, const stable_params *params, stable_dist **dist)
{
    if (!dist)
        return scl_fail_null("dist");
    *dist = NULL;
    return ctx ? scl_dist_create(ctx, ctx->backend, params, dist) : scl_fail_null("ctx");
}

static void release(stable_dist *dist, bool may_return)
{
    if (!dist)
        return;
    scl_law_detach(&dist->law, may_return);
    stable_ctx_destroy(dist->ctx);
    free(dist);
}

void stable_dist_destroy(stable_dist *dist)
{
    release(dist, true);
}

void scl_dist_discard(stable_dist *dist)
{
    release(dist, false);
}
