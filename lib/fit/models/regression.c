/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public calls on a regression. */
#include "config.h"

#include "dist.h"
#include "error.h"
#include "host.h"
#include "regression_search.h"

#include <stdlib.h>
#include <string.h>

stable_status stable_regression_create(stable_ctx *ctx, size_t regressors, const char *const *names,
                                       stable_form form, stable_model **model)
{
    if (!model)
        return scl_fail_null("model");
    *model = NULL;
    if (regressors > STABLE_REGRESSORS_MAX)
        return scl_fail(STABLE_ERR_ARGUMENT, "there are %zu regressors; there may be at most %d",
                        regressors, STABLE_REGRESSORS_MAX);
    for (size_t j = 0; names && j < regressors; j++)
        if (!names[j])
            return scl_fail_null("one of the names");
    SCL_TRY(scl_check_form((int32_t)form));
    SCL_TRY(scl_model_create(ctx, SCL_REGRESSION, SCL_LAW_SIZE + regressors, model));
    stable_model *made = *model;
    made->form = form;
    scl_model_add(made, "alpha", 0, (scl_range){STABLE_ALPHA_MIN, 2, "from 0.02 to 2"});
    scl_model_add(made, "beta", 0, SCL_WITHIN_ONE);
    scl_model_add(made, "scale", 0, SCL_POSITIVE);
    scl_model_add(made, "loc", 0, SCL_FINITE);
    for (size_t j = 0; j < regressors; j++)
        scl_model_add(made, names ? names[j] : "x", names ? 0 : j + 1, SCL_FINITE);
    return scl_model_complete(model);
}

/* Moves loc from S0 to S1, and adds that shift's derivatives, over `unit`, to its slopes. */
static stable_status shift_to_s1(double *values, double unit, double *slopes)
{
    const double alpha = values[STABLE_ALPHA], beta = values[STABLE_BETA];
    const double scale = values[STABLE_SCALE], ratio = scale / unit;
    stable_params law = {alpha, beta, scale, values[STABLE_LOC], STABLE_S0, 0};
    SCL_TRY(stable_params_convert(&law, STABLE_S1, &law));
    values[STABLE_LOC] = law.loc;
    const double drift = alpha == 1 ? M_2_PI * log(scale) : tan(M_PI_2 * alpha);
    slopes[STABLE_ALPHA] = -ratio * beta * M_PI_2 * (1 + drift * drift);
    slopes[STABLE_BETA] = -ratio * drift;
    slopes[STABLE_SCALE] = -ratio * beta * (drift + (alpha == 1 ? M_2_PI : 0));
    return STABLE_OK;
}

/* `slopes` has a row for each parameter, and then room for the units and for some factors. */
static stable_status describe(const scl_regression *r, double *slopes, const scl_result *result)
{
    const scl_design *design = &r->design;
    const stable_model *model = design->run->model;
    const size_t n = r->search.n, m = design->columns.count;
    const double *x = r->search.best.x;
    double *values = result->values, *units = slopes + model->size * n, *u = units + model->size;
    for (size_t i = STABLE_SCALE; i < model->size; i++)
        values[i] = model->parameters[i].fixed;
    values[STABLE_SCALE] =
        scl_model_held_or(model, STABLE_SCALE, design->unit * exp(x[STABLE_SCALE]));
    for (size_t i = 0; i < STABLE_LOC; i++) {
        units[i] = i == STABLE_SCALE ? values[i] : 1;
        slopes[i * n + i] = 1;
    }
    memcpy(u, x + STABLE_LOC, m * sizeof *u);
    scl_design_unmix(design, u);
    for (size_t j = 0; j < m; j++) {
        const size_t i = design->param[j];
        units[i] = design->unit / design->spreads[j];
        values[i] = u[j] * units[i] + (i == STABLE_LOC ? design->centre : 0);
    }
    for (size_t k = 0; k < m; k++) {
        scl_fill(m, u, 0);
        u[k] = 1;
        scl_design_unmix(design, u);
        for (size_t j = 0; j < m; j++)
            slopes[design->param[j] * n + STABLE_LOC + k] = u[j];
    }
    if (model->form != r->errors.form)
        SCL_TRY(shift_to_s1(values, design->unit, slopes + STABLE_LOC * n));
    for (size_t i = 0; i < model->size; i++) {
        units[i] /= sqrt(design->mean_weight);
        if (!isfinite(values[i]))
            return scl_fail(STABLE_ERR_DATA,
                            "the estimate of %s overflows; change the data's units",
                            model->parameters[i].name);
    }
    return scl_result_spread(model, result, n, r->search.best.top.covariance, slopes, units);
}

static stable_status report(const scl_regression *r, const scl_result *result)
{
    SCL_TRY(scl_model_search_report(&r->search, STABLE_SCALE, result));
    double *slopes = scl_columns_allocate(r->design.run->model->size, r->search.n + 2);
    if (!slopes)
        return scl_fail_memory("a covariance");
    const stable_status status = describe(r, slopes, result);
    free(slopes);
    return status;
}

/* There a change of scale moves the law, and so the model would depend on the units. */
static stable_status check_s1_at_one(const stable_model *model)
{
    if (scl_regression_form(model) == STABLE_S1 && model->parameters[STABLE_ALPHA].fixed == 1 &&
        model->parameters[STABLE_BETA].fixed != 0)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "in S1 at alpha = 1, a held loc depends on the data's units; use S0, or "
                        "hold beta at 0");
    return STABLE_OK;
}

stable_status stable_regression_fit(const stable_model *model, size_t n, const double *x,
                                    const double *y, const double *weights, stable_model_fit *fit,
                                    double *values, double *std_errors, double *covariance)
{
    SCL_GUARD();
    SCL_TRY(scl_model_check(model, SCL_REGRESSION));
    if (!fit || !values)
        return scl_fail_null(fit ? "values" : "fit");
    const scl_result result = {fit, values, std_errors, covariance};
    scl_run run;
    scl_run_begin(&run, model);
    scl_regression r = {0};
    stable_status status = check_s1_at_one(model);
    if (status == STABLE_OK)
        status = scl_regression_search(&r, &run, &(scl_rows){n, x, y, weights});
    if (status == STABLE_OK)
        status = report(&r, &result);
    scl_regression_end(&r);
    return scl_result_end(model, &result, status);
}

static stable_status error_quantiles(const stable_model *model, const double *values, size_t count,
                                     const double *p, double *quantiles)
{
    if (!p)
        return scl_fail_null("p");
    for (size_t k = 0; k < count; k++)
        if (!(p[k] >= 0 && p[k] <= 1))
            return scl_fail(STABLE_ERR_ARGUMENT, "p is %.17g; it must be from 0 to 1", p[k]);
    const stable_params law = {values[STABLE_ALPHA], values[STABLE_BETA],
                               values[STABLE_SCALE], 0,
                               (int32_t)model->form, 0};
    stable_dist *dist;
    SCL_TRY(scl_dist_create(model->ctx, model->backend, &law, &dist));
    const stable_status status = stable_eval(dist, STABLE_QUANTILE, count, p, quantiles);
    stable_dist_destroy(dist);
    return status;
}

stable_status stable_regression_predict(const stable_model *model, const double *values, size_t n,
                                        const double *x, size_t count, const double *p,
                                        double *fitted, double *quantiles)
{
    SCL_GUARD();
    SCL_TRY(scl_model_check_values(model, SCL_REGRESSION, values));
    const size_t regressors = model->size - SCL_LAW_SIZE;
    if (!x && n > 0 && regressors > 0)
        return scl_fail_null("x");
    count = quantiles && n > 0 ? count : 0;
    if (count > 0) /* into the first row, which is shifted last */
        SCL_TRY(error_quantiles(model, values, count, p, quantiles));
    for (size_t t = n; t-- > 0;) {
        double centre = values[STABLE_LOC];
        if (regressors > 0)
            centre += scl_inner(regressors, values + SCL_LAW_SIZE, x + t * regressors);
        if (fitted)
            fitted[t] = centre;
        for (size_t k = 0; k < count; k++)
            quantiles[t * count + k] = centre + quantiles[k];
    }
    return STABLE_OK;
}
