/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Every kind of call on one set of inputs, through host arrays or through buffers. */
#ifndef STABLE_TESTS_OPENCL_CALLS_H
#define STABLE_TESTS_OPENCL_CALLS_H

#include "queue.h"

#include <stdbool.h>

typedef enum {
    CALL_LOGPDF,
    CALL_CDF,
    CALL_QUANTILE,
    CALL_SAMPLE,
    CALL_SAMPLE_EACH,
    CALL_LOGLIK,
    CALL_EACH,
    CALL_GRAD,
    CALL_GRAD_EACH,
    CALL_TAIL_GRAD,
    CALL_TAIL_GRAD_EACH,
    CALL_LOGLIK_GRAD, /* with weights */
    CALL_KINDS
} call_kind;

/* A law with a light tail, in which lookups miss. */
extern const stable_params call_law;

typedef struct {
    size_t n;
    double *x, *p, *weights;
    stable_params *params;
} call_inputs;

/* Every `miss_every`th argument is one that no table holds, unless that is 0. */
call_inputs call_inputs_make(size_t n, size_t miss_every);
void call_inputs_free(call_inputs *in);

/* The doubles that a call gives. */
size_t call_results(call_kind kind, size_t n);

/* `dist` is call_law on `ctx`. */
stable_status call_on_host(stable_ctx *ctx, const stable_dist *dist, call_kind kind,
                           const call_inputs *in, double *y);

/* The inputs, and room for any call's results, each at an offset of its own. */
typedef struct {
    cl_command_queue queue;
    size_t n;
    cl_mem x, p, weights, params, y;
} call_buffers;

call_buffers call_buffers_make(cl_command_queue queue, const call_inputs *in);
void call_buffers_free(call_buffers *buffers);

stable_status call_enqueue(stable_ctx *ctx, const stable_dist *dist, call_kind kind,
                           const call_buffers *buffers, const cl_event *after, cl_event *event);

/* Reads the results after `event`, which it releases. */
void call_fetch(const call_buffers *buffers, call_kind kind, cl_event event, double *y);

/* Whether results agree within `tolerance`, relative or absolute below 1. */
bool call_agrees(size_t n, const double *got, const double *want, double tolerance);

/* Whether they agree with the built-in CPU code. */
bool call_is_right(call_kind kind, const call_inputs *in, const double *got);

#endif
