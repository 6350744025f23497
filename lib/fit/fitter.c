/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public calls on a fitter, but for its test and its intervals. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../dist.h"
#include "../error.h"
#include "../host.h"

#include <math.h>
#include <stdlib.h>

stable_status stable_fitter_create(stable_ctx *ctx, stable_method method, stable_fitter **fitter)
{
    if (!fitter)
        return scl_fail_null("fitter");
    *fitter = NULL;
    if (!ctx)
        return scl_fail_null("ctx");
    if ((unsigned)method > STABLE_FIT_GRID)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "method is %d; it must be one of STABLE_FIT_MLE to STABLE_FIT_GRID",
                        (int)method);
    *fitter = malloc(sizeof **fitter);
    if (!*fitter)
        return scl_fail_memory("a fitter");
    **fitter = (stable_fitter){.ctx = scl_ctx_retain(ctx),
                               .backend = ctx->backend,
                               .options = {.method = method, .coarse = SCL_NOT_COARSE}};
    return STABLE_OK;
}

void stable_fitter_destroy(stable_fitter *fitter)
{
    if (fitter)
        stable_ctx_destroy(fitter->ctx);
    free(fitter);
}

stable_status stable_fitter_set_form(stable_fitter *fitter, stable_form form)
{
    if (!fitter)
        return scl_fail_null("fitter");
    const stable_status status = scl_check_form((int32_t)form);
    if (status == STABLE_OK)
        fitter->options.form = form;
    return status;
}

stable_status stable_fitter_set_fixed(stable_fitter *fitter, stable_param param, double value)
{
    SCL_GUARD();
    if (!fitter)
        return scl_fail_null("fitter");
    if ((unsigned)param > STABLE_LOC)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "param is %d; it must be one of STABLE_ALPHA to STABLE_LOC", (int)param);
    if (isnan(value)) {
        fitter->options.held &= ~(1U << param);
        return STABLE_OK;
    }
    double law[4] = {2, 0, 1, 0};
    law[param] = value;
    const stable_status status =
        scl_check_params(&(stable_params){law[0], law[1], law[2], law[3], STABLE_S0, 0});
    if (status == STABLE_OK) {
        fitter->options.held |= 1U << param;
        fitter->options.fixed[param] = value;
    }
    return status;
}

stable_status stable_fitter_set_start(stable_fitter *fitter, const stable_params *start)
{
    SCL_GUARD();
    if (!fitter)
        return scl_fail_null("fitter");
    if (start) {
        const stable_status status = scl_check_params(start);
        if (status != STABLE_OK)
            return status;
        fitter->options.start = (scl_guess){start->alpha, start->beta, start->scale,
                                            start->loc,   0,           (stable_form)start->form};
    }
    fitter->options.has_start = start != NULL;
    return STABLE_OK;
}

stable_status stable_fitter_set_weights(stable_fitter *fitter, size_t n, const double *weights)
{
    SCL_GUARD();
    if (!fitter)
        return scl_fail_null("fitter");
    for (size_t i = 0; weights && i < n; i++)
        if (!(weights[i] >= 0 && isfinite(weights[i])))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the weight at index %zu is %g; it must be finite and not negative", i,
                            weights[i]);
    fitter->weights = (scl_per_point){weights, n};
    return STABLE_OK;
}

stable_status stable_fitter_set_tick(stable_fitter *fitter, double tick)
{
    SCL_GUARD();
    if (!fitter)
        return scl_fail_null("fitter");
    if (!(tick >= 0 && isfinite(tick)))
        return scl_fail(STABLE_ERR_ARGUMENT, "tick is %g; it must be finite and not negative",
                        tick);
    fitter->options.coarse.tick = tick;
    return STABLE_OK;
}

/* The other estimators rest on sample quantiles or moments, which these would falsify. */
static stable_status require_likelihood(const stable_fitter *fitter, const char *kind)
{
    if (fitter->options.method == STABLE_FIT_MLE)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "only maximum likelihood can fit %s data", kind);
}

static stable_status set_limits(const stable_fitter *fitter, const char *kind, double low,
                                double high, double limits[2])
{
    if (!(low < high))
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "the limits of the %s data are %g and %g; the first must be the lower",
                        kind, low, high);
    const stable_status status =
        scl_has_limit((double[]){low, high}) ? require_likelihood(fitter, kind) : STABLE_OK;
    if (status == STABLE_OK)
        limits[0] = low, limits[1] = high;
    return status;
}

stable_status stable_fitter_set_clip(stable_fitter *fitter, double low, double high)
{
    SCL_GUARD();
    return fitter ? set_limits(fitter, "clipped", low, high, fitter->options.coarse.clip)
                  : scl_fail_null("fitter");
}

stable_status stable_fitter_set_truncation(stable_fitter *fitter, double low, double high)
{
    SCL_GUARD();
    return fitter ? set_limits(fitter, "truncated", low, high, fitter->options.coarse.truncation)
                  : scl_fail_null("fitter");
}

stable_status stable_fitter_set_upper_ends(stable_fitter *fitter, size_t n, const double *upper)
{
    if (!fitter)
        return scl_fail_null("fitter");
    const stable_status status = upper ? require_likelihood(fitter, "interval") : STABLE_OK;
    if (status == STABLE_OK)
        fitter->upper_ends = (scl_per_point){upper, n};
    return status;
}

stable_status stable_fitter_set_progress(stable_fitter *fitter, stable_progress_fn progress,
                                         void *user)
{
    if (!fitter)
        return scl_fail_null("fitter");
    fitter->progress = progress;
    fitter->progress_user = user;
    return STABLE_OK;
}

stable_status stable_fitter_set_reduce(stable_fitter *fitter, stable_reduce_fn reduce, void *user)
{
    if (!fitter)
        return scl_fail_null("fitter");
    fitter->reduce = reduce;
    fitter->reduce_user = user;
    return STABLE_OK;
}

stable_status scl_tell(const stable_fitter *fitter, stable_progress progress)
{
    int stop = 0;
    if (fitter->progress)
        SCL_CALL_BACK(stop = fitter->progress(&progress, fitter->progress_user));
    return stop ? scl_fail(STABLE_ERR_CANCELLED, "the progress callback cancelled the fit")
                : STABLE_OK;
}

stable_status scl_check_data(const stable_fitter *fitter, size_t n, const double *data)
{
    if (!data && n > 0)
        return scl_fail_null("data");
    const scl_per_point *const arrays[] = {&fitter->weights, &fitter->upper_ends};
    for (size_t k = 0; k < 2; k++)
        if (arrays[k]->values && arrays[k]->count != n)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the data has %zu points, but the fitter has %zu %s", n,
                            arrays[k]->count, k ? "upper ends" : "weights");
    return STABLE_OK;
}

static stable_status check_many(const stable_fitter *fitter, size_t series, const size_t *starts,
                                const double *data, const stable_estimate *estimates)
{
    if (!starts || !estimates)
        return scl_fail_null(starts ? "estimates" : "starts");
    if (fitter->reduce)
        return scl_fail(STABLE_ERR_ARGUMENT, "the fitter has a reduction hook, which serves only "
                                             "single series; remove it to fit many");
    for (size_t k = 0; k < series; k++)
        if (starts[k + 1] < starts[k])
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "starts[%zu] is less than starts[%zu]; they must not decrease", k + 1,
                            k);
    return scl_check_data(fitter, starts[series], data);
}

static const double *from(const double *array, size_t first)
{
    return array ? array + first : NULL;
}

scl_input scl_input_for(const stable_fitter *fitter, const double *data, size_t first, size_t end,
                        unsigned threads)
{
    const scl_points points = {end - first, from(data, first), from(fitter->weights.values, first),
                               from(fitter->upper_ends.values, first)};
    return (scl_input){points,  fitter->backend, fitter->reduce, fitter->reduce_user,
                       threads, STABLE_OK};
}

stable_status scl_run_one(const stable_fitter *fitter, stable_status checked, size_t n,
                          const double *data, const scl_wanted *wanted, stable_estimate *estimate)
{
    if (!fitter) {
        const stable_status status = scl_fail_null("fitter");
        scl_report_failure(estimate, status, stable_last_error());
        return status;
    }
    scl_input input = scl_input_for(fitter, data, 0, n, fitter->ctx->threads);
    input.status = checked == STABLE_OK ? scl_check_data(fitter, n, data) : checked;
    scl_single single;
    stable_status status = scl_single_open(&single, fitter, &input, estimate);
    if (status == STABLE_OK && wanted)
        status = scl_profile(&single, wanted);
    scl_single_close(&single);
    if (status == STABLE_OK) /* too late to cancel */
        (void)scl_tell(fitter,
                       (stable_progress){1, 1, (uint64_t)single.fit.steps, estimate->loglik});
    return status;
}

stable_status stable_fitter_run(stable_fitter *fitter, size_t n, const double *data,
                                stable_estimate *estimate)
{
    SCL_GUARD();
    return estimate ? scl_run_one(fitter, STABLE_OK, n, data, NULL, estimate)
                    : scl_fail_null("estimate");
}

stable_status scl_run_many(const stable_fitter *fitter, size_t series, const size_t *starts,
                           const double *data, const scl_wanted *wanted, stable_estimate *estimates)
{
    if (!fitter)
        return scl_fail_null("fitter");
    if (series == 0)
        return STABLE_OK;
    stable_status status = check_many(fitter, series, starts, data, estimates);
    if (status == STABLE_OK)
        status =
            scl_run_batch(fitter, &(scl_batch){series, starts, data, estimates, 0, series, wanted});
    if (status == STABLE_OK)
        (void)scl_tell(fitter, (stable_progress){series, series, 0, NAN});
    return status;
}

stable_status stable_fitter_run_many(stable_fitter *fitter, size_t series, const size_t *starts,
                                     const double *data, stable_estimate *estimates)
{
    SCL_GUARD();
    return scl_run_many(fitter, series, starts, data, NULL, estimates);
}
