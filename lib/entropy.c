/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The differential entropy, by the trapezoid rule in t, where |x| = exp(sinh t) on each side of the
 * place where the standard law's density is sharpest. The integrand then falls off doubly
 * exponentially at both ends, and each halving of the step doubles the digits. */
#include "config.h"

#include "dist.h"
#include "error.h"
#include "host.h"

#include <math.h>

enum { BLOCK = 128, FIRST_LEVEL = 3, LAST_LEVEL = 12 }; /* a level's step is 2^-level */

/* Under this alpha the law is centred on its S1 location, where it has a peak or an edge. */
#define SHARP_ALPHA 0.8

/* Past exp(REACH / alpha) a tail adds less than 1e-15, and so does all inside exp(-REACH / alpha),
 * for alpha up to 1. */
#define REACH 45.0

/* Past e^LAST_LOG, near the largest double, the density is a plain power, if the scale is
 * e^-LAST_LOG / 2: its next term is exp(-1.5 alpha LAST_LOG), under 1e-9, of a tail as small. */
#define LAST_LOG 700.0

typedef struct {
    stable_dist *dist;
    double alpha, log_scale;
} integrand;

/* Adds the integrand at `count` places from t on, `step` apart. */
static stable_status add_block(const integrand *f, double t, double step, size_t count, double *sum)
{
    double u[BLOCK], y[BLOCK][2];
    for (size_t i = 0; i < count; i++) {
        u[i] = sinh(t + (double)i * step);
        y[i][0] = exp(fmin(u[i] + f->log_scale, LAST_LOG));
        y[i][1] = -y[i][0];
    }
    SCL_TRY(stable_eval(f->dist, STABLE_LOGPDF, 2 * count, (double *)y, (double *)y));
    for (size_t i = 0; i < 2 * count; i++) {
        const double at = u[i / 2], beyond = fmax(at + f->log_scale - LAST_LOG, 0);
        const double log_pdf = y[i / 2][i % 2] + f->log_scale - (1 + f->alpha) * beyond;
        if (log_pdf > -INFINITY)
            *sum -= log_pdf * exp(log_pdf + at) * hypot(1, at);
    }
    return STABLE_OK;
}

static stable_status integrate(const integrand *f, double *entropy)
{
    const double low = -ceil(asinh(fmin(REACH / fmin(f->alpha, 1), LAST_LOG / 2)) * 8) / 8;
    const double high = asinh(REACH / f->alpha);
    double sum = 0;
    *entropy = INFINITY;
    for (int level = FIRST_LEVEL; level <= LAST_LEVEL; level++) {
        /* A later level adds the places between the earlier ones. */
        const double unit = ldexp(1, -level), step = level == FIRST_LEVEL ? unit : 2 * unit;
        const double start = low + step - unit, before = *entropy;
        const size_t count = (size_t)((high - start) / step) + 1;
        for (size_t i = 0; i < count; i += BLOCK)
            SCL_TRY(add_block(f, start + (double)i * step, step,
                              count - i < BLOCK ? count - i : BLOCK, &sum));
        *entropy = sum * unit;
        if (fabs(*entropy - before) <= 1e-12 * *entropy)
            break;
    }
    return STABLE_OK;
}

stable_status stable_entropy(const stable_dist *dist, double *entropy)
{
    if (!dist || !entropy)
        return scl_fail_null(dist ? "entropy" : "dist");
    SCL_GUARD();
    const double alpha = dist->params.alpha;
    integrand f = {NULL, alpha, REACH / alpha > LAST_LOG ? -LAST_LOG / 2 : 0};
    const stable_params law = {
        alpha, dist->params.beta, exp(f.log_scale), 0, alpha < SHARP_ALPHA ? STABLE_S1 : STABLE_S0,
        0};
    SCL_TRY(scl_dist_create(dist->ctx, dist->backend, &law, &f.dist));
    const stable_status status = integrate(&f, entropy);
    stable_dist_destroy(f.dist);
    *entropy += log(dist->params.scale);
    return status;
}
