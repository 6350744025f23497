/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What follows from one law: sums, tails and other properties. */
#include "glue.h"

SEXP r_sum(SEXP law, SEXP count)
{
    stable_params params = law_of(law);
    check(stable_params_sum(&params, Rf_asReal(count), &params));
    return law_columns(&params);
}

SEXP r_combine(SEXP laws, SEXP factors)
{
    const size_t n = length_of(laws);
    stable_params sum, *params = (void *)R_alloc(n, sizeof *params);
    for (size_t i = 0; i < n; i++)
        params[i] = law_of(VECTOR_ELT(laws, (R_xlen_t)i));
    check(stable_params_combine(n, params, doubles(factors), &sum));
    return law_columns(&sum);
}

/* The caller passes it to finish(). */
static stable_dist *new_dist(SEXP law)
{
    const stable_params params = law_of(law);
    stable_dist *dist;
    check(stable_dist_create(context(), &params, &dist));
    return dist;
}

static void finish(stable_dist *dist, stable_status status)
{
    stable_dist_destroy(dist);
    check(status);
}

SEXP r_cf(SEXP law, SEXP t)
{
    SEXP y = PROTECT(Rf_allocVector(CPLXSXP, Rf_xlength(t)));
    const double *at = doubles(t);
    stable_dist *dist = new_dist(law);
    finish(dist, stable_cf(dist, length_of(t), at, (double *)COMPLEX(y)));
    UNPROTECT(1);
    return y;
}

SEXP r_entropy(SEXP law)
{
    double entropy;
    stable_dist *dist = new_dist(law);
    finish(dist, stable_entropy(dist, &entropy));
    return Rf_ScalarReal(entropy);
}

SEXP r_shortfall(SEXP law, SEXP lower, SEXP p)
{
    SEXP y = PROTECT(Rf_duplicate(p));
    double *values = REAL(y);
    stable_dist *dist = new_dist(law);
    finish(dist, stable_shortfall(dist, tail_of(lower), length_of(y), values, values));
    UNPROTECT(1);
    return y;
}

SEXP r_risk(SEXP law, SEXP lower, SEXP horizon, SEXP data, SEXP weights, SEXP p)
{
#define RISK(name) MEMBER(#name, stable_risk, name, DOUBLES)
    static const member members[] = {RISK(p),
                                     RISK(quantile),
                                     RISK(shortfall),
                                     RISK(data_quantile),
                                     RISK(data_shortfall),
                                     RISK(beyond),
                                     RISK(expected),
                                     {0}};
    const stable_params params = law_of(law);
    stable_risk *risks = (void *)R_alloc(length_of(p), sizeof *risks);
    check(stable_risk_compare(context(), &params, tail_of(lower), count_of(horizon),
                              length_of(data), doubles(data), doubles(weights), length_of(p),
                              doubles(p), risks));
    return columns(members, risks, sizeof *risks, length_of(p));
}

SEXP r_backtest(SEXP outcomes, SEXP quantiles, SEXP p, SEXP lower)
{
#define BACKTEST(name, type) MEMBER(#name, stable_backtest, name, type)
#define TEST(name) BACKTEST(name, DOUBLES), BACKTEST(name##_p_value, DOUBLES)
    static const member members[] = {BACKTEST(p, DOUBLES),
                                     BACKTEST(forecasts, UINT64S),
                                     BACKTEST(hits, UINT64S),
                                     BACKTEST(expected, DOUBLES),
                                     TEST(kupiec),
                                     TEST(independence),
                                     TEST(christoffersen),
                                     {0}};
    stable_backtest backtest;
    check(stable_backtest_start(&backtest, tail_of(lower), Rf_asReal(p)));
    check(
        stable_backtest_add(&backtest, length_of(outcomes), doubles(outcomes), doubles(quantiles)));
    return columns(members, &backtest, sizeof backtest, 1);
}
