/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs many fits. On the CPU each thread takes one series after another. A device has thousands of
 * slots, each with a fit under way, and gives one round of likelihoods to all of them in a call. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../error.h"
#include "../parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEVICE_SLOTS = 2048, /* enough to fill a GPU; more only crowd the host's caches */
    SLOTS_A_THREAD = 16  /* the least work that is worth a thread */
};

typedef struct {
    const stable_fitter *fitter;
    const scl_batch *batch;
    unsigned threads; /* for each series */
    size_t told;      /* the last count of finished series that the callback saw */
    atomic_size_t taken, done;
    _Atomic(stable_status) status; /* of the first to stop the batch, who also writes: */
    char message[sizeof((stable_estimate *)0)->message];
    scl_fit *fits; /* for each slot */
    scl_request *requests;
} work;

static void stop_all(work *shared, stable_status status)
{
    stable_status none = STABLE_OK;
    if (status != STABLE_OK && atomic_compare_exchange_strong(&shared->status, &none, status))
        strncat(shared->message, stable_last_error(), sizeof shared->message - 1);
}

/* On the calling thread only. */
static void tell(work *shared)
{
    const size_t done = shared->batch->done + shared->done;
    if (done != shared->told && shared->status == STABLE_OK)
        stop_all(shared,
                 scl_tell(shared->fitter, (stable_progress){done, shared->batch->total, 0, NAN}));
    shared->told = done;
}

/* Takes the next series, if there is one and the batch goes on. */
static bool take(work *shared, const stable_fitter *fitter, size_t *k, scl_input *input)
{
    const scl_batch *batch = shared->batch;
    if (shared->status != STABLE_OK || shared->taken >= batch->series)
        return false;
    *k = shared->taken++;
    if (*k >= batch->series)
        return false;
    *input = scl_input_for(fitter, batch->data, batch->starts[*k], batch->starts[*k + 1],
                           shared->threads);
    return true;
}

/*** One after another */

static void run_in_turn(void *state, size_t item, unsigned worker)
{
    (void)item;
    work *shared = state;
    const scl_batch *batch = shared->batch;
    stable_fitter quiet = *shared->fitter;
    quiet.progress = NULL;
    scl_input input;
    for (size_t k; take(shared, &quiet, &k, &input);) {
        scl_single single;
        stable_status status = scl_single_open(&single, &quiet, &input, &batch->estimates[k]);
        if (status == STABLE_OK && batch->wanted) {
            scl_wanted own = *batch->wanted;
            own.intervals += k * own.count;
            status = scl_profile(&single, &own);
        }
        scl_single_close(&single);
        if (status != STABLE_OK && !scl_is_data_failure(status) && status != STABLE_ERR_ARGUMENT)
            stop_all(shared, status);
        shared->done++;
        if (worker == 0)
            tell(shared);
    }
}

/*** Abreast */

static void retire_if_done(work *shared, scl_fit *fit)
{
    if (fit->next)
        return;
    scl_fit_close(fit);
    shared->done++;
}

/* Gives a fit its answer, and starts series until one needs a likelihood. */
static void advance_slot(void *state, size_t slot, unsigned worker)
{
    (void)worker;
    work *shared = state;
    scl_fit *fit = &shared->fits[slot];
    if (fit->next) {
        scl_fit_resume(fit, STABLE_OK);
        retire_if_done(shared, fit);
    }
    scl_input input;
    for (size_t k; !fit->next && take(shared, shared->fitter, &k, &input);) {
        scl_fit_begin(fit, &shared->fitter->options, &input, &shared->batch->estimates[k]);
        retire_if_done(shared, fit);
    }
    shared->requests[slot] = scl_fit_request(fit);
}

static void run_rounds(work *shared, size_t slots, unsigned threads)
{
    scl_backend *backend = shared->fitter->backend;
    scl_round round = {.count = slots, .requests = shared->requests};
    for (size_t waiting = slots; shared->status == STABLE_OK;) {
        const size_t worthwhile = waiting / SLOTS_A_THREAD + 1;
        scl_parallel(worthwhile < threads ? (unsigned)worthwhile : threads, slots, advance_slot,
                     shared);
        waiting = 0;
        for (size_t i = 0; i < slots; i++)
            waiting += shared->requests[i].trial_count > 0;
        if (waiting == 0)
            break;
        tell(shared);
        if (shared->status == STABLE_OK)
            stop_all(shared, backend->ops->sum_bins(backend, threads, &round));
    }
    for (scl_fit *fit = shared->fits; fit < shared->fits + slots; fit++) {
        if (fit->next) {
            scl_fit_resume(fit, scl_fail(shared->status, "%s", shared->message));
            scl_fit_close(fit);
        }
    }
    backend->ops->end_rounds(&round);
}

static void run_abreast(work *shared, size_t slots, unsigned threads)
{
    shared->fits = calloc(slots, sizeof *shared->fits);
    shared->requests = calloc(slots, sizeof *shared->requests);
    if (shared->fits && shared->requests)
        run_rounds(shared, slots, threads);
    else
        stop_all(shared, scl_fail_memory("a batch of fits"));
    free(shared->fits);
    free(shared->requests);
}

stable_status scl_run_batch(const stable_fitter *fitter, const scl_batch *batch)
{
    const unsigned threads = scl_thread_count(fitter->ctx->threads);
    const unsigned busy = batch->series < threads ? (unsigned)batch->series : threads;
    if (busy == 0)
        return STABLE_OK;
    work shared = {fitter, batch, threads / busy, .told = SIZE_MAX};
    tell(&shared);
    if (fitter->backend->wants_batches && !batch->wanted)
        run_abreast(&shared, batch->series < DEVICE_SLOTS ? batch->series : DEVICE_SLOTS, threads);
    else
        scl_parallel(busy, busy, run_in_turn, &shared);
    if (shared.status == STABLE_OK)
        return STABLE_OK;
    for (size_t k = shared.taken; k < batch->series; k++)
        scl_report_failure(&batch->estimates[k], shared.status, shared.message);
    return scl_fail(shared.status, "%s", shared.message);
}
