/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public calls that make and fit ARMA-GARCH models. */
#include "config.h"

#include "garch.h"

#include "error.h"
#include "host.h"

stable_status stable_garch_create(stable_ctx *ctx, size_t ar, size_t ma, stable_garch_kind kind,
                                  stable_model **model)
{
    if (!model)
        return scl_fail_null("model");
    *model = NULL;
    if (ar > STABLE_ARMA_ORDER_MAX || ma > STABLE_ARMA_ORDER_MAX)
        return scl_fail(STABLE_ERR_ARGUMENT, "%s is %zu; it must be at most %d",
                        ar > ma ? "ar" : "ma", ar > ma ? ar : ma, STABLE_ARMA_ORDER_MAX);
    if ((unsigned)kind > STABLE_GARCH_CONSTANT)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "kind is %d; it must be STABLE_GARCH_SYMMETRIC, _ASYMMETRIC or _CONSTANT",
                        (int)kind);
    SCL_TRY(scl_model_create(ctx, SCL_GARCH, SCL_LAW_SIZE + ar + ma + 3, model));
    stable_model *made = *model;
    made->form = STABLE_S1;
    made->ar = ar;
    made->ma = ma;
    scl_model_add(made, "alpha", 0, (scl_range){1.001, 2, "from 1.001 to 2"});
    scl_model_add(made, "beta", 0, SCL_WITHIN_ONE);
    scl_model_add(made, "omega", 0, SCL_POSITIVE);
    scl_model_add(made, "mu", 0, SCL_FINITE);
    for (size_t i = 0; i < ar + ma; i++)
        scl_model_add(made, i < ar ? "ar" : "ma", 1 + (i < ar ? i : i - ar), SCL_FINITE);
    if (kind != STABLE_GARCH_CONSTANT) {
        scl_model_add(made, "a", 0, (scl_range){0, DBL_MAX, "finite and not negative"});
        scl_model_add(made, "b", 0, (scl_range){0, 1, "from 0 to 1"});
    }
    if (kind == STABLE_GARCH_ASYMMETRIC)
        scl_model_add(made, "gamma", 0, SCL_WITHIN_ONE);
    return scl_model_complete(model);
}

void scl_garch_innovations(const scl_garch *g, size_t n, const double *x, double *e)
{
    const double mu = g->mu;
    for (size_t t = 0; t < n; t++)
        e[t] = x[t] - mu;
    for (size_t i = 0; i < g->p; i++) {
        const double ar = g->ar[i];
        for (size_t t = i + 1; t < n; t++)
            e[t] -= ar * (x[t - 1 - i] - mu);
    }
    scl_arma_unwind(g->q, g->ma, n, e, 1);
}

stable_status scl_garch_check_data(size_t n, const double *data)
{
    if (!data && n > 0)
        return scl_fail_null("data");
    for (size_t t = 0; t < n; t++)
        if (!isfinite(data[t]))
            return scl_fail(STABLE_ERR_DATA, "row %zu of the series is %g; it must be finite",
                            t + 1, data[t]);
    return STABLE_OK;
}

/* With fewer, the mean equation can meet half of the values exactly, and the scale collapses. */
stable_status scl_garch_check_length(const stable_model *model, size_t n)
{
    const size_t least = 20 + 4 * (model->ar + model->ma);
    if (n >= least)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_DATA, "too few values: there are %zu, and the model needs %zu", n,
                    least);
}

stable_status stable_garch_fit(const stable_model *model, size_t n, const double *data,
                               stable_model_fit *fit, double *values, double *std_errors,
                               double *covariance)
{
    SCL_GUARD();
    SCL_TRY(scl_model_check(model, SCL_GARCH));
    if (!fit || !values)
        return scl_fail_null(fit ? "values" : "fit");
    scl_run run;
    scl_run_begin(&run, model);
    return scl_garch_fit(&run, n, data, &(scl_result){fit, values, std_errors, covariance});
}

typedef struct {
    const size_t *starts;
    const double *data;
    scl_result first;
} many_series;

static stable_status fit_one(scl_run *run, size_t k, void *state)
{
    const many_series *many = state;
    const scl_result *first = &many->first;
    const size_t size = run->model->size, n = many->starts[k + 1] - many->starts[k];
    const scl_result result = {first->fit + k, first->values + k * size,
                               first->std_errors ? first->std_errors + k * size : NULL,
                               first->covariance ? first->covariance + k * size * size : NULL};
    return scl_garch_fit(run, n, many->data ? many->data + many->starts[k] : NULL, &result);
}

stable_status stable_garch_fit_many(const stable_model *model, size_t series, const size_t *starts,
                                    const double *data, stable_model_fit *fits, double *values,
                                    double *std_errors, double *covariances)
{
    SCL_GUARD();
    SCL_TRY(scl_model_check(model, SCL_GARCH));
    if (series > 0 && (!starts || !fits || !values))
        return scl_fail_null(!starts ? "starts" : fits ? "values" : "fits");
    for (size_t k = 0; k < series; k++)
        if (starts[k + 1] < starts[k])
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "starts[%zu] is less than starts[%zu]; they must not decrease", k + 1,
                            k);
    return scl_run_items(model, series, fit_one,
                         &(many_series){starts, data, {fits, values, std_errors, covariances}});
}
