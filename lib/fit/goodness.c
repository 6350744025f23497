/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Goodness of fit and intervals, from a parametric bootstrap that refits each replicate. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../dist.h"
#include "../error.h"
#include "../parallel.h"
#include "fit.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

enum {
    BATCH_POINTS = 1 << 21, /* of the replicates that are held at once */
    MOST_REPLICATES = 100000000
};

typedef struct {
    double ks, ad;
} distances;

/* Replicates of one length, of which `count` are in hand. */
typedef struct {
    const stable_fitter *fitter;
    size_t n, count;
    size_t *starts;
    double *data;
    stable_estimate *estimates;
    distances *found;
} replicas;

/* From the log probabilities of the sorted data: of the lower tail before `middle`, and of the
 * upper from there on, so that neither end loses digits. */
static distances compare(size_t n, size_t middle, const double *log_tail)
{
    const double size = (double)n;
    distances out = {0, 0};
    for (size_t i = 0; i < n; i++) {
        const double beyond = (double)(i < middle ? i : n - 1 - i), tail = exp(log_tail[i]);
        out.ks = fmax(out.ks, fmax(tail - beyond / size, (beyond + 1) / size - tail));
        out.ad -=
            ((2 * beyond + 1) * log_tail[i] + (2 * (size - beyond) - 1) * log1p(-tail)) / size;
        out.ad -= 1;
    }
    return out;
}

static stable_status measure(const stable_fitter *fitter, const stable_params *law, size_t n,
                             const double *x, distances *out)
{
    scl_ordered data;
    stable_dist *dist = NULL;
    stable_status status = scl_ordered_open(&data, n, x, NULL, 1);
    if (status == STABLE_OK)
        status = scl_dist_create(fitter->ctx, fitter->backend, law, &dist);
    for (size_t i = 0; status == STABLE_OK && i < n; i++)
        (void)scl_ordered_at(&data, i);
    const size_t ends[3] = {0, n / 2, n};
    for (size_t half = 0; status == STABLE_OK && half < 2; half++) {
        double *values = data.x + ends[half];
        scl_task task = {SCL_EVAL, half ? STABLE_LOGSF : STABLE_LOGCDF, ends[half + 1] - ends[half],
                         .x = values, .y = values};
        task.law = &dist->law;
        status = fitter->backend->ops->run(fitter->backend, 1, &task);
    }
    if (status == STABLE_OK)
        *out = compare(n, ends[1], data.x);
    stable_dist_destroy(dist);
    scl_ordered_close(&data);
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
    const stable_status status = measure(batch->fitter, &estimate->params, batch->n,
                                         batch->data + item * batch->n, &batch->found[item]);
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
        if (status == STABLE_ERR_DATA || status == STABLE_ERR_NO_CONVERGENCE ||
            status == STABLE_ERR_SPIKE)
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
    const stable_fitter *fitter = batch->fitter;
    const size_t most = batch->count, n = batch->n;
    stable_dist *dist;
    stable_status status =
        scl_dist_create(fitter->ctx, fitter->backend, &goodness->estimate.params, &dist);
    for (size_t k = 0; k <= most; k++)
        batch->starts[k] = k * n;
    for (size_t done = 0; status == STABLE_OK && done < total; done += most) {
        batch->count = total - done < most ? total - done : most;
        status = stable_sample(dist, seed, (uint64_t)done * n, batch->count * n, batch->data);
        if (status == STABLE_OK)
            status = scl_run_batch(fitter, &(scl_batch){batch->count, batch->starts, batch->data,
                                                        batch->estimates, .done = done, total});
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

static stable_status replicate(const stable_fitter *fitter, size_t n, size_t total, uint64_t seed,
                               double level, stable_goodness *goodness)
{
    size_t count = BATCH_POINTS / (n + 100) + 1;
    count = count < total ? count : total;
    replicas batch = {fitter,
                      n,
                      count,
                      malloc((count + 1) * sizeof *batch.starts),
                      malloc((count * n + 1) * sizeof *batch.data),
                      malloc(count * sizeof *batch.estimates),
                      malloc(count * sizeof *batch.found)};
    double *params = malloc(4 * total * sizeof *params);
    stable_status status = batch.starts && batch.data && batch.estimates && batch.found && params
                               ? bootstrap(&batch, total, seed, params, goodness)
                               : scl_fail_memory("the replicates");
    if (status == STABLE_OK)
        status = summarize(total, level, params, goodness);
    free(batch.starts);
    free(batch.data);
    free(batch.estimates);
    free(batch.found);
    free(params);
    return status;
}

static stable_status check_test(const stable_fitter *fitter, size_t replicates, double level)
{
    if (!fitter)
        return scl_fail_null("fitter");
    if (fitter->weights || fitter->reducer.reduce)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "a test needs a whole series of equal points; remove %s",
                        fitter->weights ? "the weights" : "the reduction hook");
    if (replicates < 1 || replicates > MOST_REPLICATES)
        return scl_fail(STABLE_ERR_ARGUMENT, "replicates is %zu; it must be from 1 to %d",
                        replicates, MOST_REPLICATES);
    if (!(level > 0 && level < 1))
        return scl_fail(STABLE_ERR_ARGUMENT, "level is %g; it must lie between 0 and 1", level);
    return STABLE_OK;
}

stable_status stable_fitter_test(stable_fitter *fitter, size_t n, const double *data,
                                 size_t replicates, uint64_t seed, double level,
                                 stable_goodness *goodness)
{
    if (!goodness)
        return scl_fail_null("goodness");
    *goodness = (stable_goodness){0};
    stable_status status = check_test(fitter, replicates, level);
    if (status != STABLE_OK) {
        scl_report_failure(&goodness->estimate, status, stable_last_error());
        return status;
    }
    stable_fitter quiet = *fitter; /* progress counts replicates alone */
    quiet.progress = NULL;
    status = scl_run_one(&quiet, n, data, &goodness->estimate);
    distances observed = {0};
    if (status == STABLE_OK)
        status = measure(fitter, &goodness->estimate.params, n, data, &observed);
    goodness->ks = observed.ks;
    goodness->ad = observed.ad;
    if (status == STABLE_OK)
        status = replicate(fitter, n, replicates, seed, level, goodness);
    if (status == STABLE_OK)
        (void)scl_tell(fitter, (stable_progress){replicates, replicates, 0, NAN});
    return status;
}
