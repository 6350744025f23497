/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The calls on host arrays, which check their arguments and pass a task to the back end. */
#include "config.h"

#include "arrays.h"
#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

#include <string.h>

_Static_assert((int)FN_PDF == STABLE_PDF && (int)FN_LOGPDF == STABLE_LOGPDF &&
                   (int)FN_CDF == STABLE_CDF && (int)FN_LOGCDF == STABLE_LOGCDF &&
                   (int)FN_SF == STABLE_SF && (int)FN_LOGSF == STABLE_LOGSF &&
                   (int)FN_QUANTILE == STABLE_QUANTILE && (int)FN_ISF == STABLE_ISF &&
                   (int)FN_ILOGCDF == STABLE_ILOGCDF && (int)FN_ILOGSF == STABLE_ILOGSF,
               "the kernels number the functions as the header does");

static inline bool takes_fn(const scl_task *task)
{
    if (scl_row_of(task)->gradient)
        return task->fn == STABLE_LOGPDF || task->fn == STABLE_LOGCDF || task->fn == STABLE_LOGSF;
    return (unsigned)task->fn <= STABLE_ISF || task->fn == STABLE_ILOGCDF ||
           task->fn == STABLE_ILOGSF;
}

stable_status scl_check_fn(const scl_task *task)
{
    if (takes_fn(task))
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "fn is %d; it must be %s", (int)task->fn,
                    scl_row_of(task)->gradient
                        ? "STABLE_LOGPDF (1), STABLE_LOGCDF (3) or STABLE_LOGSF (5)"
                        : "from STABLE_PDF (0) to STABLE_ISF (7), STABLE_ILOGCDF (14) or "
                          "STABLE_ILOGSF (15)");
}

static inline stable_status submit(const stable_ctx *ctx, scl_backend *backend,
                                   const scl_task *task)
{
    if (!takes_fn(task))
        return scl_check_fn(task);
    if (task->n == 0)
        return STABLE_OK;
    const stable_array *x = task->arrays ? task->arrays->x : NULL;
    if (scl_row_of(task)->x && !(x ? x->data : task->x))
        return scl_fail_null("x");
    if (!(task->arrays ? task->arrays->y->data : task->y))
        return scl_fail_null("y");
    SCL_QUICK_GUARD();
    return backend->ops->run(backend, ctx->threads, task);
}

static inline stable_status submit_for_dist(const stable_dist *dist, scl_task *task)
{
    if (!dist)
        return scl_fail_null("dist");
    task->law = &dist->law;
    return submit(dist->ctx, dist->backend, task);
}

static stable_status submit_for_each(stable_ctx *ctx, const scl_task *task)
{
    if (!ctx || (!task->params && task->n > 0))
        return scl_fail_null(ctx ? "params" : "ctx");
    return submit(ctx, ctx->backend, task);
}

/* For the calls that may take nanoseconds. With a member left out, a compiler clears the whole task
 * by a string instruction, which takes as long as a lookup. */
static inline scl_task plain_task(scl_task_kind kind, stable_fn fn, size_t n, const double *x,
                                  double *y)
{
    return (scl_task){kind, fn, n, NULL, NULL, x, NULL, y, 0, 0, NULL, NULL, false};
}

stable_status stable_eval(const stable_dist *dist, stable_fn fn, size_t n, const double *x,
                          double *y)
{
    scl_task task = plain_task(SCL_EVAL, fn, n, x, y);
    return submit_for_dist(dist, &task);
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
    scl_task task = plain_task(SCL_SAMPLE, 0, n, NULL, y);
    task.seed = seed, task.offset = offset;
    return submit_for_dist(dist, &task);
}

stable_status stable_sample_each(stable_ctx *ctx, uint64_t seed, uint64_t offset, size_t n,
                                 const stable_params *params, double *y)
{
    return submit_for_each(ctx, &(scl_task){SCL_SAMPLE_EACH, .n = n, .params = params, .y = y,
                                            .seed = seed, .offset = offset});
}

stable_status stable_cf(const stable_dist *dist, size_t n, const double *t, double *y)
{
    return submit_for_dist(dist, &(scl_task){SCL_CF, .n = n, .x = t, .y = y});
}

stable_status stable_evalf(const stable_dist *dist, stable_fn fn, size_t n, const float *x,
                           float *y)
{
    const stable_array in = scl_packed(x, STABLE_FLOAT), out = scl_packed(y, STABLE_FLOAT);
    const scl_arrays arrays = {.x = &in, .y = &out};
    return submit_for_dist(dist, &(scl_task){SCL_EVAL_FLOATS, fn, n, .arrays = &arrays});
}

stable_status stable_samplef(const stable_dist *dist, uint64_t seed, uint64_t offset, size_t n,
                             float *y)
{
    const stable_array out = scl_packed(y, STABLE_FLOAT);
    const scl_arrays arrays = {.y = &out, .offset = offset};
    return submit_for_dist(dist, &(scl_task){SCL_SAMPLE_FLOATS, .n = n, .seed = seed,
                                             .offset = offset, .arrays = &arrays});
}

stable_status stable_grad_of(const stable_dist *dist, stable_fn fn, size_t n, const double *x,
                             stable_gradient *y)
{
    return submit_for_dist(dist, &(scl_task){SCL_GRAD, fn, n, .x = x, .y = (double *)y});
}

stable_status stable_grad_of_each(stable_ctx *ctx, stable_fn fn, size_t n,
                                  const stable_params *params, const double *x, stable_gradient *y)
{
    return submit_for_each(
        ctx, &(scl_task){SCL_GRAD_EACH, fn, n, .params = params, .x = x, .y = (double *)y});
}

stable_status stable_grad(const stable_dist *dist, size_t n, const double *x, stable_gradient *y)
{
    return stable_grad_of(dist, STABLE_LOGPDF, n, x, y);
}

stable_status stable_grad_each(stable_ctx *ctx, size_t n, const stable_params *params,
                               const double *x, stable_gradient *y)
{
    return stable_grad_of_each(ctx, STABLE_LOGPDF, n, params, x, y);
}

stable_status stable_loglik(const stable_dist *dist, size_t n, const double *x,
                            const double *weights, double *loglik, double gradient[4])
{
    if (!loglik)
        return scl_fail_null("loglik");
    double sums[5] = {0};
    scl_task task = {gradient ? SCL_LOGLIK_GRAD : SCL_LOGLIK,
                     STABLE_LOGPDF,
                     n,
                     .x = x,
                     .weights = weights,
                     .y = sums};
    const stable_status status = submit_for_dist(dist, &task);
    *loglik = sums[0];
    if (gradient)
        memcpy(gradient, sums + 1, 4 * sizeof *gradient);
    return status;
}
