/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "starts.h"

#include "quick.h"

#include <math.h>

/* With beta held at 1 or -1 one tail is thin or absent. Moves the law, as far as is allowed, until
 * that tail reaches the data's extreme, and if `tight` no further: its log probability at a
 * distance x from the S1 location is about -|1 - alpha| (x cos(pi alpha / 2)^(1 / alpha) /
 * alpha)^(alpha / (alpha - 1)). */
static void cover_extreme(scl_fit *fit, bool tight, scl_guess *guess)
{
    const unsigned varied = fit->bins.varied;
    double extreme = guess->beta > 0 ? 0 : 1;
    scl_series_quantiles(&fit->series, 1, &extreme);
    for (int attempt = 0; attempt < 20; attempt++) {
        const double alpha = fabs(guess->alpha - 1) < 1e-3 ? 0.999 : guess->alpha;
        const double depth = (log(fit->series.count) + 2) / fabs(1 - alpha);
        const double from_s1 =
            alpha * pow(depth, 1 - 1 / alpha) * pow(fabs(cos(M_PI_2 * alpha)), -1 / alpha);
        scl_guess edge = *guess;
        scl_guess_convert(&edge, alpha == guess->alpha ? STABLE_S1 : STABLE_S0);
        edge.alpha = alpha;
        scl_guess_convert(&edge, STABLE_S1);
        scl_guess_shift(&edge, guess->beta * guess->scale * copysign(from_s1, 1 - alpha));
        const double beyond = guess->beta * (edge.loc - extreme);
        if (beyond <= 0 && !(tight && varied & SCL_LOC_BIT))
            return;
        if (varied & SCL_LOC_BIT) {
            scl_guess_shift(guess, -guess->beta * beyond);
            return;
        }
        if (varied & SCL_SCALE_BIT && (guess->form == STABLE_S0 || alpha > 1))
            guess->scale *= guess->form == STABLE_S0 ? 2 : 1.5;
        else if (varied & SCL_SCALE_BIT && guess->beta * (extreme - guess->loc) > 0)
            guess->scale /= 2;
        else if (varied & SCL_ALPHA_BIT)
            guess->alpha = fmin(guess->alpha + 0.1, 1.95);
    }
}

scl_guess scl_made_safe(scl_fit *fit, scl_guess guess)
{
    scl_guess_convert(&guess, scl_guess_best_form(&guess));
    guess.alpha = fmin(fmax(guess.alpha, 1.1 * STABLE_ALPHA_MIN), 1.95);
    guess.beta = fmin(fmax(guess.beta, -0.95), 0.95);
    scl_options_hold(fit->options, &guess);
    if (fit->tied)
        scl_mcculloch_tie(&fit->series, fit->options, &guess, NULL);
    if (fabs(guess.beta) == 1 && guess.alpha < 2)
        cover_extreme(fit, false, &guess);
    return guess;
}

void scl_add_shape(scl_fit *fit, double alpha, double beta)
{
    scl_guess guess = {.alpha = alpha, .beta = beta};
    scl_mcculloch_tie(&fit->series, fit->options, &guess, NULL);
    guess = scl_made_safe(fit, guess);
    scl_add_start(fit, &guess);
}

/* For small alpha the peak is at the S1 location, and has below it a share of
 * 1/2 - atan(beta tan(pi alpha / 2)) / (pi alpha). Otherwise the S0 location has from 0.35 to 0.65.
 */
scl_guess scl_peaked_at(const scl_fit *fit, scl_guess guess, double value, double share)
{
    guess.form = scl_guess_best_form(&guess);
    guess.loc = value, guess.loc_low = 0;
    const bool sharp = guess.form == STABLE_S1;
    const double drift = scl_guess_drift(&guess);
    double beta = sharp ? tan(M_PI * guess.alpha * (0.5 - share)) / drift : 3 * (0.5 - share);
    /* If the location is held in S0, it is beta and the scale that place such a peak. */
    const bool dragged = sharp && !scl_varies(fit, SCL_LOC_BIT) && fit->options->form == STABLE_S0;
    const double lead = (fit->options->fixed[STABLE_LOC] - value) / drift;
    if (scl_varies(fit, SCL_BETA_BIT))
        guess.beta = fmin(fmax(dragged ? lead / guess.scale : beta, -0.95), 0.95);
    if (dragged && scl_varies(fit, SCL_SCALE_BIT) && lead * guess.beta > 0)
        guess.scale = lead / guess.beta;
    scl_options_hold(fit->options, &guess);
    return guess;
}

/* The share of the weight below the data's mode: in the shortest third of its shortest third, and
 * so on (after Robertson and Cryer, 1974). */
static double share_below_mode(scl_series *series)
{
    enum { CUTS = SCL_MAX_QUANTILES - 1, THIRD = CUTS / 3 };
    double low = 0, length = 1;
    while (length * series->count > 2) {
        double cuts[CUTS + 1];
        for (size_t i = 0; i <= CUTS; i++)
            cuts[i] = low + length * (double)i / CUTS;
        scl_series_quantiles(series, CUTS + 1, cuts);
        size_t best = 0;
        for (size_t i = 1; i + THIRD <= CUTS; i++)
            best = cuts[i + THIRD] - cuts[i] < cuts[best + THIRD] - cuts[best] ? i : best;
        low += length * (double)best / CUTS;
        length /= 3;
    }
    return low + length / 2;
}

/* A law whose body is the given part of the weight around the point with this share below it. */
static scl_guess body_at(scl_fit *fit, double alpha, double share, double part)
{
    const double low = fmin(fmax(share - part / 2, 0), 1 - part);
    double values[3] = {low, low + part, share};
    scl_series_quantiles(&fit->series, 2, values);
    scl_series_points(&fit->series, 1, values + 2);
    scl_guess guess = {.alpha = alpha};
    scl_mcculloch_tie(&fit->series, fit->options, &guess, NULL);
    if (scl_varies(fit, SCL_SCALE_BIT) && values[1] > values[0])
        guess.scale *= (values[1] - values[0]) / (2 * part) / scl_series_spread(&fit->series);
    return scl_made_safe(fit, scl_peaked_at(fit, guess, values[2], share));
}

/* Whether the extreme on this side is no further beyond the 5% quantile than a thin tail puts it:
 * in 1,000 points, from 0.3 to 1.5 times the distance from there to the quartile. */
static bool thin_tail(scl_series *series, bool upper)
{
    double extreme = upper;
    scl_series_points(series, 1, &extreme);
    const double *q = series->quantile;
    return upper ? extreme - q[4] < 2 * (q[4] - q[3]) : q[0] - extreme < 2 * (q[1] - q[0]);
}

scl_guess scl_first_guess(scl_fit *fit)
{
    scl_guess guess = scl_mcculloch(&fit->series, fit->options);
    if (fit->tied)
        return scl_made_safe(fit, guess);
    /* The quantiles tell little of a beta near its bound, and the way there is slow. */
    if (fit->bins.varied == 15 && guess.alpha < 1 && fabs(guess.beta) > 0.7 &&
        !scl_is_short(fit, &guess) && thin_tail(&fit->series, guess.beta < 0)) {
        scl_options edge = {STABLE_FIT_MLE, .held = SCL_BETA_BIT,
                            .fixed[STABLE_BETA] = copysign(1, guess.beta)};
        guess = scl_mcculloch(&fit->series, &edge);
        if (guess.alpha > 0.3) {
            cover_extreme(fit, true, &guess);
            return guess;
        }
    }
    /* Below this the peak is narrower than the error of a location from the median. */
    return guess.alpha > 0.45 ? scl_made_safe(fit, guess)
                              : body_at(fit, guess.alpha, share_below_mode(&fit->series), 0.5);
}

/* In a short series the Gaussian is nearly always a local maximum, and a narrow one. */
static void add_gaussian(scl_fit *fit)
{
    double mean, deviation;
    scl_series_moments(&fit->series, &mean, &deviation);
    scl_guess guess = {2, 0, 1, mean, 0, STABLE_S0};
    scl_options_hold(fit->options, &guess);
    if (scl_varies(fit, SCL_SCALE_BIT))
        guess.scale = hypot(deviation, guess.loc - mean) * M_SQRT1_2;
    if (guess.alpha == 2 && deviation < 3 * scl_series_spread(&fit->series))
        scl_add_start(fit, &guess);
}

static void add_body(scl_fit *fit, double alpha, double share, double part)
{
    const scl_guess guess = body_at(fit, alpha, share, part);
    scl_add_start(fit, &guess);
}

/* These are the starts that most often found a better maximum in bench/fit-maximum.c. */
void scl_add_readings(scl_fit *fit)
{
    for (int side = -1; side <= 1; side += 2) {
        scl_add_shape(fit, 0.5, 0.9 * side);
        scl_add_shape(fit, 1.4, 0.9 * side);
    }
    if (fit->tied)
        return;
    const double mode = share_below_mode(&fit->series);
    add_body(fit, 0.8, mode, 0.4);
    add_body(fit, 0.35, mode, 0.4);
    add_body(fit, 1, 0.15, 0.3);
    add_body(fit, 1, 0.85, 0.3);
    add_gaussian(fit);
}

void scl_add_clumps(scl_fit *fit, bool tight)
{
    if (!tight)
        scl_add_shape(fit, 1.95, 0);
    for (int tenth = 1; !fit->tied && tenth < 10; tenth++)
        add_body(fit, tight ? 0.3 : 0.5, tenth / 10.0, tight ? 0.15 : 0.3);
}

/* Where a tail has few points, each way to explain them can be a maximum of its own: as the thin
 * side of a law on a bound, or as a heavy tail of one inside it. At alpha = 2 either tail may be
 * the heavy one. */
void scl_add_neighbours(scl_fit *fit, bool doubtful)
{
    const double count = fit->series.effective;
    scl_guess best = fit->best.guess;
    scl_guess_convert(&best, STABLE_S0);
    scl_options_hold(fit->options, &best);
    const double side = copysign(1, best.beta), few = 8 / count;
    scl_guess guess = best;
    if (best.alpha == 2) {
        for (int sign = -1; scl_varies(fit, SCL_ALPHA_BIT) && sign <= 1; sign += 2) {
            guess.alpha = 2 - fmin(few, 0.3);
            guess.beta = scl_varies(fit, SCL_BETA_BIT) ? 0.9 * sign : best.beta;
            scl_add_start(fit, &guess);
        }
    } else if (!scl_varies(fit, SCL_BETA_BIT)) {
        return;
    } else if (fabs(best.beta) == 1 && (doubtful || count < 2000)) {
        guess.beta = side * fmax(1 - few, 0.5);
        guess.alpha *= scl_varies(fit, SCL_ALPHA_BIT) ? 1 - 0.8 / sqrt(count + 10) : 1;
        guess.scale *= scl_varies(fit, SCL_SCALE_BIT) ? 1 - 1.5 / sqrt(count + 10) : 1;
        scl_add_start(fit, &guess);
        if (best.alpha > 1.5 && count < 300) /* the other tail may have as good a claim */
            scl_add_shape(fit, best.alpha, -0.9 * side);
    } else if (fabs(best.beta) < 1 && (doubtful || 1 - fabs(best.beta) < 4 * few)) {
        guess.beta = side;
        cover_extreme(fit, false, &guess);
        if (fabs(guess.loc - best.loc) < 3 * guess.scale)
            scl_add_start(fit, &guess);
    }
}
