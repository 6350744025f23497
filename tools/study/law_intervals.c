/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Profile-likelihood intervals, for the jobs of a batch that need them. */
#include "config.h"

#include "law.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Within two standard errors of a bound, the usual interval would cross it. Most windows of daily
 * returns are that near, and a profile costs about seven fits, so for them it is one. */
bool law_near_bound(const options *given, const job *done, size_t p)
{
    static const double bounds[][2] = {{STABLE_ALPHA_MIN, 2}, {-1, 1}};
    if (given->method != STABLE_FIT_MLE || p > STABLE_BETA || !isnan(given->fixed[p]))
        return false;
    const stable_estimate *estimate = &((const stable_goodness *)done->result)->estimate;
    const double value = law_parameter(done, p), reach = given->window ? 1 : 2;
    return (estimate->at_bound >> p & 1) ||
           !(fmin(value - bounds[p][0], bounds[p][1] - value) > reach * estimate->std_error[p]);
}

/* Gives each chosen job a copy of the `count` wanted intervals, with their limits, in an array
 * that the caller frees. A profile that fails leaves NaN, and the fit stands. */
static stable_interval *profile(const law_fitter *state, job *const *chosen, size_t series,
                                const stable_interval *wanted, size_t count)
{
    stable_interval *found = allocate(series * count, sizeof *found);
    stable_estimate *estimates = allocate(series, sizeof *estimates);
    size_t *starts = allocate(series + 1, sizeof *starts);
    for (size_t k = 0; k < series; k++) {
        memcpy(found + k * count, wanted, count * sizeof *wanted);
        starts[k + 1] = starts[k] + chosen[k]->count;
    }
    const double level = state->given->level;
    if (series == 1) {
        const job *j = *chosen;
        require(stable_fitter_set_weights(state->fitter, j->count, j->weights));
        law_require_unless_data(stable_fitter_profile(state->fitter, j->count, j->values, level,
                                                      count, found, estimates));
    } else if (series > 1) {
        const size_t total = starts[series];
        double *values = resize(NULL, total, ((*chosen)->weights ? 2 : 1) * sizeof *values);
        double *weights = (*chosen)->weights ? values + total : NULL;
        for (size_t k = 0; k < series; k++) {
            memcpy(values + starts[k], chosen[k]->values, chosen[k]->count * sizeof *values);
            if (weights)
                memcpy(weights + starts[k], chosen[k]->weights, chosen[k]->count * sizeof *values);
        }
        require(stable_fitter_set_weights(state->fitter, total, weights));
        require(stable_fitter_profile_many(state->fitter, series, starts, values, level, count,
                                           found, estimates));
        free(values);
    }
    free(estimates);
    free(starts);
    return found;
}

static void store(const options *given, job *j, const stable_interval *found, size_t count)
{
    stable_goodness *fit = j->result;
    for (size_t p = STABLE_ALPHA; p <= STABLE_BETA; p++)
        if (!given->test && law_near_bound(given, j, p)) {
            fit->lower[p] = found[p].lower;
            fit->upper[p] = found[p].upper;
        }
    for (size_t i = 2; i < count; i++) {
        risk_estimate *risk = &j->risks[i / 2 - 1];
        double *limits = i % 2 ? risk->shortfall_interval : risk->quantile_interval;
        limits[0] = found[i].lower;
        limits[1] = found[i].upper;
    }
}

/* Asks for alpha's and beta's, which any profile works out, then for two of each --risk. Those cost
 * tens of fits, so windows get them only with the test. */
void law_add_intervals(const law_fitter *state, const batch *b)
{
    const options *given = state->given;
    if (given->method != STABLE_FIT_MLE)
        return;
    const size_t count = 2 + (given->window && !given->test ? 0 : 2 * given->risk_count);
    stable_interval *wanted = allocate(count, sizeof *wanted);
    wanted[STABLE_BETA].quantity = STABLE_OF_BETA;
    for (size_t i = 2; i < count; i++)
        wanted[i] = (stable_interval){.quantity = i % 2 ? STABLE_OF_SHORTFALL : STABLE_OF_QUANTILE,
                                      .tail = (int32_t)options_tail(given),
                                      .p = given->risks[i / 2 - 1],
                                      .horizon = (double)given->horizon};
    job **chosen = allocate(b->count, sizeof(job *));
    size_t series = 0;
    for (job *j = b->jobs; j < b->jobs + b->count; j++) {
        const bool near =
            law_near_bound(given, j, STABLE_ALPHA) || law_near_bound(given, j, STABLE_BETA);
        if (!*j->error && (count > 2 || (near && !given->test)))
            chosen[series++] = j;
    }
    stable_interval *found = profile(state, chosen, series, wanted, count);
    for (size_t k = 0; k < series; k++)
        store(given, chosen[k], found + k * count, count);
    free(found);
    free(chosen);
    free(wanted);
}
