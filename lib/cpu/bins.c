/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Likelihoods of a fit's bins. All its nodes go through the vector code together. */
#include "config.h"

#include "bins.h"

#include "error.h"
#include "run.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/core/real.cl"

#include "kernels/core/chebyshev.cl"
#include "kernels/fit/bins.cl"
#include "kernels/fit/intervals.cl"

_Static_assert(sizeof(scl_node_value) == sizeof(stable_gradient), "a task writes these");

/* The points of a task that serve one node. */
typedef struct {
    scl_node_value *node;
    double width;
    unsigned count;
    bool coarse;
} claim;

/* Each array has room for `capacity`. */
typedef struct {
    size_t capacity;
    scl_node_value *terms;
    stable_params *params;
    double *x;
    claim *claims;
    scl_node_value nodes[];
} scratch;

static scratch *reserve(scl_round *round, size_t points)
{
    scratch *room = round->state;
    if (room && room->capacity >= points)
        return room;
    const size_t capacity = points + points / 2 + 256;
    free(room);
    round->state = room =
        malloc(sizeof *room + capacity * (2 * sizeof(scl_node_value) + sizeof(stable_params) +
                                          sizeof(double) + sizeof(claim)));
    if (room) {
        room->capacity = capacity;
        room->terms = room->nodes + capacity;
        room->params = (stable_params *)(room->terms + capacity);
        room->x = (double *)(room->params + capacity);
        room->claims = (claim *)(room->x + capacity);
    }
    return room;
}

/* Lists the points at which the nodes need fn, and returns how many. */
static size_t list_points(const scl_request *request, int fn, scratch *room)
{
    size_t n = 0;
    scl_node_value *node = room->nodes;
    for (size_t i = 0; i < request->trial_count; i++) {
        const scl_trial *trial = &request->trials[i];
        const stable_params standard = {trial->alpha, trial->beta, 1, 0, (int32_t)trial->form, 0};
        for (size_t b = 0; b < request->bin_count; b++) {
            const scl_bin *bin = &request->bins[b];
            for (unsigned j = 0; j < bin->nodes; j++, node++) {
                claim own = {node, 0, fn == FN_LOGPDF, is_coarse(bin)};
                if (fn == FN_LOGPDF)
                    node->value = NAN;
                if (own.coarse)
                    own.count =
                        interval_arguments(fn, bin, j, trial, node, room->x + n, &own.width);
                else
                    room->x[n] = node_argument(bin, j, trial);
                room->claims[n] = own;
                for (unsigned k = 0; k < own.count; k++)
                    room->params[n++] = standard;
            }
        }
    }
    return n;
}

static stable_status evaluate_nodes(scl_backend *backend, unsigned threads,
                                    const scl_request *request, int fn, scratch *room)
{
    const scl_task task = {SCL_GRAD_EACH,
                           (stable_fn)fn,
                           list_points(request, fn, room),
                           .params = room->params,
                           .x = room->x,
                           .y = (double *)(request->coarse ? room->terms : room->nodes)};
    const stable_status status = task.n > 0 ? scl_cpu_run(backend, threads, &task) : STABLE_OK;
    for (size_t i = 0; request->coarse && i < task.n; i += room->claims[i].count) {
        const claim *own = &room->claims[i];
        if (own->coarse)
            interval_take(fn, own->count, own->width, room->terms + i, own->node);
        else
            *own->node = room->terms[i];
    }
    return status;
}

static void sum_nodes(const scl_request *request, const scl_node_value *values)
{
    double *errors = request->errors;
    for (size_t i = 0; i < request->trial_count; i++) {
        scl_sums sums = {0};
        for (size_t k = 0; k < request->bin_count; values += request->bins[k++].nodes)
            *errors++ = add_bin(&request->bins[k], &request->trials[i], values, &sums);
        request->sums[i] = sums;
    }
}

stable_status scl_cpu_sum_bins(scl_backend *backend, unsigned threads, scl_round *round)
{
    for (const scl_request *request = round->requests; request < round->requests + round->count;
         request++) {
        const size_t nodes = request->trial_count * request->bin_count * SCL_NODES + 1;
        scratch *room = reserve(round, request->coarse ? nodes * SCL_INTERVAL_POINTS : nodes);
        if (!room)
            return scl_fail_memory("a fit");
        for (int fn = FN_LOGPDF; fn <= (request->coarse ? FN_LOGSF : FN_LOGPDF); fn += 2) {
            const stable_status status = evaluate_nodes(backend, threads, request, fn, room);
            if (status != STABLE_OK)
                return status;
        }
        sum_nodes(request, room->nodes);
    }
    return STABLE_OK;
}

void scl_cpu_end_rounds(scl_round *round)
{
    free(round->state);
}
