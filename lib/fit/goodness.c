/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Goodness of fit, from a parametric bootstrap that refits each replicate. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../dist.h"
#include "../error.h"
#include "../host.h"
#include "../parallel.h"
#include "distances.h"
#include "recording.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum {
    BATCH_POINTS = 1 << 21, /* of the replicates that are held at once */
    MOST_REPLICATES = 100000000
};

/* Replicates of one length, of which `count` are in hand. */
typedef struct {
    stable_fitter fitter; /* with the recording's tick, and the replicates' upper ends */
    scl_recording recording;
    stable_params law;
    size_t n, count;
    size_t *starts;
    double *data, *upper;
    stable_estimate *estimates;
    scl_distances *found;
} replicas;

/* Of the n points from data[first] on. */
static stable_status measure(const stable_fitter *fitter, const stable_params *law,
                             const double *data, size_t first, size_t n, scl_distances *out)
{
    const scl_points points = scl_input_for(fitter, data, first, first + n, 1).points;
    stable_dist *dist;
    stable_status status = scl_dist_create(fitter->ctx, fitter->backend, law, &dist);
    if (status == STABLE_OK)
        status = scl_measure(dist, &fitter->options.coarse, &points, out);
    stable_dist_destroy(dist);
    return status;
}

/* A failure to measure takes the place of the estimate, with its message. */
static void measure_replica(void *state, size_t item, unsigned worker)
{
    (void)worker;
    const replicas *batch = state;
    stable_estimate *estimate = &batch->estimates[item];
    if (estimate->status != STABLE_OK)
        return;
    const stable_status status = measure(&batch->fitter, &estimate->params, batch->data,
                                         item * batch->n, batch->n, &batch->found[item]);
    if (status != STABLE_OK)
        scl_report_failure(estimate, status, stable_last_error());
}

/* Counts the replicates in hand. `params` has a row of `total` for each parameter. */
static stable_status tally(const replicas *batch, size_t total, double *params,
                           stable_goodness *goodness)
{
    for (size_t k = 0; k < batch->count; k++) {
        const stable_estimate *estimate = &batch->estimates[k];
        const stable_status status = (stable_status)estimate->status;
        if (scl_is_data_failure(status))
            continue;
        if (status != STABLE_OK)
            return scl_fail(status, "%s", estimate->message);
        const stable_params *p = &estimate->params;
        const double row[4] = {p->alpha, p->beta, p->scale, p->loc};
        for (size_t i = 0; i < 4; i++)
            params[i * total + (size_t)goodness->replicates] = row[i];
        goodness->replicates++;
        goodness->ks_p_value += batch->found[k].ks >= goodness->ks;
        goodness->ad_p_value += batch->found[k].ad >= goodness->ad;
    }
    return STABLE_OK;
}

static stable_status bootstrap(replicas *batch, size_t total, uint64_t seed, double *params,
                               stable_goodness *goodness)
{
    const stable_fitter *fitter = &batch->fitter;
    const size_t most = batch->count, n = batch->n;
    stable_dist *dist;
    stable_status status = scl_dist_create(fitter->ctx, fitter->backend, &batch->law, &dist);
    for (size_t k = 0; k <= most; k++)
        batch->starts[k] = k * n;
    for (size_t done = 0; status == STABLE_OK && done < total; done += most) {
        batch->count = total - done < most ? total - done : most;
        status = scl_recording_draw(&batch->recording, dist, seed, (uint64_t)done * n,
                                    batch->count * n, batch->data, batch->upper);
        if (status == STABLE_OK)
            status = scl_run_batch(fitter, &(scl_batch){batch->count, batch->starts, batch->data,
                                                        batch->estimates, done, total, NULL});
        if (status == STABLE_OK) {
            scl_parallel(fitter->ctx->threads, batch->count, measure_replica, batch);
            status = tally(batch, total, params, goodness);
        }
    }
    stable_dist_destroy(dist);
    return status;
}

static stable_status summarize(size_t total, double level, double *params,
                               stable_goodness *goodness)
{
    const size_t used = (size_t)goodness->replicates;
    if (used == 0)
        return scl_fail(STABLE_ERR_NO_CONVERGENCE, "none of the %zu replicates could be refitted",
                        total);
    /* The data counts as one more replicate, so that a p-value is never too small. */
    goodness->ks_p_value = (goodness->ks_p_value + 1) / (double)(used + 1);
    goodness->ad_p_value = (goodness->ad_p_value + 1) / (double)(used + 1);
    for (size_t i = 0; i < 4; i++) {
        double *row = params + i * total;
        gsl_sort(row, 1, used);
        const double lower = gsl_stats_quantile_from_sorted_data(row, 1, used, (1 - level) / 2);
        const double upper = gsl_stats_quantile_from_sorted_data(row, 1, used, (1 + level) / 2);
        /* Interpolation between equal values, as on a bound, may round past them. */
        goodness->lower[i] = fmin(fmax(lower, row[0]), row[used - 1]);
        goodness->upper[i] = fmin(fmax(upper, row[0]), row[used - 1]);
    }
    return STABLE_OK;
}

static stable_status replicate(replicas *batch, size_t total, uint64_t seed, double level,
                               stable_goodness *goodness)
{
    const size_t n = batch->n, most = BATCH_POINTS / (n + 100) + 1;
    const size_t count = batch->count = most < total ? most : total;
    const bool grouped = batch->recording.groups;
    batch->starts = calloc(count + 1, sizeof *batch->starts);
    batch->data = calloc(count * n, (1U + grouped) * sizeof *batch->data);
    batch->estimates = calloc(count, sizeof *batch->estimates);
    batch->found = calloc(count, sizeof *batch->found);
    double *params = calloc(total, 4 * sizeof *params);
    batch->fitter.upper_ends.values = batch->upper =
        grouped && batch->data ? batch->data + count * n : NULL;
    stable_status status =
        batch->starts && batch->data && batch->estimates && batch->found && params
            ? bootstrap(batch, total, seed, params, goodness)
            : scl_fail_memory("the replicates");
    if (status == STABLE_OK)
        status = summarize(total, level, params, goodness);
    free(batch->starts);
    free(batch->data);
    free(batch->estimates);
    free(batch->found);
    free(params);
    return status;
}

static stable_status check_test(const stable_fitter *fitter, size_t n, const double *data,
                                size_t replicates, double level)
{
    if (!fitter)
        return scl_fail_null("fitter");
    if (fitter->weights.values || fitter->reduce)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "a test needs a whole series of equal points; remove %s",
                        fitter->weights.values ? "the weights" : "the reduction hook");
    if (replicates < 1 || replicates > MOST_REPLICATES)
        return scl_fail(STABLE_ERR_ARGUMENT, "replicates is %zu; it must be from 1 to %d",
                        replicates, MOST_REPLICATES);
    const stable_status status = scl_check_level(level);
    return status == STABLE_OK ? scl_check_data(fitter, n, data) : status;
}

/* Gives the estimate that stable_fitter_run() would, and the law to draw from, which allows for a
 * tick that was found. Progress counts replicates alone. */
static stable_status fit_data(const stable_fitter *fitter, const double *data,
                              const scl_wanted *wanted, replicas *batch, stable_estimate *estimate)
{
    stable_fitter quiet = *fitter;
    quiet.progress = NULL;
    stable_status status = scl_run_one(&quiet, STABLE_OK, batch->n, data, wanted, estimate);
    stable_estimate rounded = *estimate;
    quiet.options.coarse = batch->recording.coarse;
    if (quiet.options.coarse.tick != fitter->options.coarse.tick) {
        const bool failed = status != STABLE_OK;
        status = scl_run_one(&quiet, STABLE_OK, batch->n, data, failed ? wanted : NULL, &rounded);
        *estimate = failed ? rounded : *estimate;
    }
    batch->law = rounded.params;
    return status;
}

static stable_status run_test(const stable_fitter *fitter, const double *data, size_t replicates,
                              uint64_t seed, double level, replicas *batch,
                              stable_goodness *goodness)
{
    stable_interval profiles[4] = {{0}};
    for (int32_t i = 0; i < 4; i++)
        profiles[i].quantity = i;
    const bool likelihood = fitter->options.method == STABLE_FIT_MLE;
    stable_status status =
        fit_data(fitter, data, likelihood ? &(scl_wanted){level, 4, profiles} : NULL, batch,
                 &goodness->estimate);
    batch->fitter = *fitter;
    batch->fitter.options.coarse = batch->recording.coarse;
    goodness->tick = batch->recording.coarse.tick;
    scl_distances observed = {0};
    if (status == STABLE_OK)
        status = measure(&batch->fitter, &batch->law, data, 0, batch->n, &observed);
    goodness->ks = observed.ks;
    goodness->ad = observed.ad;
    if (status == STABLE_OK)
        status = replicate(batch, replicates, seed, level, goodness);
    for (size_t i = 0; likelihood && i < 4; i++)
        goodness->lower[i] = profiles[i].lower, goodness->upper[i] = profiles[i].upper;
    if (status == STABLE_OK)
        (void)scl_tell(fitter, (stable_progress){replicates, replicates, 0, NAN});
    return status;
}

stable_status stable_fitter_test(stable_fitter *fitter, size_t n, const double *data,
                                 size_t replicates, uint64_t seed, double level,
                                 stable_goodness *goodness)
{
    SCL_GUARD();
    if (!goodness)
        return scl_fail_null("goodness");
    *goodness = (stable_goodness){0};
    replicas batch = {.n = n};
    stable_status status = check_test(fitter, n, data, replicates, level);
    if (status == STABLE_OK)
        status = scl_recording_learn(&batch.recording, &fitter->options.coarse,
                                     &(scl_points){n, data, NULL, fitter->upper_ends.values});
    if (status == STABLE_OK)
        status = run_test(fitter, data, replicates, seed, level, &batch, goodness);
    else
        scl_report_failure(&goodness->estimate, status, stable_last_error());
    free(batch.recording.groups);
    return status;
}
