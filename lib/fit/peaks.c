/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* For small alpha the peak is so sharp that each point under it can make a local maximum in the
 * location. A skewed law has a trough beside its peak, and then so can each gap between points. One
 * round tries the S1 location on all the points nearby, and another in the gaps. */
#include "config.h"

#include "starts.h"

#include "../optim/quadratic.h"

#include <math.h>

/* About how many points lie under the peak. The more there are, the smoother is their sum. */
static double points_under_peak(const scl_fit *fit, const scl_guess *guess)
{
    const double height = tgamma(1 + 1 / guess->alpha) / (M_PI * guess->scale);
    return fit->series.effective * height * scl_guess_peak_width(guess);
}

/* The likelihood that a short step in all but the location would bring. */
static double promise(const scl_fit *fit, const scl_sums *sums)
{
    static const double low[3] = {-0.1, -0.1, -0.7}, high[3] = {0.1, 0.1, 0.7};
    double matrix[9], gradient[3], step[3], work[scl_quadratic_work(3)];
    bool free[3];
    for (size_t i = 0; i < 3; i++) {
        free[i] = scl_varies(fit, 1U << i) && sums->outer.at[i][i] < 1e100;
        gradient[i] = free[i] ? sums->gradient[i] : 0;
    }
    for (size_t k = 0; k < 9; k++)
        matrix[k] = free[k / 3] && free[k % 3] ? sums->outer.at[k / 3][k % 3] : 0;
    return sums->loglik +
           scl_quadratic_step(&(scl_quadratic){3, matrix, free, work}, gradient, low, high, step);
}

/* Starts from the most promising. The limits are the least with which bench/fit-maximum.c passes.
 */
static void on_peaks(scl_fit *fit)
{
    enum { MOST_TAKEN = 8 };
    const double margin = 8;
    const scl_guess *best = &fit->best.guess;
    if (scl_fit_refine(fit, fit->sums[scl_fit_best(fit)].loglik - 2 * margin, 0.3)) {
        scl_fit_ask(fit, fit->asked, on_peaks);
        return;
    }
    double heights[SCL_MAX_TRIALS] = {0}, top = fit->best.loglik;
    for (size_t i = 0; i < fit->asked; i++) {
        const bool known = fabs(scl_guess_peak(&fit->guesses[i]) - scl_guess_peak(best)) <
                           scl_guess_peak_width(best) / 2;
        heights[i] = known ? -HUGE_VAL : promise(fit, &fit->sums[i]);
        top = fmax(top, heights[i]);
    }
    for (int taken = 0; taken < MOST_TAKEN; taken++) {
        size_t pick = 0;
        for (size_t i = 1; i < fit->asked; i++)
            pick = heights[i] > heights[pick] ? i : pick;
        if (heights[pick] > top - margin)
            scl_add_start(fit, &fit->guesses[pick]);
        heights[pick] = -HUGE_VAL;
    }
    scl_search_proceed(fit);
}

bool scl_try_peaks(scl_fit *fit, bool between)
{
    scl_guess guess = fit->best.guess;
    if (fit->tied || guess.alpha >= 0.9 || points_under_peak(fit, &guess) >= SCL_MAX_TRIALS)
        return false;
    if (!scl_varies(fit, SCL_LOC_BIT) && guess.form == STABLE_S1)
        return false; /* the peak is held */
    if (between && fabs(guess.beta) < 0.25)
        return false;
    scl_guess_convert(&guess, STABLE_S1);
    double here = guess.loc, shares[SCL_MAX_TRIALS], places[SCL_MAX_TRIALS];
    scl_series_shares(&fit->series, 1, &here);
    const double size = fit->series.count;
    const double first = fmax(ceil(here * size - SCL_MAX_TRIALS / 2.0), 1) - (between ? 0 : 0.5);
    size_t count = 0;
    for (; count < SCL_MAX_TRIALS && first + (double)count < size; count++)
        places[count] = shares[count] = (first + (double)count) / size;
    (between ? scl_series_quantiles : scl_series_points)(&fit->series, count, places);
    scl_fit_lay(fit, &guess);
    for (size_t i = 0; i < count; i++)
        fit->guesses[i] = scl_peaked_at(fit, guess, places[i], shares[i]);
    scl_fit_ask(fit, count, on_peaks);
    return true;
}
