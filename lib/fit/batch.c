/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Runs fits. A crew has slots, each with a fit under way, and takes one round of likelihoods for
 * all of them in one call to the back end. On the CPU each thread has a crew of one slot; a device
 * has one crew of thousands. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../error.h"
#include "../parallel.h"
#include "fit.h"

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
    unsigned threads; /* for each crew */
    size_t slots;     /* in each crew */
    atomic_size_t taken, done;
    _Atomic(stable_status) status; /* of the first to stop the batch, who also writes: */
    char message[SCL_MESSAGE_SIZE];
} work;

typedef struct {
    work *shared;
    scl_fit *fits; /* for each slot */
    scl_request *requests;
} crew;

static void stop_all(work *shared, stable_status status)
{
    stable_status none = STABLE_OK;
    if (status != STABLE_OK && atomic_compare_exchange_strong(&shared->status, &none, status))
        memcpy(shared->message, stable_last_error(), strlen(stable_last_error()) + 1);
}

/* Starts series until one needs a likelihood. */
static void refill(work *shared, scl_fit *fit, stable_status status)
{
    const stable_fitter *fitter = shared->fitter;
    const scl_batch *batch = shared->batch;
    while (!fit->next && shared->status == STABLE_OK && shared->taken < batch->series) {
        const size_t k = shared->taken++;
        if (k >= batch->series)
            return;
        const size_t first = batch->starts[k], n = batch->starts[k + 1] - first;
        const scl_input input = {n,
                                 n ? batch->data + first : NULL,
                                 fitter->weights ? fitter->weights + first : NULL,
                                 fitter->reducer,
                                 shared->slots == 1 ? shared->threads : 1,
                                 status};
        scl_fit_begin(fit, &fitter->options, &input, &batch->estimates[k]);
        shared->done += !fit->next;
    }
}

static void advance_slot(void *state, size_t item, unsigned worker)
{
    (void)worker;
    const crew *team = state;
    scl_fit *fit = &team->fits[item];
    if (fit->next) {
        scl_fit_resume(fit, STABLE_OK);
        team->shared->done += !fit->next;
    }
    refill(team->shared, fit, team->shared->batch->status);
    team->requests[item] = scl_fit_request(fit);
}

stable_status scl_tell(const stable_fitter *fitter, stable_progress progress)
{
    if (fitter->progress && fitter->progress(&progress, fitter->progress_user) != 0)
        return scl_fail(STABLE_ERR_CANCELLED, "the progress callback cancelled the fit");
    return STABLE_OK;
}

/* Reports each round of a lone series, and otherwise each change in the count of finished ones. */
static stable_status tell(const crew *team, size_t *told)
{
    const work *shared = team->shared;
    const scl_batch *batch = shared->batch;
    const scl_fit *fit = team->fits;
    stable_progress progress = {batch->done + shared->done, batch->total, 0, NAN};
    if (batch->alone) {
        progress.steps = (uint64_t)fit->steps;
        progress.loglik =
            fit->highest > -HUGE_VAL ? scl_fit_loglik(fit, fit->highest) : (double)NAN;
    } else if (progress.done == *told) {
        return STABLE_OK;
    }
    *told = (size_t)progress.done;
    return scl_tell(shared->fitter, progress);
}

/* Ends the fits under way. The other parts of a series hear of it in this round's sums. */
static void abandon(crew *team, stable_status status)
{
    stop_all(team->shared, status);
    for (scl_fit *fit = team->fits; fit < team->fits + team->shared->slots; fit++)
        if (fit->next)
            scl_fit_resume(fit, status);
}

static unsigned threads_for(const work *shared, size_t fits)
{
    const size_t worthwhile = fits / SLOTS_A_THREAD + 1;
    return worthwhile < shared->threads ? (unsigned)worthwhile : shared->threads;
}

static void run_rounds(crew *team, bool tells)
{
    work *shared = team->shared;
    scl_backend *backend = shared->fitter->backend;
    scl_round round = {.count = shared->slots, .requests = team->requests};
    size_t waiting = shared->slots, told = shared->batch->done;
    for (stable_status status = STABLE_OK; status == STABLE_OK;) {
        scl_parallel(threads_for(shared, waiting), shared->slots, advance_slot, team);
        waiting = 0;
        for (size_t i = 0; i < shared->slots; i++)
            waiting += team->requests[i].trial_count > 0;
        if (waiting == 0)
            break;
        if (shared->status != STABLE_OK)
            status = scl_fail(shared->status, "%s", stable_strerror(shared->status));
        else if (tells)
            status = tell(team, &told);
        if (status == STABLE_OK)
            status = backend->ops->score(backend, shared->threads, &round);
        if (status != STABLE_OK)
            abandon(team, status);
    }
    backend->ops->end_rounds(&round);
}

static void run_crew(void *state, size_t item, unsigned worker)
{
    (void)item;
    work *shared = state;
    if (shared->slots == 1) { /* with no allocation, a lone series fails in step with its parts */
        scl_fit fit;
        scl_request request;
        fit.next = NULL;
        run_rounds(&(crew){shared, &fit, &request}, worker == 0);
        return;
    }
    crew team = {shared, calloc(shared->slots, sizeof *team.fits),
                 calloc(shared->slots, sizeof *team.requests)};
    if (team.fits && team.requests)
        run_rounds(&team, worker == 0);
    else
        stop_all(shared, scl_fail_memory("a batch of fits"));
    free(team.fits);
    free(team.requests);
}

stable_status scl_run_batch(const stable_fitter *fitter, const scl_batch *batch)
{
    const unsigned threads = scl_thread_count(fitter->ctx->threads);
    const bool on_cpu = strncmp(fitter->backend->id, "cpu", 3) == 0;
    const size_t most = on_cpu ? threads : DEVICE_SLOTS;
    const size_t abreast = batch->series < most ? batch->series : most;
    if (abreast == 0)
        return STABLE_OK;
    const unsigned crews = on_cpu ? (unsigned)abreast : 1;
    work shared = {fitter, batch, threads / crews, abreast / crews, 0, 0, STABLE_OK, ""};
    if (!batch->alone)
        stop_all(&shared, scl_tell(fitter, (stable_progress){batch->done, batch->total, 0, NAN}));
    scl_parallel(crews, crews, run_crew, &shared);
    if (shared.status == STABLE_OK)
        return STABLE_OK;
    for (size_t k = shared.taken; k < batch->series; k++)
        scl_report_failure(&batch->estimates[k], shared.status, shared.message);
    return scl_fail(shared.status, "%s", shared.message);
}
