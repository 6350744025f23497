/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "floats.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1024, SAMPLE = -1 };

typedef struct {
    const stable_params *law;
    double loc[2]; /* in S0, and in S1, where a small alpha has its peak */
    stable_dist *floats, *doubles;
    unsigned short rng[3];
    float x[BLOCK], got[BLOCK];
    double want[BLOCK];
    double blur[BLOCK]; /* of `want`, from the rounding of its distance from the location */
} trial;

static double allowed_error(const trial *t, int fn, double want)
{
    const stable_params *law = t->law;
    const double loc = t->loc[STABLE_S0], size = fabs(want), last_bits = 4 * FLT_EPSILON * size;
    switch (fn) {
    case SAMPLE:
        return 0x1p-20 * (1 / law->alpha + fmin(log(2 + fabs(want - loc) / law->scale), 1500)) *
               (size + fabs(loc) + law->scale);
    case STABLE_PDF:
    case STABLE_CDF:
    case STABLE_SF:
        return 1e-6 * size + (size > 0 ? last_bits * fabs(log(size)) : 0);
    case STABLE_LOGPDF:
        return 1e-6 + last_bits;
    case STABLE_LOGCDF: /* near 0 these are held to the other tail's digits */
    case STABLE_LOGSF:
        return 1e-6 * fmin(size, 1) + last_bits;
    default:
        return last_bits;
    }
}

/* Past its range a float may be infinite, and under it each of two terms 0. */
static double share_of_bound(const trial *t, int fn, double got, double want, double blur)
{
    if (isnan(got) || isnan(want))
        return isnan(got) && isnan(want) ? 0 : INFINITY;
    want = fmax(-0x1p128, fmin(want, 0x1p128)), got = fmax(-0x1p128, fmin(got, 0x1p128));
    return fabs(got - want) / (allowed_error(t, fn, want) + blur + 2 * FLT_MIN);
}

static void compare(const trial *t, int fn, size_t n, float_score *worst)
{
    for (size_t i = 0; i < n; i++) {
        const double share =
            share_of_bound(t, fn, t->got[i], t->want[i], fn == SAMPLE ? 0 : t->blur[i]);
        if (share > worst->share)
            *worst = (float_score){share, fn, t->x[i], t->got[i], t->want[i]};
    }
}

static float any_float(trial *t)
{
    const uint32_t bits = (uint32_t)jrand48(t->rng);
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static double any_probability(trial *t)
{
    const double u = erand48(t->rng), kind = erand48(t->rng);
    return kind < 0.5 ? u : kind < 0.8 ? exp(-110 * u) : -expm1(-18 * u);
}

static stable_status draw_arguments(trial *t, stable_fn fn, size_t n)
{
    static const float special[] = {0,   -0.0F,   1,        INFINITY,    -INFINITY,
                                    NAN, FLT_MAX, -FLT_MAX, FLT_TRUE_MIN};
    const size_t specials = sizeof special / sizeof *special;
    double *x = t->want;
    for (size_t i = 0; i < n; i++)
        x[i] = fn > STABLE_ISF ? log(any_probability(t)) : any_probability(t);
    stable_status status = STABLE_OK;
    if (fn < STABLE_QUANTILE)
        status = stable_eval(t->doubles, STABLE_QUANTILE, n / 2, x, x);
    if (fn < STABLE_QUANTILE && status == STABLE_OK)
        status = stable_eval(t->doubles, STABLE_ISF, n - n / 2, x + n / 2, x + n / 2);
    for (size_t i = 0; i < n; i++) {
        if (i % 8 == 1 && fn < STABLE_QUANTILE)
            x[i] = t->loc[STABLE_S1] +
                   (erand48(t->rng) - 0.5) * t->law->scale * exp(-30 * erand48(t->rng));
        t->x[i] = i < specials ? special[i] : i % 4 == 0 ? any_float(t) : (float)x[i];
    }
    return status;
}

static stable_status eval_doubles(trial *t, stable_fn fn, size_t n)
{
    const double blur = 32 * DBL_EPSILON * fabs(t->law->loc),
                 step = fn < STABLE_QUANTILE ? blur : 0;
    double y[BLOCK][3];
    for (size_t i = 0; i < n; i++)
        y[i][0] = t->x[i], y[i][1] = t->x[i] - step, y[i][2] = t->x[i] + step;
    const stable_status status = stable_eval(t->doubles, fn, 3 * n, (double *)y, (double *)y);
    for (size_t i = 0; i < n; i++) {
        t->want[i] = y[i][0];
        t->blur[i] = fmax(blur - step, fmax(fabs(y[i][1] - y[i][0]), fabs(y[i][2] - y[i][0])));
        if (fabs(t->x[i] - t->loc[STABLE_S1]) <
            step) /* at small alpha the whole peak lies within that */
            t->blur[i] = INFINITY;
    }
    return status;
}

static stable_status score_block(trial *t, uint64_t seed, size_t first, size_t n,
                                 float_score *worst)
{
    static const stable_fn functions[] = {
        STABLE_PDF,   STABLE_LOGPDF,   STABLE_CDF, STABLE_LOGCDF,  STABLE_SF,
        STABLE_LOGSF, STABLE_QUANTILE, STABLE_ISF, STABLE_ILOGCDF, STABLE_ILOGSF};
    stable_status status = stable_samplef(t->floats, seed, first, n, t->got);
    if (status == STABLE_OK)
        status = stable_sample(t->doubles, seed, first, n, t->want);
    if (status == STABLE_OK)
        compare(t, SAMPLE, n, worst);
    for (size_t k = 0; k < sizeof functions / sizeof *functions && status == STABLE_OK; k++) {
        status = draw_arguments(t, functions[k], n);
        if (status == STABLE_OK)
            status = eval_doubles(t, functions[k], n);
        if (status == STABLE_OK)
            status = stable_evalf(t->floats, functions[k], n, t->x, t->got);
        if (status == STABLE_OK)
            compare(t, (int)functions[k], n, worst);
    }
    return status;
}

stable_status reference_score_floats(stable_ctx *ctx, stable_ctx *peer, const stable_params *law,
                                     uint64_t seed, size_t n, float_score *worst)
{
    trial t = {law, .rng = {1, (unsigned short)seed, (unsigned short)(seed >> 16)}};
    stable_params same;
    for (stable_form form = STABLE_S0; form <= STABLE_S1; form++)
        t.loc[form] = stable_params_convert(law, form, &same) == STABLE_OK ? same.loc : 0;
    stable_status status = stable_dist_create(ctx, law, &t.floats);
    if (status == STABLE_OK)
        status = stable_dist_create(peer, law, &t.doubles);
    for (size_t first = 0; first < n && status == STABLE_OK; first += BLOCK)
        status = score_block(&t, seed, first, n - first < BLOCK ? n - first : BLOCK, worst);
    stable_dist_destroy(t.floats);
    stable_dist_destroy(t.doubles);
    return status;
}
