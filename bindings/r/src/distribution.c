/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The d, p, q and r functions, with the manners of R's own: arguments are recycled, NA stays NA,
 * and a value with no answer is NaN, with a warning. */
#include "glue.h"

#include <math.h>
#include <string.h>

enum { ALPHA, BETA, GAMMA, DELTA, X, ARGUMENTS };

/* Points between looks for an interrupt: under a second, even with a law a point. */
enum { PIECE = 1 << 20 };

/* Each argument has one value, or n. */
typedef struct {
    size_t n;
    const double *values[ARGUMENTS];
    bool varies[ARGUMENTS];
    int32_t form;
} arguments;

static bool flag(SEXP value, const char *name)
{
    const int truth = Rf_xlength(value) == 1 ? Rf_asLogical(value) : NA_LOGICAL;
    if (truth == NA_LOGICAL)
        Rf_errorcall(R_NilValue, "'%s' must be TRUE or FALSE", name);
    return truth;
}

/* NaN unless `value` is one number. */
static double number(SEXP value)
{
    return Rf_isNumeric(value) && Rf_xlength(value) == 1 ? Rf_asReal(value) : R_NaN;
}

/* The values of a numeric vector that is not empty, recycled to n unless it has just one. */
static const double *recycle(SEXP vector, size_t n)
{
    const size_t length = length_of(vector);
    if (Rf_isReal(vector) && (length == 1 || length >= n))
        return REAL_RO(vector);
    if (length == 1)
        n = 1;
    const double *given = REAL_RO(PROTECT(Rf_coerceVector(vector, REALSXP)));
    double *values = (void *)R_alloc(n, sizeof *values);
    for (size_t at = 0; at < n; at += length)
        memcpy(values + at, given, (n - at < length ? n - at : length) * sizeof *values);
    UNPROTECT(1);
    return values;
}

/* The first of the longest among x and the parameters, or an empty one if there is any. */
static SEXP leader(SEXP x, SEXP law)
{
    for (int k = 0; k < X && length_of(x); k++)
        if (length_of(VECTOR_ELT(law, k)) == 0 || length_of(VECTOR_ELT(law, k)) > length_of(x))
            x = VECTOR_ELT(law, k);
    return x;
}

static const double *value_at(const arguments *a, int k, size_t i)
{
    return a->values[k] + (a->varies[k] ? i : 0);
}

static stable_array array_at(const arguments *a, int k, size_t i)
{
    return (stable_array){.data = (void *)value_at(a, k, i),
                          .stride = a->varies[k] ? sizeof(double) : 0};
}

static stable_laws laws_at(const arguments *a, size_t i)
{
    return (stable_laws){array_at(a, ALPHA, i),
                         array_at(a, BETA, i),
                         array_at(a, GAMMA, i),
                         array_at(a, DELTA, i),
                         a->form,
                         0};
}

/* The mode of the ith standard S0 law, or NaN if it is not valid. */
static double mode_at(const arguments *a, size_t i)
{
    R_CheckUserInterrupt();
    const stable_params law = {
        .alpha = *value_at(a, ALPHA, i), .beta = *value_at(a, BETA, i), .scale = 1};
    double mode = R_NaN;
    stable_dist *dist;
    stable_status status = stable_dist_create(context(), &law, &dist);
    if (status == STABLE_OK)
        status = stable_mode(dist, &mode);
    stable_dist_destroy(dist);
    check(status == STABLE_ERR_ARGUMENT ? STABLE_OK : status);
    return mode;
}

/* With pm = 2 the location is the mode, and the scale is alpha^(1 / alpha) times S0's. */
static void convert_from_pm2(arguments *a)
{
    const bool shapes = a->varies[ALPHA] || a->varies[BETA];
    const bool varies = shapes || a->varies[GAMMA] || a->varies[DELTA];
    const size_t n = varies ? a->n : 1;
    double *scale = (void *)R_alloc(n, sizeof *scale), *loc = (void *)R_alloc(n, sizeof *loc);
    double mode = R_NaN;
    for (size_t i = 0; i < n; i++) {
        const double alpha = *value_at(a, ALPHA, i);
        if (shapes || i == 0)
            mode = mode_at(a, i);
        scale[i] = *value_at(a, GAMMA, i);
        loc[i] = *value_at(a, DELTA, i);
        if (isnan(mode) || isnan(scale[i]) || isnan(loc[i]))
            continue; /* so that the warning names the parameter at fault */
        scale[i] *= pow(alpha, -1 / alpha);
        loc[i] -= isinf(scale[i]) ? 0 : scale[i] * mode;
    }
    a->values[GAMMA] = scale;
    a->values[DELTA] = loc;
    a->varies[GAMMA] = a->varies[DELTA] = varies;
}

/* Checks and recycles x, which may be NULL, and list(alpha, beta, gamma, delta, pm). */
static arguments gather(size_t n, SEXP x, SEXP law)
{
    static const char *const names[] = {"alpha", "beta", "gamma", "delta", "x"};
    static const double zero = 0;
    const double pm = number(VECTOR_ELT(law, X));
    if (pm != 0 && pm != 1 && pm != 2)
        Rf_errorcall(R_NilValue, "'pm' must be 0, 1 or 2");
    arguments a = {.n = n, .values[X] = &zero, .form = pm == 1 ? STABLE_S1 : STABLE_S0};
    for (int k = 0; k < (x ? ARGUMENTS : X); k++) {
        SEXP vector = k == X ? x : VECTOR_ELT(law, k);
        if (!Rf_isNumeric(vector))
            Rf_errorcall(R_NilValue, "'%s' must be numeric", names[k]);
        a.values[k] = length_of(vector) ? recycle(vector, n) : &R_NaReal;
        a.varies[k] = length_of(vector) > 1;
    }
    if (pm == 2)
        convert_from_pm2(&a);
    return a;
}

/* Restores NA where an argument was NA, and warns of the first NaN that no argument explains.
 * Under options(warn = -1), as in fitdistrplus's searches, even handlers see no warning. */
static void explain_nans(const arguments *a, double *y)
{
    size_t first = a->n;
    for (size_t i = a->n; i-- > 0;) {
        if (!isnan(y[i]))
            continue;
        bool missing = false, given = false;
        for (int k = 0; k < ARGUMENTS; k++) {
            missing |= R_IsNA(*value_at(a, k, i)) != 0;
            given |= isnan(*value_at(a, k, i)) != 0;
        }
        y[i] = missing ? NA_REAL : R_NaN;
        if (!given)
            first = i;
    }
    if (first == a->n || Rf_asInteger(Rf_GetOption1(Rf_install("warn"))) < 0)
        return;
    const stable_laws law = laws_at(a, first);
    Rf_warningcall(R_NilValue, "NaNs produced: %s",
                   stable_laws_check(1, &law) != STABLE_OK ? stable_last_error()
                                                           : "an argument is out of range");
}

/* Fills y with a function of x, or with samples if there is a seed. */
static void fill(const arguments *a, stable_fn fn, const uint64_t *seed, double *y)
{
    for (size_t at = 0; at < a->n; at += PIECE) {
        if (at)
            R_CheckUserInterrupt();
        const size_t n = a->n - at < PIECE ? a->n - at : PIECE;
        const stable_laws laws = laws_at(a, at);
        const stable_array in = array_at(a, X, at), out = {.data = y + at, .stride = sizeof *y};
        check(seed ? stable_sample_strided(context(), *seed, at, n, &laws, &out)
                   : stable_eval_strided(context(), fn, n, &laws, &in, &out));
    }
    explain_nans(a, y);
}

static SEXP evaluate(stable_fn fn, SEXP x, SEXP law)
{
    SEXP longest = leader(x, law);
    const arguments a = gather(length_of(longest), x, law);
    SEXP y = PROTECT(Rf_allocVector(REALSXP, Rf_xlength(longest)));
    fill(&a, fn, NULL, REAL(y));
    SHALLOW_DUPLICATE_ATTRIB(y, longest);
    UNPROTECT(1);
    return y;
}

SEXP r_density(SEXP x, SEXP law, SEXP logs)
{
    return evaluate(flag(logs, "log") ? STABLE_LOGPDF : STABLE_PDF, x, law);
}

SEXP r_probability(SEXP x, SEXP law, SEXP lower, SEXP logs)
{
    static const stable_fn fn[2][2] = {{STABLE_SF, STABLE_LOGSF}, {STABLE_CDF, STABLE_LOGCDF}};
    return evaluate(fn[flag(lower, "lower.tail")][flag(logs, "log.p")], x, law);
}

SEXP r_quantile(SEXP p, SEXP law, SEXP lower, SEXP logs)
{
    static const stable_fn fn[2][2] = {{STABLE_ISF, STABLE_ILOGSF},
                                       {STABLE_QUANTILE, STABLE_ILOGCDF}};
    return evaluate(fn[flag(lower, "lower.tail")][flag(logs, "log.p")], p, law);
}

SEXP r_sample(SEXP count, SEXP law)
{
    const double n =
        Rf_xlength(count) == 1 || Rf_isNull(count) ? number(count) : (double)Rf_xlength(count);
    if (!(n >= 0 && n <= (double)R_XLEN_T_MAX))
        Rf_errorcall(R_NilValue, "'n' must be a number of draws, or a vector of that length");
    const arguments a = gather((size_t)n, NULL, law);
    SEXP y = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)a.n));
    const uint64_t seed = draw_seed();
    fill(&a, STABLE_PDF, &seed, REAL(y));
    UNPROTECT(1);
    return y;
}

SEXP r_mode(SEXP law)
{
    const arguments a = gather(length_of(leader(VECTOR_ELT(law, ALPHA), law)), NULL, law);
    SEXP y = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)a.n));
    for (size_t i = 0; i < a.n; i++)
        REAL(y)[i] = mode_at(&a, i);
    explain_nans(&a, REAL(y));
    UNPROTECT(1);
    return y;
}
