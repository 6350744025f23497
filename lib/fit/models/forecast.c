/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Forecasts of an ARMA-GARCH model's tails: from the end of a series, and from rolling windows. */
#include "config.h"

#include "columns.h"
#include "error.h"
#include "host.h"
#include "paths.h"
#include "risk/checks.h"

#include <stdlib.h>
#include <string.h>

/* By default; the second takes 0.6 GB. */
static const double PATHS_IN_TAIL = 2000, MOST_PATHS = 1e7;

typedef struct {
    stable_tail tail;
    size_t count;
    const double *p;
    double *quantiles, *shortfalls; /* either may be NULL */
} tails;

static stable_status check_tails(const tails *asked)
{
    SCL_TRY(scl_check_tail(asked->tail));
    if (!asked->p && asked->count > 0)
        return scl_fail_null("p");
    for (size_t k = 0; k < asked->count; k++)
        SCL_TRY(scl_check_tail_probability(asked->p[k]));
    return STABLE_OK;
}

static void put(const tails *asked, size_t place, double quantile, double shortfall)
{
    if (asked->quantiles)
        asked->quantiles[place] = quantile;
    if (asked->shortfalls)
        asked->shortfalls[place] = shortfall;
}

/* The tails of z. */
static stable_status standard_tails(scl_run *run, const double *values, const tails *asked,
                                    stable_risk *risks)
{
    const stable_params law = {values[STABLE_ALPHA], values[STABLE_BETA], 1, 0, STABLE_S1, 0};
    return stable_risk_compare(&run->ctx, &law, asked->tail, 1, 0, NULL, NULL, asked->count,
                               asked->p, risks);
}

/* The tails of the value that follows a state go to `first`, and every `stride` after it. */
static void put_next(const scl_garch *g, const double *state, const stable_risk *standard,
                     const tails *asked, size_t first, size_t stride)
{
    const double mean = scl_path_mean(g, state), scale = state[0];
    for (size_t k = 0; k < asked->count; k++)
        put(asked, first + k * stride, mean + scale * standard[k].quantile,
            mean + scale * standard[k].shortfall);
}

/*** Several steps ahead
 *
 * The mean of a tail of plain draws has no variance, and nearly always falls short. So a share of
 * the draws comes from a law with a heavier tail, and each path is weighted by its likelihood
 * ratio. The weights are bounded, and the weighted tail has a variance. */

typedef struct {
    size_t count, state_size;
    uint64_t seed;
    double share;
    stable_dist *law, *heavy;
    double *states, *outcomes, *weights;
    double *z, *spare, *other; /* for one step */
} ensemble;

static stable_status draw(ensemble *all, size_t step)
{
    const size_t n = all->count;
    const uint64_t offset = 2 * (uint64_t)step * n;
    SCL_TRY(stable_sample(all->law, all->seed, offset, n, all->z));
    SCL_TRY(stable_sample(all->heavy, all->seed, offset + n, n, all->spare));
    for (size_t i = 0; i < n; i++)
        if (1 + scl_jitter(offset + i) < 2 * all->share)
            all->z[i] = all->spare[i];
    SCL_TRY(stable_eval(all->law, STABLE_PDF, n, all->z, all->spare));
    SCL_TRY(stable_eval(all->heavy, STABLE_PDF, n, all->z, all->other));
    for (size_t i = 0; i < n; i++) {
        const double mixed = (1 - all->share) * all->spare[i] + all->share * all->other[i];
        all->weights[i] *= all->spare[i] > 0 ? all->spare[i] / mixed : 0;
    }
    return STABLE_OK;
}

static stable_status follow(scl_run *run, const scl_garch *g, ensemble *all, stable_forecast of,
                            size_t horizon, const tails *asked, stable_risk *risks)
{
    const stable_params any = {2, 0, 1, 0, STABLE_S0, 0};
    run->progress.total = horizon;
    for (size_t step = 0; step < horizon; step++) {
        run->progress.done = step;
        SCL_TRY(scl_run_tell(run));
        SCL_TRY(draw(all, step));
        for (size_t i = 0; i < all->count; i++) {
            double *state = all->states + i * all->state_size;
            const double x = scl_path_advance(g, state, state[0] * all->z[i]);
            all->outcomes[i] = of == STABLE_FORECAST_SUM ? all->outcomes[i] + x : x;
            if (!isfinite(all->outcomes[i]))
                all->weights[i] = 0;
        }
        if (step == 0)
            continue;
        SCL_TRY(stable_risk_compare(&run->ctx, &any, asked->tail, 1, all->count, all->outcomes,
                                    all->weights, asked->count, asked->p, risks));
        for (size_t k = 0; k < asked->count; k++)
            put(asked, step * asked->count + k, risks[k].data_quantile, risks[k].data_shortfall);
    }
    return STABLE_OK;
}

static stable_status count_paths(const tails *asked, size_t *count)
{
    double least = 0.01;
    for (size_t k = 0; k < asked->count; k++)
        least = fmin(least, fmin(asked->p[k], 1 - asked->p[k]));
    if (*count == 0)
        *count = (size_t)fmin(PATHS_IN_TAIL / least, MOST_PATHS);
    for (size_t k = 0; k < asked->count; k++)
        if (asked->p[k] * (double)*count < 10)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "%zu paths leave fewer than 10 in a tail of %g; ask for more, or for "
                            "one step",
                            *count, asked->p[k]);
    return STABLE_OK;
}

static stable_status prepare(scl_run *run, const double *values, const double *state, ensemble *all)
{
    const size_t n = all->count;
    const double alpha = values[STABLE_ALPHA];
    /* A variance needs an index under 2 (alpha - 1). */
    const stable_params heavy = {fmax(alpha - 1, 0.1), 0, 2, 0, STABLE_S0, 0};
    SCL_TRY(scl_run_law(run, values, &all->law));
    SCL_TRY(stable_dist_create(&run->ctx, &heavy, &all->heavy));
    double **const columns[] = {&all->outcomes, &all->weights, &all->z, &all->spare, &all->other};
    const size_t count = sizeof columns / sizeof *columns;
    all->states = scl_columns_allocate(n, all->state_size + count);
    if (!all->states)
        return scl_fail_memory("the paths of a forecast");
    for (size_t k = 0; k < count; k++)
        *columns[k] = all->states + (all->state_size + k) * n;
    for (size_t i = 0; i < n; i++)
        memcpy(all->states + i * all->state_size, state, all->state_size * sizeof *state);
    scl_fill(n, all->weights, 1);
    return STABLE_OK;
}

stable_status stable_garch_forecast(const stable_model *model, const double *values, size_t n,
                                    const double *data, stable_forecast of, size_t horizon,
                                    size_t paths, uint64_t seed, stable_tail tail, size_t count,
                                    const double *p, double *quantiles, double *shortfalls)
{
    SCL_GUARD();
    const tails asked = {tail, count, p, quantiles, shortfalls};
    SCL_TRY(scl_path_check(model, values));
    SCL_TRY(scl_garch_check_data(n, data));
    SCL_TRY(check_tails(&asked));
    if (of != STABLE_FORECAST_VALUE && of != STABLE_FORECAST_SUM)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "of is %d; it must be STABLE_FORECAST_VALUE or STABLE_FORECAST_SUM",
                        (int)of);
    if (horizon == 0)
        return scl_fail(STABLE_ERR_ARGUMENT, "horizon is 0; it must be at least 1");
    const scl_garch g = scl_garch_of(model, values);
    /* About one heavy draw a path keeps the weights under 3. */
    ensemble all = {.count = paths,
                    .state_size = 1 + g.p + g.q,
                    .seed = seed,
                    .share = 1 / ((double)horizon + 1)};
    if (horizon > 1)
        SCL_TRY(count_paths(&asked, &all.count));
    scl_filtered end = {0};
    SCL_TRY(scl_path_filter(&g, n, data, &end));
    stable_risk *risks = calloc(count + 1, sizeof *risks);
    if (!risks)
        return scl_fail_memory("a forecast");
    scl_run run;
    scl_run_begin(&run, model);
    stable_status status = standard_tails(&run, values, &asked, risks);
    if (status == STABLE_OK)
        put_next(&g, end.state, risks, &asked, 0, 1);
    if (status == STABLE_OK && horizon > 1 && count > 0) {
        status = prepare(&run, values, end.state, &all);
        if (status == STABLE_OK)
            status = follow(&run, &g, &all, of, horizon, &asked, risks);
    }
    stable_dist_destroy(all.law);
    stable_dist_destroy(all.heavy);
    free(all.states);
    free(risks);
    return status;
}

/*** Rolling windows */

typedef struct {
    size_t window, step, forecasts;
    const double *data;
    tails asked;
    stable_model_fit *fits;
    double *values;
} roll;

static stable_status forecast_from(scl_run *run, const roll *all, const double *values,
                                   size_t first, size_t end)
{
    stable_risk *risks = calloc(all->asked.count + 1, sizeof *risks);
    if (!risks)
        return scl_fail_memory("a forecast");
    const scl_garch g = scl_garch_of(run->model, values);
    stable_status status = standard_tails(run, values, &all->asked, risks);
    for (size_t i = first; i < end && status == STABLE_OK; i++) {
        scl_filtered filtered = {0};
        status = scl_path_filter(&g, all->window, all->data + i, &filtered);
        put_next(&g, filtered.state, risks, &all->asked, i, all->forecasts);
    }
    free(risks);
    return status;
}

static stable_status roll_one(scl_run *run, size_t item, void *state)
{
    const roll *all = state;
    const size_t first = item * all->step, left = all->forecasts - first;
    const size_t end = first + (left < all->step ? left : all->step);
    stable_model_fit fit;
    double values[SCL_GARCH_MOST];
    const scl_result result = {all->fits ? all->fits + item : &fit,
                               all->values ? all->values + item * run->model->size : values, NULL,
                               NULL};
    for (size_t k = 0; k < all->asked.count; k++)
        for (size_t i = first; i < end; i++)
            put(&all->asked, k * all->forecasts + i, NAN, NAN);
    SCL_TRY(scl_garch_fit(run, all->window, all->data + first, &result));
    return all->asked.count ? forecast_from(run, all, result.values, first, end) : STABLE_OK;
}

stable_status stable_garch_roll(const stable_model *model, size_t n, const double *data,
                                size_t window, size_t step, stable_tail tail, size_t count,
                                const double *p, stable_model_fit *fits, double *values,
                                double *quantiles, double *shortfalls)
{
    SCL_GUARD();
    roll all = {window, step,  n - window + 1, data, {tail, count, p, quantiles, shortfalls},
                fits,   values};
    SCL_TRY(scl_model_check(model, SCL_GARCH));
    SCL_TRY(check_tails(&all.asked));
    if (step == 0)
        return scl_fail(STABLE_ERR_ARGUMENT, "step is 0; it must be at least 1");
    if (window > n)
        return scl_fail(STABLE_ERR_DATA, "the window has %zu values, but the series only %zu",
                        window, n);
    SCL_TRY(scl_garch_check_length(model, window));
    SCL_TRY(scl_garch_check_data(n, data));
    return scl_run_items(model, (n - window) / step + 1, roll_one, &all);
}
