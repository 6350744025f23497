/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Laws, and the calls that check their arguments and pass a task to the back end. */
#include "config.h"

#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)FN_PDF == STABLE_PDF && (int)FN_LOGPDF == STABLE_LOGPDF &&
                   (int)FN_CDF == STABLE_CDF && (int)FN_LOGCDF == STABLE_LOGCDF &&
                   (int)FN_SF == STABLE_SF && (int)FN_LOGSF == STABLE_LOGSF &&
                   (int)FN_QUANTILE == STABLE_QUANTILE && (int)FN_ISF == STABLE_ISF,
               "the kernels number the functions as the header does");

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
    if (dist->backend->ops->forget)
        dist->backend->ops->forget(dist->backend, dist);
    scl_law_free(dist->law);
    stable_ctx_destroy(dist->ctx);
    free(dist);
}

stable_status scl_check_fn(stable_fn fn)
{
    if ((unsigned)fn <= STABLE_ISF)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT,
                    "fn is %d; it must be from STABLE_PDF (0) to STABLE_ISF (7)", (int)fn);
}

static inline stable_status submit(const stable_ctx *ctx, scl_backend *backend,
                                   const scl_task *task)
{
    if ((unsigned)task->fn > STABLE_ISF)
        return scl_check_fn(task->fn);
    if (task->n == 0)
        return STABLE_OK;
    if (!task->x && task->kind != SCL_SAMPLE)
        return scl_fail_null("x");
    if (!task->y)
        return scl_fail_null("y");
    SCL_QUICK_GUARD();
    return backend->ops->run(backend, ctx->threads, task);
}

static inline stable_status submit_for_dist(const scl_task *task)
{
    return task->dist ? submit(task->dist->ctx, task->dist->backend, task) : scl_fail_null("dist");
}

static stable_status submit_for_each(stable_ctx *ctx, const scl_task *task)
{
    if (!ctx || (!task->params && task->n > 0))
        return scl_fail_null(ctx ? "params" : "ctx");
    return submit(ctx, ctx->backend, task);
}

stable_status stable_eval(const stable_dist *dist, stable_fn fn, size_t n, const double *x,
                          double *y)
{
    return submit_for_dist(&(scl_task){SCL_EVAL, fn, n, .dist = dist, .x = x, .y = y});
}

stable_status stable_eval_each(stable_ctx *ctx, stable_fn fn, size_t n, const stable_params *params,
                               const double *x, double *y)
{
    return submit_for_each(ctx,
                           &(scl_task){SCL_EVAL_EACH, fn, n, .params = params, .x = x, .y = y});
}

stable_status stable_sample(const stable_dist *dist, uint64_t seed, uint64_t offset, size_t n,
                            double *y)
{
    return submit_for_dist(
        &(scl_task){SCL_SAMPLE, .n = n, .dist = dist, .y = y, .seed = seed, .offset = offset});
}

stable_status stable_grad(const stable_dist *dist, size_t n, const double *x, stable_gradient *y)
{
    return submit_for_dist(&(scl_task){SCL_GRAD, .n = n, .dist = dist, .x = x, .y = (double *)y});
}

stable_status stable_grad_each(stable_ctx *ctx, size_t n, const stable_params *params,
                               const double *x, stable_gradient *y)
{
    return submit_for_each(
        ctx, &(scl_task){SCL_GRAD_EACH, .n = n, .params = params, .x = x, .y = (double *)y});
}

stable_status stable_loglik(const stable_dist *dist, size_t n, const double *x,
                            const double *weights, double *loglik, double gradient[4])
{
    if (!loglik)
        return scl_fail_null("loglik");
    double sums[5] = {0};
    const scl_task task = {gradient ? SCL_LOGLIK_GRAD : SCL_LOGLIK,
                           .n = n,
                           .dist = dist,
                           .x = x,
                           .weights = weights,
                           .y = sums};
    const stable_status status = submit_for_dist(&task);
    *loglik = sums[0];
    if (gradient)
        memcpy(gradient, sums + 1, 4 * sizeof *gradient);
    return status;
}
