/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public calls on a fitter, but for its test. */
#include "config.h"

#include "fitter.h"

#include "../ctx.h"
#include "../dist.h"
#include "../error.h"
#include "fit.h"

#include <math.h>
#include <stdlib.h>

_Static_assert(sizeof((stable_estimate *)0)->message == SCL_FIT_MESSAGE_SIZE, "one message size");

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
    **fitter = (stable_fitter){
        .ctx = scl_ctx_retain(ctx), .backend = ctx->backend, .options = {.method = method}};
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
    if (!fitter)
        return scl_fail_null("fitter");
    for (size_t i = 0; weights && i < n; i++)
        if (!(weights[i] >= 0 && isfinite(weights[i])))
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the weight at index %zu is %g; it must be finite and not negative", i,
                            weights[i]);
    fitter->weights = weights;
    fitter->weight_count = n;
    return STABLE_OK;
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
    fitter->reducer = (scl_reducer){reduce, user};
    return STABLE_OK;
}

static stable_status check_data(const stable_fitter *fitter, size_t n, const double *data)
{
    if (!data && n > 0)
        return scl_fail_null("data");
    if (fitter->weights && fitter->weight_count != n)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "the data has %zu points, but the fitter has %zu weights", n,
                        fitter->weight_count);
    return STABLE_OK;
}

stable_status scl_run_one(const stable_fitter *fitter, size_t n, const double *data,
                          stable_estimate *estimate)
{
    const stable_status checked = check_data(fitter, n, data);
    const size_t starts[2] = {0, checked == STABLE_OK ? n : 0};
    const stable_status status = scl_run_batch(
        fitter, &(scl_batch){1, starts, data, estimate, .alone = true, .total = 1, checked});
    if (estimate->status == STABLE_OK || estimate->status == (int32_t)status)
        return status;
    return scl_fail((stable_status)estimate->status, "%s", estimate->message);
}

stable_status stable_fitter_run(stable_fitter *fitter, size_t n, const double *data,
                                stable_estimate *estimate)
{
    if (!estimate)
        return scl_fail_null("estimate");
    if (!fitter) {
        const stable_status status = scl_fail_null("fitter");
        scl_report_failure(estimate, status, stable_last_error());
        return status;
    }
    const stable_status status = scl_run_one(fitter, n, data, estimate);
    if (status == STABLE_OK) /* too late to cancel */
        (void)scl_tell(fitter,
                       (stable_progress){1, 1, (uint64_t)estimate->steps, estimate->loglik});
    return status;
}

stable_status stable_fitter_run_many(stable_fitter *fitter, size_t series, const size_t *starts,
                                     const double *data, stable_estimate *estimates)
{
    if (!fitter)
        return scl_fail_null("fitter");
    if (series == 0)
        return STABLE_OK;
    if (!starts || !estimates)
        return scl_fail_null(starts ? "estimates" : "starts");
    if (fitter->reducer.reduce)
        return scl_fail(STABLE_ERR_ARGUMENT, "the fitter has a reduction hook, which serves only "
                                             "stable_fitter_run(); remove it to fit many series");
    for (size_t k = 0; k < series; k++)
        if (starts[k + 1] < starts[k])
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "starts[%zu] is less than starts[%zu]; they must not decrease", k + 1,
                            k);
    stable_status status = check_data(fitter, starts[series], data);
    if (status == STABLE_OK)
        status =
            scl_run_batch(fitter, &(scl_batch){series, starts, data, estimates, .total = series});
    if (status == STABLE_OK)
        (void)scl_tell(fitter, (stable_progress){series, series, 0, NAN});
    return status;
}
