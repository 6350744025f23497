/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "awkward.h"

#include <math.h>

enum { STABLE, SMALL_ALPHA, CLUSTERS, OUTLIERS, OTHER_LAWS };

const char *const awkward_names[AWKWARD_KINDS] = {"stable, α ≥ 0.5", "stable, α from 0.1 to 0.5",
                                                  "two or three clusters", "with outliers",
                                                  "other laws"};

static double log_uniform(gsl_rng *rng, double low, double high)
{
    return low * pow(high / low, gsl_rng_uniform(rng));
}

static double either_sign(gsl_rng *rng, double value)
{
    return gsl_rng_uniform(rng) < 0.5 ? -value : value;
}

/* A third have beta on a bound. GSL draws in S1. */
static void draw_stable(gsl_rng *rng, double least, double most, size_t n, double *x)
{
    const double alpha = fmin(gsl_ran_flat(rng, least, most), 2);
    const double beta = fmin(fmax(gsl_ran_flat(rng, -1.5, 1.5), -1), 1);
    const double shift = alpha < 0.5 ? 0 : beta * tan(M_PI_2 * alpha);
    for (size_t i = 0; i < n; i++)
        x[i] = gsl_ran_levy_skew(rng, 1, alpha, beta) - shift;
}

/* Moves and stretches the first part of the points. */
static void displace(gsl_rng *rng, double share, double farthest, size_t n, double *x)
{
    const double loc = either_sign(rng, log_uniform(rng, 3, farthest));
    const double scale = log_uniform(rng, 0.2, 5);
    for (size_t i = 0; (double)i < share * (double)n; i++)
        x[i] = loc + scale * x[i];
}

static void draw_other(gsl_rng *rng, size_t n, double *x)
{
    const unsigned long which = gsl_rng_uniform_int(rng, 5);
    const double shape = log_uniform(rng, 0.5, 4);
    for (size_t i = 0; i < n; i++)
        x[i] = which == 0   ? gsl_ran_beta(rng, shape, 1)
               : which == 1 ? gsl_ran_lognormal(rng, 0, shape / 2)
               : which == 2 ? gsl_ran_gamma(rng, shape, 1)
               : which == 3 ? gsl_ran_tdist(rng, 2 * shape)
                            : gsl_ran_exppow(rng, 1, shape);
}

static void draw_series(gsl_rng *rng, size_t kind, size_t n, double *x)
{
    if (kind == OTHER_LAWS)
        draw_other(rng, n, x);
    else if (kind == SMALL_ALPHA)
        draw_stable(rng, n < 50 ? 0.3 : 0.1, 0.5, n, x);
    else
        draw_stable(rng, kind == STABLE ? 0.5 : 1.2, kind == STABLE ? 2.1 : 2.8, n, x);
    if (kind == OUTLIERS)
        displace(rng, log_uniform(rng, 0.001, 0.1), 1000, n, x);
    if (kind == CLUSTERS) {
        const double share = gsl_ran_flat(rng, 0.1, 0.6);
        displace(rng, share, 50, n, x);
        if (gsl_rng_uniform(rng) < 0.25)
            displace(rng, share / 2, 50, n, x);
    }
}

static stable_status set_option(gsl_rng *rng, awkward *series, stable_fitter *fitter)
{
    switch (gsl_rng_uniform_int(rng, 10)) {
    case 0:
        return stable_fitter_set_fixed(fitter, STABLE_ALPHA, gsl_ran_flat(rng, 0.5, 2));
    case 1:
        return stable_fitter_set_fixed(fitter, STABLE_BETA, round(gsl_ran_flat(rng, -2, 2)) / 2);
    case 2:
        return stable_fitter_set_fixed(fitter, STABLE_SCALE, log_uniform(rng, 0.5, 2));
    case 3: /* for small alpha it is the S1 location that has a meaning */
        (void)stable_fitter_set_form(fitter, series->kind == SMALL_ALPHA ? STABLE_S1 : STABLE_S0);
        return stable_fitter_set_fixed(fitter, STABLE_LOC, gsl_ran_flat(rng, -1, 1));
    case 4:
        for (size_t i = 0; i < series->n; i++)
            series->weights[i] = gsl_ran_exponential(rng, 1);
        return stable_fitter_set_weights(fitter, series->n, series->weights);
    case 5:
        return stable_fitter_set_start(fitter, &(stable_params){1.9, -1, 1e3, 1e4, STABLE_S0, 0});
    default:
        return STABLE_OK;
    }
}

stable_status make_awkward(size_t number, awkward *series, stable_fitter *fitter)
{
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(rng, number + 1000000);
    series->kind = number % AWKWARD_KINDS;
    series->n = (size_t)(number / AWKWARD_KINDS % 2 ? log_uniform(rng, 10, 50)
                                                    : log_uniform(rng, 50, AWKWARD_LONGEST));
    draw_series(rng, series->kind, series->n, series->x);
    const stable_status status = set_option(rng, series, fitter);
    gsl_rng_free(rng);
    return status;
}
