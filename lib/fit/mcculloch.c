/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "quick.h"

#include "mcculloch-grid.h"

#include <math.h>

static const double table[SCL_ALPHAS * SCL_BETAS][SCL_INDICES] = {
#include "data/mcculloch.inc"
};

typedef struct {
    double value, slope[2]; /* in alpha and beta */
} entry;

/* The Catmull-Rom weights of four nodes, and their derivatives. Returns the first node. */
static size_t spline(double place, size_t nodes, double weight[4], double slope[4])
{
    const double cell = fmin(fmax(floor(place), 1), (double)nodes - 3), t = place - cell;
    static const double basis[4][4] = {
        {0, -0.5, 1, -0.5}, {1, 0, -2.5, 1.5}, {0, 0.5, 2, -1.5}, {0, 0, -0.5, 0.5}};
    for (size_t i = 0; i < 4; i++) {
        const double *c = basis[i];
        weight[i] = c[0] + t * (c[1] + t * (c[2] + t * c[3]));
        slope[i] = SCL_PER_UNIT * (c[1] + t * (2 * c[2] + t * 3 * c[3]));
    }
    return (size_t)cell - 1;
}

/* TAILS and WIDTH come back divided by alpha, as plain logarithms. */
static entry look_up(size_t index, double alpha, double beta)
{
    double down[4], down_slope[4], across[4], across_slope[4];
    const size_t row = spline(alpha * SCL_PER_UNIT, SCL_ALPHAS, down, down_slope);
    const size_t column = spline(fabs(beta) * SCL_PER_UNIT + 1, SCL_BETAS, across, across_slope);
    entry found = {0};
    for (size_t i = 0; i < 4; i++) {
        for (size_t j = 0; j < 4; j++) {
            const double node = table[(row + i) * SCL_BETAS + column + j][index];
            found.value += down[i] * across[j] * node;
            found.slope[0] += down_slope[i] * across[j] * node;
            found.slope[1] += down[i] * across_slope[j] * node;
        }
    }
    const double sign = beta < 0 ? -1 : 1;
    if (index == SCL_SKEW || index == SCL_MEDIAN)
        return (entry){sign * found.value, {sign * found.slope[0], found.slope[1]}};
    const double value = found.value / alpha;
    return (entry){value, {(found.slope[0] - value) / alpha, sign * found.slope[1] / alpha}};
}

/* Moves shape[which] to where the index meets `target`, or else to the nearer of `under` and
 * `over`, at which the index is least and greatest. Newton's method within a bracket. */
static void solve(size_t index, double target, double shape[2], size_t which, double under,
                  double over, double tolerance)
{
    double at = shape[which];
    shape[which] = under;
    if (look_up(index, shape[0], shape[1]).value >= target)
        return;
    shape[which] = over;
    if (look_up(index, shape[0], shape[1]).value <= target)
        return;
    for (int step = 0; step < 60; step++) {
        shape[which] = (at - under) * (at - over) < 0 ? at : (under + over) / 2;
        const entry here = look_up(index, shape[0], shape[1]);
        *(here.value < target ? &under : &over) = shape[which];
        at = shape[which] - (here.value - target) / here.slope[which];
        if (fabs(at - shape[which]) < tolerance / 100)
            return;
    }
}

scl_guess scl_mcculloch(const scl_series *series, const scl_options *options)
{
    const double *q = series->quantile;
    const double tails = log((q[4] - q[0]) / (q[3] - q[1]));
    const double skew = ((q[4] - q[2]) - (q[2] - q[0])) / (q[4] - q[0]);
    scl_guess guess = {.alpha = 1.5};
    scl_options_hold(options, &guess);
    const double tolerance = options->method == STABLE_FIT_MLE ? 0.02 : 1e-11; /* a mere start */
    /* Alpha depends little on beta, so solving for each in turn converges fast. */
    double shape[2] = {guess.alpha, fabs(guess.beta)};
    for (int turn = 0; turn < 30; turn++) {
        const double before = shape[1];
        if (!(options->held & SCL_ALPHA_BIT))
            solve(SCL_TAILS, tails, shape, 0, 2, STABLE_ALPHA_MIN, tolerance);
        if (!(options->held & SCL_BETA_BIT) && shape[0] < 2)
            solve(SCL_SKEW, fabs(skew), shape, 1, 0, 1, tolerance);
        if (fabs(shape[1] - before) < tolerance)
            break;
    }
    guess.alpha = shape[0];
    guess.beta = shape[0] < 2 ? copysign(shape[1], skew) : 0;
    scl_mcculloch_tie(series, options, &guess, NULL);
    return guess;
}

void scl_mcculloch_tie(const scl_series *series, const scl_options *options, scl_guess *guess,
                       double slopes[2][2])
{
    scl_options_hold(options, guess);
    const entry width = look_up(SCL_WIDTH, guess->alpha, guess->beta);
    const entry median = look_up(SCL_MEDIAN, guess->alpha, guess->beta);
    const bool scale_held = options->held & SCL_SCALE_BIT, loc_held = options->held & SCL_LOC_BIT;
    double spread = scl_series_spread(series);
    if (scale_held)
        spread = guess->scale * exp(width.value);
    else
        guess->scale = spread * exp(-width.value);
    if (!loc_held) {
        *guess =
            (scl_guess){guess->alpha, guess->beta, guess->scale, series->quantile[2], 0, STABLE_S0};
        scl_guess_shift(guess, -spread * median.value);
    }
    for (size_t i = 0; slopes && i < 2; i++) {
        const double growth = scale_held ? width.slope[i] : 0;
        slopes[0][i] = growth - width.slope[i];
        slopes[1][i] = loc_held ? 0 : -spread * (median.slope[i] + growth * median.value);
    }
}
