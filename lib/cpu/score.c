/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Likelihoods of a fit's bins. All its nodes go through the vector code as one task. */
#include "config.h"

#include "score.h"

#include "error.h"
#include "run.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/core/real.cl"

#include "kernels/core/chebyshev.cl"
#include "kernels/fit/score.cl"

_Static_assert(sizeof(scl_node_value) == sizeof(stable_gradient), "a task writes these");

/* Room for `capacity` nodes: their values, then their laws, then their arguments. */
typedef struct {
    size_t capacity;
    scl_node_value values[];
} scratch;

static scratch *reserve(scl_round *round, size_t nodes)
{
    scratch *room = round->state;
    if (room && room->capacity >= nodes)
        return room;
    const size_t capacity = 2 * nodes + 512;
    free(room);
    round->state = room =
        malloc(sizeof *room +
               capacity * (sizeof(scl_node_value) + sizeof(stable_params) + sizeof(double)));
    if (room)
        room->capacity = capacity;
    return room;
}

static stable_status evaluate_nodes(scl_backend *backend, unsigned threads,
                                    const scl_request *request, scratch *room)
{
    stable_params *params = (stable_params *)(room->values + room->capacity);
    double *x = (double *)(params + room->capacity);
    scl_task task = {.kind = SCL_GRAD_EACH, .params = params, .x = x, .y = (double *)room->values};
    for (size_t i = 0; i < request->trial_count; i++) {
        const scl_trial *law = &request->trials[i];
        const stable_params standard = {law->alpha, law->beta, 1, 0, (int32_t)law->form, 0};
        for (size_t k = 0; k < request->bin_count; k++) {
            for (unsigned j = 0; j < request->bins[k].nodes; j++, task.n++) {
                params[task.n] = standard;
                x[task.n] = node_argument(&request->bins[k], j, law);
            }
        }
    }
    return task.n > 0 ? scl_cpu_run(backend, threads, &task) : STABLE_OK;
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

stable_status scl_cpu_score(scl_backend *backend, unsigned threads, scl_round *round)
{
    for (size_t i = 0; i < round->count; i++) {
        const scl_request *request = &round->requests[i];
        scratch *room = reserve(round, request->trial_count * request->bin_count * SCL_NODES);
        const stable_status status =
            room ? evaluate_nodes(backend, threads, request, room) : scl_fail_memory("a fit");
        if (status != STABLE_OK)
            return status;
        sum_nodes(request, room->values);
    }
    return STABLE_OK;
}

void scl_cpu_end_rounds(scl_round *round)
{
    free(round->state);
}
