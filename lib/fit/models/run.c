/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "run.h"

#include "error.h"
#include "host.h"
#include "parallel.h"

#include <stdio.h>

typedef struct scl_crowd {
    const stable_model *model;
    scl_item_fn *work;
    void *state;
    size_t items;
    unsigned threads; /* for each item */
    atomic_size_t done;
    _Atomic(stable_status) status; /* of the first to end the batch, who also writes: */
    char message[512];
} scl_crowd;

void scl_run_begin(scl_run *run, const stable_model *model)
{
    *run = (scl_run){.model = model,
                     .ctx = {.references = 1, .threads = model->ctx->threads},
                     .progress = {.total = 1, .loglik = NAN},
                     .tells = true};
    run->ctx.backend = model->backend;
}

stable_status scl_run_tell(scl_run *run)
{
    const scl_crowd *crowd = run->crowd;
    if (crowd && crowd->status != STABLE_OK)
        return scl_fail(STABLE_ERR_CANCELLED, "the batch has ended");
    if (!run->tells || !run->model->progress)
        return STABLE_OK;
    const stable_progress progress =
        crowd ? (stable_progress){crowd->done, crowd->items, 0, NAN} : run->progress;
    int stop;
    SCL_CALL_BACK(stop = run->model->progress(&progress, run->model->user));
    return stop ? scl_fail(STABLE_ERR_CANCELLED, "the progress callback cancelled the call")
                : STABLE_OK;
}

stable_status scl_run_law(scl_run *run, const double *values, stable_dist **dist)
{
    const stable_params law = {values[STABLE_ALPHA], values[STABLE_BETA], 1, 0, STABLE_S1, 0};
    return stable_dist_create(&run->ctx, &law, dist);
}

static void do_item(void *state, size_t item, unsigned worker)
{
    scl_crowd *crowd = state;
    if (crowd->status != STABLE_OK)
        return;
    scl_run run;
    scl_run_begin(&run, crowd->model);
    run.ctx.threads = crowd->threads;
    run.crowd = crowd;
    run.tells = worker == 0;
    stable_status none = STABLE_OK, status = scl_run_tell(&run);
    if (status == STABLE_OK)
        status = crowd->work(&run, item, crowd->state);
    crowd->done++;
    if (status != STABLE_OK && !scl_data_to_blame(status) &&
        atomic_compare_exchange_strong(&crowd->status, &none, status))
        (void)snprintf(crowd->message, sizeof crowd->message, "%s", stable_last_error());
}

stable_status scl_run_items(const stable_model *model, size_t items, scl_item_fn *work, void *state)
{
    const unsigned threads = scl_thread_count(model->ctx->threads);
    const unsigned each = items > 0 && items < threads ? threads / (unsigned)items : 1;
    scl_crowd crowd = {model, work, state, items, each, 0, STABLE_OK, ""};
    scl_parallel(threads, items, do_item, &crowd);
    if (crowd.status != STABLE_OK)
        return scl_fail(crowd.status, "%s", crowd.message);
    scl_run last;
    scl_run_begin(&last, model);
    last.crowd = &crowd;
    (void)scl_run_tell(&last); /* too late to cancel */
    return STABLE_OK;
}
