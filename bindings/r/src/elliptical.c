/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Elliptical laws. A matrix has a point in each column, which is the library's order. */
#include "glue.h"

static size_t dimension(SEXP law)
{
    return length_of(element(law, "loc"));
}

/* The caller passes it to finish(). */
static stable_elliptical *new_law(SEXP law)
{
    stable_elliptical *made;
    check(stable_elliptical_create(context(), Rf_asReal(element(law, "alpha")), dimension(law),
                                   doubles(element(law, "loc")), doubles(element(law, "shape")),
                                   &made));
    return made;
}

static void finish(stable_elliptical *law, stable_status status)
{
    stable_elliptical_destroy(law);
    check(status);
}

/* The points of `width` values between looks for an interrupt. */
static size_t piece(size_t width, size_t left)
{
    const size_t most = (1 << 22) / width;
    return left < most ? left : most;
}

/* Gives the log density, the radius or the gradient, for `which` of 0, 1 or 2. */
SEXP r_elliptical_at(SEXP law, SEXP which, SEXP points)
{
    static stable_status (*const calls[])(const stable_elliptical *, size_t, const double *,
                                          double *) = {
        stable_elliptical_logpdf, stable_elliptical_distance, stable_elliptical_grad};
    const size_t d = dimension(law), n = length_of(points) / d, call = count_of(which);
    const size_t width = calls[call] == stable_elliptical_grad ? d + 2 : 1;
    SEXP y = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)(n * width)));
    const double *x = doubles(points);
    stable_elliptical *made = new_law(law);
    stable_status status = STABLE_OK;
    for (size_t at = 0; at < n && status == STABLE_OK; at += piece(d, n - at))
        status = interrupted(NULL, NULL)
                     ? STABLE_ERR_CANCELLED
                     : calls[call](made, piece(d, n - at), x + at * d, REAL(y) + at * width);
    finish(made, status);
    UNPROTECT(1);
    return y;
}

SEXP r_elliptical_sample(SEXP law, SEXP count)
{
    const size_t d = dimension(law), n = count_of(count);
    SEXP y = PROTECT(Rf_allocVector(REALSXP, (R_xlen_t)(n * d)));
    const uint64_t seed = draw_seed();
    stable_elliptical *made = new_law(law);
    stable_status status = STABLE_OK;
    for (size_t at = 0; at < n && status == STABLE_OK; at += piece(d, n - at))
        status = interrupted(NULL, NULL)
                     ? STABLE_ERR_CANCELLED
                     : stable_elliptical_sample(made, seed, at, piece(d, n - at), REAL(y) + at * d);
    finish(made, status);
    UNPROTECT(1);
    return y;
}

SEXP r_elliptical_radius(SEXP law, SEXP fn, SEXP r)
{
    SEXP y = PROTECT(Rf_duplicate(r));
    double *values = REAL(y);
    stable_elliptical *made = new_law(law);
    finish(made, stable_elliptical_radius(made, (stable_fn)Rf_asInteger(fn), length_of(y), values,
                                          values));
    UNPROTECT(1);
    return y;
}

SEXP r_elliptical_combine(SEXP law, SEXP factors)
{
    stable_params sum;
    stable_elliptical *made = new_law(law);
    finish(made, stable_elliptical_combine(made, doubles(factors), &sum));
    return law_columns(&sum);
}

SEXP r_elliptical_box(SEXP law, SEXP lower, SEXP upper, SEXP tolerance)
{
    SEXP list = PROTECT(NAMED_LIST("probability", "error"));
    double *probability = put_doubles(list, 0, 1), *error = put_doubles(list, 1, 1);
    const uint64_t seed = draw_seed();
    stable_elliptical *made = new_law(law);
    finish(made, stable_elliptical_box(made, doubles(lower), doubles(upper), Rf_asReal(tolerance),
                                       seed, probability, error));
    UNPROTECT(1);
    return list;
}

SEXP r_elliptical_fit(SEXP points, SEXP alpha, SEXP weights)
{
#define ESTIMATE(name, type) MEMBER(#name, stable_elliptical_estimate, name, type)
    static const member members[] = {ESTIMATE(alpha, DOUBLES),
                                     ESTIMATE(alpha_std_error, DOUBLES),
                                     ESTIMATE(loglik, DOUBLES),
                                     ESTIMATE(at_bound, INT32S),
                                     {0}};
    const size_t d = (size_t)Rf_nrows(points);
    const stable_elliptical_options options = {
        .alpha = Rf_asReal(alpha), .weights = doubles(weights), .progress = interrupted};
    stable_elliptical_estimate estimate;
    SEXP list = PROTECT(NAMED_LIST("loc", "shape", "loc_error", "shape_error", "estimate"));
    check(stable_elliptical_fit(context(), (size_t)Rf_ncols(points), d, doubles(points), &options,
                                &estimate, put_doubles(list, 0, d), put_doubles(list, 1, d * d),
                                put_doubles(list, 2, d), put_doubles(list, 3, d * d)));
    SET_VECTOR_ELT(list, 4, columns(members, &estimate, sizeof estimate, 1));
    UNPROTECT(1);
    return list;
}
