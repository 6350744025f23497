/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "law.h"

#include "tools/common/progress.h"
#include "tools/plot/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int show_progress(const stable_progress *progress, void *user)
{
    const law_fitter *state = user;
    const batch *b = state->current;
    if (state->given->test && b->total == 1 && progress->total > 1)
        progress_count("replicates", progress->done, progress->total);
    else if (b->total > 1)
        progress_count("fits", b->done + (b->count > 1 ? progress->done : 0), b->total);
    else if (b->total == 1)
        progress_show("fitting: step %llu, log L %.6f", (unsigned long long)progress->steps,
                      progress->loglik);
    return 0;
}

static void keep_failure(const options *given, job *j, stable_status status, const char *message)
{
    const bool tied = status == STABLE_ERR_SPIKE && given->tick == 0;
    snprintf(j->error, sizeof j->error, "%s%s", message,
             tied ? "; if the values were rounded, give --tick" : "");
}

static void fit_one(const law_fitter *state, job *j)
{
    const options *given = state->given;
    stable_goodness *fit = j->result;
    const stable_status status =
        given->test ? stable_fitter_test(state->fitter, j->count, j->values, given->replicates,
                                         given->seed, given->level, fit)
                    : stable_fitter_run(state->fitter, j->count, j->values, &fit->estimate);
    law_require_unless_data(status);
    if (status != STABLE_OK)
        keep_failure(given, j, status, stable_last_error());
}

static void fit_many(const law_fitter *state, const batch *b)
{
    stable_estimate *estimates = allocate(b->count, sizeof *estimates);
    require(stable_fitter_run_many(state->fitter, b->count, b->starts, b->values, estimates));
    for (size_t k = 0; k < b->count; k++) {
        ((stable_goodness *)b->jobs[k].result)->estimate = estimates[k];
        if (estimates[k].status != STABLE_OK)
            keep_failure(state->given, &b->jobs[k], (stable_status)estimates[k].status,
                         estimates[k].message);
    }
    free(estimates);
}

static void add_risks(const law_fitter *state, const batch *b)
{
    stable_params *laws = allocate(b->count, sizeof *laws);
    for (size_t k = 0; k < b->count; k++)
        if (!*b->jobs[k].error)
            laws[k] = ((const stable_goodness *)b->jobs[k].result)->estimate.params;
    risks_compare_many(state->given, state->ctx, b->count, laws, state->spread ? NULL : b->starts,
                       b->values, b->weights, b->jobs->risks);
    for (job *j = b->jobs; j < b->jobs + b->count; j++)
        if (!*j->error && isnan(j->risks->tail.quantile))
            strcpy(j->error, "the law of the sum over --horizon overflows");
    free(laws);
}

static void fit_batch(const batch *b, void *user)
{
    law_fitter *state = user;
    const options *given = state->given;
    state->current = b;
    require(stable_fitter_set_weights(state->fitter, b->starts[b->count], b->weights));
    if (b->count == 1)
        fit_one(state, b->jobs);
    else
        fit_many(state, b);
    for (job *j = b->jobs; j < b->jobs + b->count; j++) {
        stable_goodness *fit = j->result;
        for (size_t p = 0; p < 4 && !given->test; p++)
            fit->lower[p] = fit->upper[p] = NAN;
    }
    if (given->risk_count)
        add_risks(state, b);
    law_add_intervals(state, b);
}

static void draw(const job *done, void *user)
{
    const law_fitter *state = user;
    const stable_goodness *fit = done->result;
    plot_law(state->given, state->ctx, &done->of, &fit->estimate.params, done->values,
             done->weights);
}

model law_model(law_fitter *state, const options *given, stable_ctx *ctx)
{
    stable_fitter *fitter;
    require(stable_fitter_create(ctx, given->method, &fitter));
    require(stable_fitter_set_form(fitter, (stable_form)given->law.form));
    require(stable_fitter_set_progress(fitter, show_progress, state));
    for (stable_param p = STABLE_ALPHA; p <= STABLE_LOC; p++)
        if (!isnan(given->fixed[p]) && stable_fitter_set_fixed(fitter, p, given->fixed[p]))
            fail(EXIT_USAGE, "--fix: %s", stable_last_error());
    if (stable_fitter_set_tick(fitter, given->tick) ||
        stable_fitter_set_clip(fitter, given->clip[0], given->clip[1]) ||
        stable_fitter_set_truncation(fitter, given->truncate[0], given->truncate[1]))
        fail(EXIT_USAGE, "%s", stable_last_error());
    *state = (law_fitter){.given = given, .ctx = ctx, .fitter = fitter};
    return (model){.given = given,
                   .result_size = sizeof(stable_goodness),
                   .slow = given->test,
                   .fit = fit_batch,
                   .user = state,
                   .write = law_write,
                   .print = law_print,
                   .print_heading = law_print_heading,
                   .print_cells = law_print_cells,
                   .plot = draw,
                   .tracks = {"alpha", "beta", "scale", "loc"},
                   .track = law_parameter};
}

void law_fitter_free(law_fitter *state)
{
    stable_fitter_destroy(state->fitter);
    stable_ctx_destroy(state->ctx);
}
