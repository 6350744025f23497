/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "glue.h"

static stable_status set_options(stable_fitter *fitter, SEXP options)
{
    SEXP start = element(options, "start"), weights = element(options, "weights");
    SEXP upper = element(options, "upper");
    const double *clip = doubles(element(options, "clip")),
                 *cut = doubles(element(options, "truncate"));
    TRY(stable_fitter_set_form(fitter, (stable_form)Rf_asInteger(element(options, "pm"))));
    for (stable_param p = STABLE_ALPHA; p <= STABLE_LOC; p++)
        TRY(stable_fitter_set_fixed(fitter, p, doubles(element(options, "fixed"))[p]));
    if (!Rf_isNull(start)) {
        const stable_params params = law_of(start);
        TRY(stable_fitter_set_start(fitter, &params));
    }
    TRY(stable_fitter_set_weights(fitter, length_of(weights), doubles(weights)));
    TRY(stable_fitter_set_upper_ends(fitter, length_of(upper), doubles(upper)));
    TRY(stable_fitter_set_tick(fitter, Rf_asReal(element(options, "tick"))));
    TRY(stable_fitter_set_clip(fitter, clip[0], clip[1]));
    TRY(stable_fitter_set_truncation(fitter, cut[0], cut[1]));
    return stable_fitter_set_progress(fitter, interrupted, NULL);
}

static void finish(stable_fitter *fitter, stable_status status)
{
    stable_fitter_destroy(fitter);
    check(status);
}

/* A fitter with the options that fit_options() lists. The caller passes it to finish(). */
static stable_fitter *new_fitter(SEXP options)
{
    stable_fitter *fitter;
    const stable_method method = (stable_method)Rf_asInteger(element(options, "method"));
    check(stable_fitter_create(context(), method, &fitter));
    const stable_status status = set_options(fitter, options);
    if (status != STABLE_OK)
        finish(fitter, status);
    return fitter;
}

/* Fits one series if `ends` is NULL, else each of those that end there. */
SEXP r_fit(SEXP options, SEXP data, SEXP ends)
{
    static const member members[] = {MEMBER("alpha", stable_estimate, params.alpha, DOUBLES),
                                     MEMBER("beta", stable_estimate, params.beta, DOUBLES),
                                     MEMBER("gamma", stable_estimate, params.scale, DOUBLES),
                                     MEMBER("delta", stable_estimate, params.loc, DOUBLES),
                                     MEMBER("loglik", stable_estimate, loglik, DOUBLES),
                                     MEMBER("std_error", stable_estimate, std_error, DOUBLES),
                                     MEMBER("covariance", stable_estimate, covariance, DOUBLES),
                                     MEMBER("at_bound", stable_estimate, at_bound, INT32S),
                                     MEMBER("message", stable_estimate, message, TEXT),
                                     {0}};
    const size_t series = Rf_isNull(ends) ? 1 : length_of(ends);
    stable_estimate *estimates = (void *)R_alloc(series, sizeof *estimates);
    const size_t *starts = starts_of(ends);
    const double *x = doubles(data);

    stable_fitter *fitter = new_fitter(options);
    finish(fitter, Rf_isNull(ends) ? stable_fitter_run(fitter, length_of(data), x, estimates)
                                   : stable_fitter_run_many(fitter, series, starts, x, estimates));
    return columns(members, estimates, sizeof *estimates, series);
}

/* An interval for each stable_quantity in `wanted`, with its p, in one tail and at one horizon. */
SEXP r_profile(SEXP options, SEXP data, SEXP level, SEXP wanted)
{
    static const member members[] = {MEMBER("lower", stable_interval, lower, DOUBLES),
                                     MEMBER("upper", stable_interval, upper, DOUBLES),
                                     {0}};
    const size_t count = length_of(element(wanted, "quantity"));
    stable_interval *intervals = (void *)R_alloc(count, sizeof *intervals);
    for (size_t i = 0; i < count; i++)
        intervals[i] =
            (stable_interval){.quantity = (int32_t)doubles(element(wanted, "quantity"))[i],
                              .tail = (int32_t)tail_of(element(wanted, "lower")),
                              .p = doubles(element(wanted, "p"))[i],
                              .horizon = Rf_asReal(element(wanted, "horizon"))};
    const double *x = doubles(data);
    stable_estimate estimate;
    stable_fitter *fitter = new_fitter(options);
    finish(fitter, stable_fitter_profile(fitter, length_of(data), x, Rf_asReal(level), count,
                                         intervals, &estimate));
    return columns(members, intervals, sizeof *intervals, count);
}

SEXP r_test(SEXP options, SEXP data, SEXP replicates, SEXP level)
{
#define GOODNESS(name, type) MEMBER(#name, stable_goodness, name, type)
    static const member members[] = {
        GOODNESS(ks, DOUBLES),         GOODNESS(ks_p_value, DOUBLES), GOODNESS(ad, DOUBLES),
        GOODNESS(ad_p_value, DOUBLES), GOODNESS(lower, DOUBLES),      GOODNESS(upper, DOUBLES),
        GOODNESS(replicates, UINT64S), GOODNESS(tick, DOUBLES),       {0}};
    const uint64_t seed = draw_seed();
    const double *x = doubles(data);
    stable_goodness goodness;
    stable_fitter *fitter = new_fitter(options);
    finish(fitter, stable_fitter_test(fitter, length_of(data), x, count_of(replicates), seed,
                                      Rf_asReal(level), &goodness));
    return columns(members, &goodness, sizeof goodness, 1);
}

SEXP r_check_data(SEXP data)
{
    static const member members[] = {MEMBER("signs", stable_data_finding, signs, INT32S),
                                     MEMBER("message", stable_data_finding, message, TEXT),
                                     {0}};
    stable_data_finding finding;
    check(stable_data_check(length_of(data), doubles(data), &finding));
    return columns(members, &finding, sizeof finding, 1);
}
