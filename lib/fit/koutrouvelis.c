/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* For t > 0 the characteristic function phi of an S0 law with scale s has
 *     log(-log |phi|) = alpha log s + alpha log t,
 *     arg phi = loc t + beta tan(pi alpha / 2) ((s t)^alpha - s t).
 * Both are fitted by weighted least squares, on data standardized by the estimate so far. */
#include "config.h"

#include "quick.h"

#include "../error.h"
#include "../parallel.h"

#include <math.h>
#include <stdlib.h>

enum { PASSES = 2, MOST_FREQUENCIES = 128, LANES = 4, LEAST_SHARE = 8192, MOST_SHARES = 16 };

typedef struct {
    size_t count;
    double spacing;                      /* the kth frequency is (k + 1) spacing */
    double phi[MOST_FREQUENCIES + 1][2]; /* real and imaginary parts, and room for a status */
} spectrum;

/* Points so far out that their phases are random add only noise, and would make the estimate
 * depend on their last digits. They are faded out, too slowly to bias it. */
static double fade(double phase)
{
    const double square = phase * phase / (50 * 50);
    return 1 / (1 + square * square);
}

/* A long series is cut into a fixed number of shares, so the threads do not show in the result. */
typedef struct {
    const scl_ordered *data;
    const scl_guess *guess;
    size_t count, share; /* of frequencies; of points */
    double rate;
    double (*sums)[MOST_FREQUENCIES][2]; /* for each share */
} transform;

static void sum_share(void *state, size_t item, unsigned worker)
{
    (void)worker;
    transform *job = state;
    const scl_ordered *data = job->data;
    const scl_guess *guess = job->guess;
    const size_t first = item * job->share;
    const size_t end = first + job->share < data->n ? first + job->share : data->n;
    double real[MOST_FREQUENCIES][LANES] = {{0}}, imaginary[MOST_FREQUENCIES][LANES] = {{0}};
    for (size_t start = first; start < end; start += LANES) {
        double c[LANES] = {0}, s[LANES] = {0}, re[LANES] = {0}, im[LANES] = {0};
        for (size_t lane = 0; lane < LANES && start + lane < end; lane++) {
            const double phase = (data->x[start + lane] - guess->loc - guess->loc_low) * job->rate;
            if (fabs(phase) < 1e6) {
                c[lane] = cos(phase);
                s[lane] = sin(phase);
                re[lane] = fade(phase) * (data->w ? data->w[start + lane] : 1);
            }
        }
        for (size_t k = 0; k < job->count; k++) {
#pragma GCC unroll 4
            for (size_t lane = 0; lane < LANES; lane++) {
                const double turned = re[lane] * c[lane] - im[lane] * s[lane];
                im[lane] = re[lane] * s[lane] + im[lane] * c[lane];
                re[lane] = turned;
                real[k][lane] += re[lane];
                imaginary[k][lane] += im[lane];
            }
        }
    }
    for (size_t k = 0; k < job->count; k++) {
        double *sum = job->sums[item][k];
        sum[0] = sum[1] = 0;
        for (size_t lane = 0; lane < LANES; lane++)
            sum[0] += real[k][lane], sum[1] += imaginary[k][lane];
    }
}

static void sample_spectrum(scl_series *series, unsigned threads, const scl_guess *guess,
                            spectrum *out)
{
    /* Up to where |phi|^2 is 3%, and more finely where phi has a cusp at 0. */
    const double alpha = fmax(guess->alpha, 0.25);
    out->count = (size_t)fmin(ceil(12 * fmax(1, 1 / (alpha * alpha))), MOST_FREQUENCIES);
    out->spacing = pow(1.75, 1 / alpha) / (double)out->count;
    const size_t n = series->part.n;
    const size_t shares = n / LEAST_SHARE < MOST_SHARES ? n / LEAST_SHARE + 1 : MOST_SHARES;
    transform job = {&series->part,
                     guess,
                     out->count,
                     n / shares + 1,
                     out->spacing / guess->scale,
                     malloc(shares * sizeof *job.sums)};
    if (job.sums)
        scl_parallel(threads, shares, sum_share, &job);
    for (size_t k = 0; k < out->count; k++) {
        /* Rounding to a tick multiplies phi by the characteristic function of a uniform law. */
        const double angle = (double)(k + 1) * job.rate * series->coarse->tick / 2;
        const double divisor = series->weight * (angle > 0 ? sin(angle) / angle : 1);
        out->phi[k][0] = out->phi[k][1] = 0;
        for (size_t i = 0; job.sums && i < shares; i++) {
            out->phi[k][0] += job.sums[i][k][0] / divisor;
            out->phi[k][1] += job.sums[i][k][1] / divisor;
        }
    }
    scl_parts_agree(&series->parts, job.sums ? STABLE_OK : scl_fail_memory("a fit"), 2 * out->count,
                    (double *)out->phi);
    free(job.sums);
}

/* The normal equations of y = a u + b v. */
typedef struct {
    double uu, uv, vv, uy, vy;
} regression;

static void observe(regression *sums, double weight, double u, double v, double y)
{
    sums->uu += weight * u * u;
    sums->uv += weight * u * v;
    sums->vv += weight * v * v;
    sums->uy += weight * u * y;
    sums->vy += weight * v * y;
}

/* The best a, given b, or with b free if it is NaN. */
static double first_coefficient(const regression *sums, double b)
{
    if (!isnan(b))
        return (sums->uy - b * sums->uv) / sums->uu;
    return (sums->uy * sums->vv - sums->vy * sums->uv) /
           (sums->uu * sums->vv - sums->uv * sums->uv);
}

static double second_coefficient(const regression *sums, double a)
{
    return (sums->vy - a * sums->uv) / sums->vv;
}

/* Sets alpha, and returns the scale in units of the old one. */
static double fit_modulus(const spectrum *data, unsigned held, scl_guess *guess)
{
    regression sums = {0};
    for (size_t k = 0; k < data->count; k++) {
        const double t = (double)(k + 1) * data->spacing, u = pow(t, guess->alpha);
        const double y = log(-log(hypot(data->phi[k][0], data->phi[k][1])));
        /* The variance of y under the symmetric law. */
        const double variance = (exp(2 * u) + exp((2 - exp2(guess->alpha)) * u) - 2) / (u * u);
        if (isfinite(y))
            observe(&sums, 1 / variance, log(t), 1, y);
    }
    const double alpha = first_coefficient(&sums, held & SCL_SCALE_BIT ? 0 : (double)NAN);
    if (!(held & SCL_ALPHA_BIT) && isfinite(alpha))
        guess->alpha = fmin(fmax(alpha, 2.5 * STABLE_ALPHA_MIN), 2);
    const double ratio = exp(second_coefficient(&sums, guess->alpha) / guess->alpha);
    return held & SCL_SCALE_BIT || !isnormal(ratio * guess->scale) ? 1 : ratio;
}

/* Sets beta, and returns the change in the location, in units of the old scale. */
static double fit_phase(const spectrum *data, unsigned held, double ratio, scl_guess *guess)
{
    const double drift = scl_guess_drift(guess), old_beta = guess->beta;
    /* A location that is held in S1 moves in S0 as beta does. */
    const double pull = held & SCL_LOC_BIT && guess->form == STABLE_S1 ? ratio * drift : 0;
    regression sums = {0};
    for (size_t k = 0; k < data->count; k++) {
        const double t = (double)(k + 1) * data->spacing, st = ratio * t, u = pow(st, guess->alpha);
        const double skew = guess->alpha == 1 ? -M_2_PI * st * log(st)
                                              : drift * st * expm1((guess->alpha - 1) * log(st));
        const double expected = old_beta * skew, angle = atan2(data->phi[k][1], data->phi[k][0]);
        const double variance = exp(2 * u) * -expm1(-exp2(guess->alpha) * u);
        observe(&sums, 1 / variance, skew + pull * t, t,
                expected + remainder(angle - expected, 2 * M_PI));
    }
    const double beta = first_coefficient(&sums, held & SCL_LOC_BIT ? 0 : (double)NAN);
    if (!(held & SCL_BETA_BIT))
        guess->beta = guess->alpha < 2 && isfinite(beta) ? fmin(fmax(beta, -1), 1) : 0;
    const double change = second_coefficient(&sums, guess->beta);
    return isfinite(change) ? change : 0;
}

scl_guess scl_koutrouvelis(scl_series *series, const scl_options *options, unsigned threads)
{
    scl_guess guess = scl_mcculloch(series, options);
    for (int pass = 0; pass < PASSES; pass++) {
        spectrum data;
        sample_spectrum(series, threads, &guess, &data);
        const double unit = guess.scale, ratio = fit_modulus(&data, options->held, &guess);
        guess.scale *= ratio;
        scl_guess_shift(&guess, unit * fit_phase(&data, options->held, ratio, &guess));
        scl_options_hold(options, &guess);
    }
    return guess;
}
