/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Regression and GARCH. R holds a model as an external pointer, for the length of one call. */
#include "glue.h"

static stable_model *model_of(SEXP pointer)
{
    return R_ExternalPtrAddr(pointer);
}

static const double *values_of(SEXP model, SEXP values)
{
    if (length_of(values) != stable_model_size(model_of(model)))
        Rf_errorcall(R_NilValue, "the fit's coefficients do not match its model");
    return doubles(values);
}

static void destroy(SEXP pointer)
{
    stable_model_destroy(model_of(pointer));
}

/* The pointer, with the names of the parameters as an attribute. */
static SEXP wrap(stable_model *model)
{
    SEXP pointer = PROTECT(R_MakeExternalPtr(model, R_NilValue, R_NilValue));
    R_RegisterCFinalizer(pointer, destroy);
    check(stable_model_set_progress(model, interrupted, NULL));
    SEXP names = PROTECT(Rf_allocVector(STRSXP, (R_xlen_t)stable_model_size(model)));
    for (size_t i = 0; i < length_of(names); i++)
        SET_STRING_ELT(names, (R_xlen_t)i, Rf_mkChar(stable_model_name(model, i)));
    Rf_setAttrib(pointer, Rf_install("parameters"), names);
    UNPROTECT(2);
    return pointer;
}

SEXP r_regression(SEXP regressors, SEXP pm)
{
    const size_t count = length_of(regressors);
    const char **names = (void *)R_alloc(count, sizeof *names);
    for (size_t i = 0; i < count; i++)
        names[i] = Rf_translateChar(STRING_ELT(regressors, (R_xlen_t)i));
    stable_model *model;
    check(stable_regression_create(context(), count, names, (stable_form)Rf_asInteger(pm), &model));
    return wrap(model);
}

SEXP r_garch(SEXP ar, SEXP ma, SEXP kind)
{
    stable_model *model;
    check(stable_garch_create(context(), count_of(ar), count_of(ma),
                              (stable_garch_kind)Rf_asInteger(kind), &model));
    return wrap(model);
}

SEXP r_hold(SEXP model, SEXP values)
{
    for (size_t i = 0; i < length_of(values); i++)
        check(stable_model_set_fixed(model_of(model), i, values_of(model, values)[i]));
    return model;
}

/* Room for the results of `count` fits. Leaves `list` protected. */
typedef struct {
    SEXP list;
    stable_model_fit *fits;
    size_t count;
    double *values, *errors, *covariances;
} results;

static results new_results(SEXP model, size_t count)
{
    const size_t size = stable_model_size(model_of(model));
    results r = {.count = count, .fits = (void *)R_alloc(count, sizeof *r.fits)};
    r.list =
        PROTECT(NAMED_LIST("values", "errors", "covariance", "fits", "quantiles", "shortfalls"));
    r.values = put_doubles(r.list, 0, count * size);
    r.errors = put_doubles(r.list, 1, count * size);
    r.covariances = put_doubles(r.list, 2, count * size * size);
    return r;
}

static SEXP finish(const results *r, stable_status status)
{
    static const member members[] = {MEMBER("loglik", stable_model_fit, loglik, DOUBLES),
                                     MEMBER("at_bound", stable_model_fit, at_bound, UINT64S),
                                     MEMBER("message", stable_model_fit, message, TEXT),
                                     {0}};
    check(status);
    SET_VECTOR_ELT(r->list, 3, columns(members, r->fits, sizeof *r->fits, r->count));
    UNPROTECT(1);
    return r->list;
}

SEXP r_regression_fit(SEXP model, SEXP rows, SEXP y, SEXP weights)
{
    const results r = new_results(model, 1);
    return finish(&r, stable_regression_fit(model_of(model), length_of(y), doubles(rows),
                                            doubles(y), doubles(weights), r.fits, r.values,
                                            r.errors, r.covariances));
}

SEXP r_regression_predict(SEXP model, SEXP values, SEXP rows, SEXP p)
{
    const size_t n = (size_t)Rf_ncols(rows);
    SEXP list = PROTECT(NAMED_LIST("fitted", "quantiles"));
    double *fitted = put_doubles(list, 0, n), *quantiles = put_doubles(list, 1, n * length_of(p));
    check(stable_regression_predict(model_of(model), values_of(model, values), n, doubles(rows),
                                    length_of(p), doubles(p), fitted, quantiles));
    UNPROTECT(1);
    return list;
}

/* Fits one series if `ends` is NULL, else each of those that end there. */
SEXP r_garch_fit(SEXP model, SEXP data, SEXP ends)
{
    const results r = new_results(model, Rf_isNull(ends) ? 1 : length_of(ends));
    return finish(&r, Rf_isNull(ends)
                          ? stable_garch_fit(model_of(model), length_of(data), doubles(data),
                                             r.fits, r.values, r.errors, r.covariances)
                          : stable_garch_fit_many(model_of(model), r.count, starts_of(ends),
                                                  doubles(data), r.fits, r.values, r.errors,
                                                  r.covariances));
}

SEXP r_garch_roll(SEXP model, SEXP data, SEXP window, SEXP step, SEXP lower, SEXP p)
{
    const size_t forecasts = length_of(data) - count_of(window) + 1;
    const results r = new_results(model, (forecasts - 1) / count_of(step) + 1);
    double *quantiles = put_doubles(r.list, 4, forecasts * length_of(p));
    double *shortfalls = put_doubles(r.list, 5, forecasts * length_of(p));
    return finish(&r,
                  stable_garch_roll(model_of(model), length_of(data), doubles(data),
                                    count_of(window), count_of(step), tail_of(lower), length_of(p),
                                    doubles(p), r.fits, r.values, quantiles, shortfalls));
}

SEXP r_garch_filter(SEXP model, SEXP values, SEXP data)
{
    const size_t n = length_of(data);
    SEXP list = PROTECT(NAMED_LIST("means", "scales", "residuals"));
    check(stable_garch_filter(model_of(model), values_of(model, values), n, doubles(data),
                              put_doubles(list, 0, n + 1), put_doubles(list, 1, n + 1),
                              put_doubles(list, 2, n), NULL));
    UNPROTECT(1);
    return list;
}

SEXP r_garch_forecast(SEXP model, SEXP values, SEXP data, SEXP options)
{
    SEXP p = element(options, "p"), list = PROTECT(NAMED_LIST("quantile", "shortfall"));
    const size_t horizon = count_of(element(options, "horizon"));
    const stable_forecast of =
        Rf_asLogical(element(options, "sum")) ? STABLE_FORECAST_SUM : STABLE_FORECAST_VALUE;
    check(stable_garch_forecast(model_of(model), values_of(model, values), length_of(data),
                                doubles(data), of, horizon, count_of(element(options, "paths")),
                                horizon > 1 ? draw_seed() : 0, tail_of(element(options, "lower")),
                                length_of(p), doubles(p),
                                put_doubles(list, 0, horizon * length_of(p)),
                                put_doubles(list, 1, horizon * length_of(p))));
    UNPROTECT(1);
    return list;
}

SEXP r_garch_sample(SEXP model, SEXP values, SEXP n)
{
    SEXP y = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)count_of(n)));
    check(stable_garch_simulate(model_of(model), values_of(model, values), draw_seed(),
                                length_of(y), REAL(y)));
    UNPROTECT(1);
    return y;
}
