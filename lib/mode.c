/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The mode, as the one place where the density's slope changes sign (every stable law is unimodal).
 *
 * At small alpha the peak can be 1e-100 wide, so the search divides the doubles between its ends
 * evenly, not the distance. It ends on two neighbours in at most 16 rounds. */
#include "config.h"

#include "ctx.h"
#include "dist.h"
#include "error.h"
#include "host.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { PARTS = 16 };

static const uint64_t SIGN = UINT64_C(1) << 63;

/* A double's place among all doubles. */
static uint64_t rank_of(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits & SIGN ? -bits : bits | SIGN;
}

static double double_at(uint64_t rank)
{
    const uint64_t bits = rank < SIGN ? -rank : rank & ~SIGN;
    double x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* With a small beta the mode is a small share of the peak's width, so it needs the slope's relative
 * digits, which the integral has and the tables have not. */
static stable_status slopes(const stable_dist *dist, size_t n, const double *x, stable_gradient *at)
{
    if (!(dist->params.alpha < 0.9 && fabs(dist->params.beta) < 0.05))
        return stable_grad(dist, n, x, at);
    stable_params laws[PARTS];
    for (size_t i = 0; i < n; i++)
        laws[i] = dist->params;
    const scl_task task = {SCL_GRAD_EACH,  STABLE_LOGPDF, n,
                           .params = laws, .x = x,        .y = (double *)at};
    return dist->backend->ops->run(dist->backend, dist->ctx->threads, &task);
}

/* Narrows the ends to one of the parts between them. */
static stable_status narrow(const stable_dist *dist, uint64_t *low, uint64_t *high)
{
    const uint64_t step = (*high - *low - 1) / PARTS + 1;
    const size_t n = (size_t)((*high - *low - 1) / step);
    double x[PARTS] = {0};
    stable_gradient at[PARTS];
    for (size_t i = 0; i < n; i++)
        x[i] = double_at(*low + (i + 1) * step);
    const stable_status status = slopes(dist, n, x, at);
    for (size_t i = 0; i < n && status == STABLE_OK; i++) {
        /* The density is 0 only on the light side, which for beta = 1 is the left. */
        const bool rising = isnan(at[i].x) ? dist->params.beta > 0 : at[i].x > 0;
        *(rising ? low : high) = rank_of(x[i]);
        if (!rising)
            break;
    }
    return status;
}

stable_status stable_mode(const stable_dist *dist, double *mode)
{
    SCL_GUARD();
    if (!dist || !mode)
        return scl_fail_null(dist ? "mode" : "dist");
    stable_params law;
    stable_status status = stable_params_convert(&dist->params, STABLE_S0, &law);
    if (status != STABLE_OK)
        return status;
    *mode = law.loc;
    if (law.beta == 0 || law.alpha == 2)
        return STABLE_OK;

    /* A standard S0 law has its mode within 0.7 of 0. */
    uint64_t low = rank_of(fmax(law.loc - law.scale, -DBL_MAX));
    uint64_t high = rank_of(fmin(law.loc + law.scale, DBL_MAX));
    while (status == STABLE_OK && high - low > 1)
        status = narrow(dist, &low, &high);

    const double x[2] = {double_at(low), double_at(high)};
    double logpdf[2];
    if (status == STABLE_OK)
        status = stable_eval(dist, STABLE_LOGPDF, 2, x, logpdf);
    if (status == STABLE_OK)
        *mode = x[logpdf[1] > logpdf[0]];
    return status;
}
