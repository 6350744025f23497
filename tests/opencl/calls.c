/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "calls.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In elements; Y is a whole number of gradients. */
enum { X_AT = 1, P_AT = 2, WEIGHTS_AT = 3, PARAMS_AT = 5, Y_AT = 42 };
enum { SEED = 7, STREAM_AT = 1001, GRADIENT = sizeof(stable_gradient) / sizeof(double) };

const stable_params call_law = {1.5, 1, 2, 0.25, STABLE_S0, 0};

static void *allocate(size_t n, size_t size)
{
    void *memory = calloc(n + 1, size);
    if (!memory)
        abort();
    return memory;
}

call_inputs call_inputs_make(size_t n, size_t miss_every)
{
    const call_inputs in = {n, allocate(n, sizeof(double)), allocate(n, sizeof(double)),
                            allocate(n, sizeof(double)), allocate(n, sizeof(stable_params))};
    unsigned short state[3] = {1, 2, 3};
    for (size_t i = 0; i < n; i++) {
        const bool miss = miss_every && i % miss_every == 0;
        const double u = erand48(state);
        in.x[i] = miss ? -400 - 50 * u : 3 / (1.01 - u) - 8;
        in.p[i] = miss ? 0 : u;
        in.weights[i] = i % 7 == 3 ? 0 : 2 * erand48(state);
        in.params[i] = (stable_params){
            0.6 + 1.3 * erand48(state), erand48(state) - 0.5, 1 + u, u, STABLE_S0, 0};
    }
    return in;
}

void call_inputs_free(call_inputs *in)
{
    free(in->x);
    free(in->p);
    free(in->weights);
    free(in->params);
}

size_t call_results(call_kind kind, size_t n)
{
    if (kind == CALL_LOGLIK || kind == CALL_LOGLIK_GRAD)
        return kind == CALL_LOGLIK ? 1 : 5;
    return kind >= CALL_GRAD ? GRADIENT * n : n;
}

stable_status call_on_host(stable_ctx *ctx, const stable_dist *dist, call_kind kind,
                           const call_inputs *in, double *y)
{
    switch (kind) {
    case CALL_LOGPDF:
        return stable_eval(dist, STABLE_LOGPDF, in->n, in->x, y);
    case CALL_CDF:
        return stable_eval(dist, STABLE_CDF, in->n, in->x, y);
    case CALL_QUANTILE:
        return stable_eval(dist, STABLE_QUANTILE, in->n, in->p, y);
    case CALL_SAMPLE:
        return stable_sample(dist, SEED, STREAM_AT, in->n, y);
    case CALL_SAMPLE_EACH:
        return stable_sample_each(ctx, SEED, STREAM_AT, in->n, in->params, y);
    case CALL_LOGLIK:
        return stable_loglik(dist, in->n, in->x, NULL, y, NULL);
    case CALL_EACH:
        return stable_eval_each(ctx, STABLE_LOGPDF, in->n, in->params, in->x, y);
    case CALL_GRAD:
        return stable_grad(dist, in->n, in->x, (stable_gradient *)y);
    case CALL_GRAD_EACH:
        return stable_grad_each(ctx, in->n, in->params, in->x, (stable_gradient *)y);
    case CALL_TAIL_GRAD:
        return stable_grad_of(dist, STABLE_LOGCDF, in->n, in->x, (stable_gradient *)y);
    case CALL_TAIL_GRAD_EACH:
        return stable_grad_of_each(ctx, STABLE_LOGSF, in->n, in->params, in->x,
                                   (stable_gradient *)y);
    default:
        return stable_loglik(dist, in->n, in->x, in->weights, y, y + 1);
    }
}

static cl_mem place(cl_command_queue queue, size_t at, size_t n, size_t size, const void *contents)
{
    char *copy = allocate(at + n, size);
    if (contents)
        memcpy(copy + at * size, contents, n * size);
    cl_mem buffer = new_buffer(queue, (at + n) * size, copy);
    free(copy);
    return buffer;
}

call_buffers call_buffers_make(cl_command_queue queue, const call_inputs *in)
{
    return (call_buffers){queue,
                          in->n,
                          place(queue, X_AT, in->n, sizeof(double), in->x),
                          place(queue, P_AT, in->n, sizeof(double), in->p),
                          place(queue, WEIGHTS_AT, in->n, sizeof(double), in->weights),
                          place(queue, PARAMS_AT, in->n, sizeof(stable_params), in->params),
                          place(queue, Y_AT, GRADIENT * (in->n + 1), sizeof(double), NULL)};
}

void call_buffers_free(call_buffers *buffers)
{
    cl_mem all[] = {buffers->x, buffers->p, buffers->weights, buffers->params, buffers->y};
    for (size_t i = 0; i < sizeof all / sizeof(cl_mem); i++)
        must_cl(clReleaseMemObject(all[i]));
}

stable_status call_enqueue(stable_ctx *ctx, const stable_dist *dist, call_kind kind,
                           const call_buffers *buffers, const cl_event *after, cl_event *event)
{
    const call_buffers b = *buffers;
    const cl_uint waits = after != NULL;
    switch (kind) {
    case CALL_LOGPDF:
    case CALL_CDF:
        return stable_enqueue_eval(dist, kind == CALL_CDF ? STABLE_CDF : STABLE_LOGPDF, b.n, b.x,
                                   X_AT, b.y, Y_AT, waits, after, event);
    case CALL_QUANTILE:
        return stable_enqueue_eval(dist, STABLE_QUANTILE, b.n, b.p, P_AT, b.y, Y_AT, waits, after,
                                   event);
    case CALL_SAMPLE:
        return stable_enqueue_sample(dist, SEED, STREAM_AT, b.n, b.y, Y_AT, waits, after, event);
    case CALL_SAMPLE_EACH:
        return stable_enqueue_sample_each(ctx, SEED, STREAM_AT, b.n, b.params, PARAMS_AT, b.y, Y_AT,
                                          waits, after, event);
    case CALL_LOGLIK:
        return stable_enqueue_loglik(dist, 0, b.n, b.x, X_AT, NULL, 0, b.y, Y_AT, waits, after,
                                     event);
    case CALL_EACH:
        return stable_enqueue_eval_each(ctx, STABLE_LOGPDF, b.n, b.params, PARAMS_AT, b.x, X_AT,
                                        b.y, Y_AT, waits, after, event);
    case CALL_GRAD:
        return stable_enqueue_grad(dist, b.n, b.x, X_AT, b.y, Y_AT / GRADIENT, waits, after, event);
    case CALL_GRAD_EACH:
        return stable_enqueue_grad_each(ctx, b.n, b.params, PARAMS_AT, b.x, X_AT, b.y,
                                        Y_AT / GRADIENT, waits, after, event);
    case CALL_TAIL_GRAD:
        return stable_enqueue_grad_of(dist, STABLE_LOGCDF, b.n, b.x, X_AT, b.y, Y_AT / GRADIENT,
                                      waits, after, event);
    case CALL_TAIL_GRAD_EACH:
        return stable_enqueue_grad_of_each(ctx, STABLE_LOGSF, b.n, b.params, PARAMS_AT, b.x, X_AT,
                                           b.y, Y_AT / GRADIENT, waits, after, event);
    default:
        return stable_enqueue_loglik(dist, 1, b.n, b.x, X_AT, b.weights, WEIGHTS_AT, b.y, Y_AT,
                                     waits, after, event);
    }
}

void call_fetch(const call_buffers *buffers, call_kind kind, cl_event event, double *y)
{
    const size_t n = call_results(kind, buffers->n);
    double *all = allocate(Y_AT + n, sizeof *all);
    read_buffer(buffers->queue, buffers->y, (Y_AT + n) * sizeof *all, all, event);
    memcpy(y, all + Y_AT, n * sizeof *y);
    free(all);
}

bool call_agrees(size_t n, const double *got, const double *want, double tolerance)
{
    for (size_t i = 0; i < n; i++) {
        if (got[i] == want[i] || (isnan(got[i]) && isnan(want[i])))
            continue;
        if (isfinite(want[i]) && fabs(got[i] - want[i]) <= tolerance * fmax(1, fabs(want[i])))
            continue;
        printf("result %zu of %zu is %.17g, not %.17g\n", i, n, got[i], want[i]);
        return false;
    }
    return true;
}

bool call_is_right(call_kind kind, const call_inputs *in, const double *got)
{
    stable_ctx *ctx;
    stable_dist *dist;
    const size_t n = call_results(kind, in->n);
    double *want = allocate(n, sizeof *want);
    must(stable_ctx_create(&ctx));
    must(stable_ctx_choose_device(ctx, "cpu"));
    must(stable_dist_create(ctx, &call_law, &dist));
    must(call_on_host(ctx, dist, kind, in, want));
    const bool right = call_agrees(n, got, want, kind < CALL_GRAD ? 1e-12 : 1e-9);
    stable_dist_destroy(dist);
    stable_ctx_destroy(ctx);
    free(want);
    return right;
}
