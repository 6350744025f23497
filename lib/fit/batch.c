/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs many fits. On the CPU each thread takes one series after another. For a device each thread
 * has hundreds of slots, each with a fit under way, and gets one round of likelihoods for all of
 * them in a call. While some threads wait for the device, the others take their steps. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../error.h"
#include "../parallel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SLOTS = 256,  /* more only crowd a core's cache */
    FEWEST_SLOTS = 16, /* that are worth a thread, and a queue on the device */
    MOST_QUEUES = 32
};

typedef struct {
    const stable_fitter *fitter;
    const scl_batch *batch;
    unsigned threads; /* for each series */
    size_t told;      /* the last count of finished series that the callback saw */
    atomic_size_t taken, done;
    _Atomic(stable_status) status; /* of the first to stop the batch, who also writes: */
    char message[sizeof((stable_estimate *)0)->message];
    size_t slots; /* for each thread */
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
static void advance(work *shared, scl_fit *fit)
{
    if (fit->next) {
        scl_fit_resume(fit, STABLE_OK);
        retire_if_done(shared, fit);
    }
    scl_input input;
    for (size_t k; !fit->next && take(shared, shared->fitter, &k, &input);) {
        scl_fit_begin(fit, &shared->fitter->options, &input, &shared->batch->estimates[k]);
        retire_if_done(shared, fit);
    }
}

static void run_rounds(work *shared, scl_fit *fits, scl_request *requests, bool tells)
{
    scl_backend *backend = shared->fitter->backend;
    scl_round round = {.count = shared->slots, .requests = requests};
    for (bool waiting = true; waiting && shared->status == STABLE_OK;) {
        waiting = false;
        for (size_t i = 0; i < shared->slots; i++) {
            advance(shared, &fits[i]);
            requests[i] = scl_fit_request(&fits[i]);
            waiting |= requests[i].trial_count > 0;
        }
        if (waiting && tells)
            tell(shared);
        if (waiting && shared->status == STABLE_OK)
            stop_all(shared, backend->ops->sum_bins(backend, 1, &round));
    }
    for (scl_fit *fit = fits; fit < fits + shared->slots; fit++) {
        if (fit->next) {
            scl_fit_resume(fit, scl_fail(shared->status, "%s", stable_strerror(shared->status)));
            scl_fit_close(fit);
        }
    }
    backend->ops->end_rounds(&round);
}

static void run_abreast(void *state, size_t item, unsigned worker)
{
    (void)item;
    work *shared = state;
    scl_fit *fits = calloc(shared->slots, sizeof *fits);
    scl_request *requests = calloc(shared->slots, sizeof *requests);
    if (fits && requests)
        run_rounds(shared, fits, requests, worker == 0);
    else
        stop_all(shared, scl_fail_memory("a batch of fits"));
    free(fits);
    free(requests);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

stable_status scl_run_batch(const stable_fitter *fitter, const scl_batch *batch)
{
    if (batch->series == 0)
        return STABLE_OK;
    const bool abreast = fitter->backend->wants_batches && !batch->wanted;
    const unsigned threads = scl_thread_count(fitter->ctx->threads);
    const unsigned busy = (unsigned)least(
        threads, abreast ? least(batch->series / FEWEST_SLOTS + 1, MOST_QUEUES) : batch->series);
    work shared = {fitter, batch, threads / busy, .told = SIZE_MAX,
                   .slots = least((batch->series - 1) / busy + 1, MOST_SLOTS)};
    tell(&shared);
    scl_parallel(busy, busy, abreast ? run_abreast : run_in_turn, &shared);
    if (shared.status == STABLE_OK)
        return STABLE_OK;
    for (size_t k = shared.taken; k < batch->series; k++)
        scl_report_failure(&batch->estimates[k], shared.status, shared.message);
    return scl_fail(shared.status, "%s", shared.message);
}
