/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* For small alpha the peak is so sharp that the likelihood has many local maxima in the location.
 * A survey tries the peak at many places in one round, and climbs from the best. */
#include "config.h"

#include "mle.h"

#include <math.h>

/* About how many points lie under the peak. The more there are, the smoother is their sum. */
static double points_under_peak(const scl_fit *fit, const scl_guess *law)
{
    const double height = tgamma(1 + 1 / law->alpha) / (M_PI * law->scale);
    return fit->series.count * height * scl_guess_peak_width(law);
}

/* The likelihood that a short step in all but the location would bring. */
static double promise(const scl_sums *sums)
{
    static const double low[4] = {-0.1, -0.1, -0.7}, high[4] = {0.1, 0.1, 0.7};
    double step[4];
    if (!scl_sums_usable(sums))
        return -HUGE_VAL;
    return sums->loglik + scl_newton_step(&sums->outer, false, sums->gradient,
                                          SCL_SHAPE_BITS | SCL_SCALE_BIT, low, high, step);
}

/* The laws asked for differ in where their peaks lie. Starts from the best few that are near the
 * top. Where the likelihood is smooth, only those that beat their neighbours count. */
static void on_survey(scl_fit *fit)
{
    const double margin = 2.5;
    const scl_summit *best = &fit->best;
    const bool found = best->status == STABLE_OK;
    if (scl_fit_refine(fit, fit->sums[scl_fit_best(fit)].loglik - 2 * margin, found ? 0.3 : 3)) {
        scl_fit_ask(fit, fit->asked, on_survey);
        return;
    }
    double heights[SCL_MAX_LAWS + 2] = {-HUGE_VAL}, *height = heights + 1;
    double top = found ? best->loglik : -HUGE_VAL;
    for (size_t i = 0; i < fit->asked; i++) {
        height[i] = promise(&fit->sums[i]);
        top = fmax(top, height[i]);
    }
    height[fit->asked] = -HUGE_VAL;
    const bool rough = found && points_under_peak(fit, &best->law) < 5;
    bool open[SCL_MAX_LAWS] = {false};
    for (size_t i = 0; i < fit->asked; i++) {
        const bool known =
            found && fabs(fit->laws[i].loc - best->law.loc) < scl_guess_peak_width(&best->law) / 2;
        open[i] = !known && height[i] > top - margin &&
                  (rough || (height[i] > heights[i] && height[i] >= height[i + 1]));
    }
    for (int taken = 0; taken < (found ? 4 : 1); taken++) {
        size_t pick = 0;
        for (size_t i = 1; i < fit->asked; i++)
            pick = open[i] && (!open[pick] || height[i] > height[pick]) ? i : pick;
        if (open[pick])
            scl_add_start(fit, &fit->laws[pick]);
        open[pick] = false;
    }
    scl_mle_proceed(fit);
}

/* Asks for laws like this one with their S1 locations at quantiles of the data. For alpha < 1 the
 * share below that location is 1/2 - atan(beta tan(pi alpha / 2)) / (pi alpha): a free beta is set
 * to match. */
static void ask_survey(scl_fit *fit, scl_guess law, size_t count, const double *shares)
{
    double places[SCL_MAX_LAWS];
    for (size_t i = 0; i < count; i++)
        places[i] = fmin(fmax(shares[i], 0), 1);
    scl_series_quantiles(&fit->series, count, places);
    scl_guess_convert(&law, STABLE_S1);
    for (size_t i = 0; i < count; i++) {
        const double beta = tan(M_PI * law.alpha * (0.5 - shares[i])) / scl_guess_drift(&law);
        fit->laws[i] = (scl_guess){law.alpha, law.beta, law.scale, places[i], 0, STABLE_S1};
        if (scl_varies(fit, SCL_BETA_BIT))
            fit->laws[i].beta = fmin(fmax(beta, -0.98), 0.98);
    }
    scl_fit_ask(fit, count, on_survey);
}

void scl_scan(scl_fit *fit)
{
    scl_guess law = fit->best.law;
    scl_guess_convert(&law, STABLE_S1);
    double here = law.loc, shares[SCL_MAX_LAWS];
    scl_series_shares(&fit->series, 1, &here);
    const double size = fit->series.size, stride = ceil(sqrt(size) / 30);
    const double first = fmax(round(here * size) - stride * (SCL_MAX_LAWS - 1) / 2, 0);
    size_t count = 0;
    for (; count < SCL_MAX_LAWS && first + stride * (double)count < size; count++)
        shares[count] = (first + stride * (double)count + 0.5) / size;
    scl_fit_lay(fit, &law);
    ask_survey(fit, law, count, shares);
}

bool scl_needs_scan(const scl_fit *fit)
{
    const scl_guess *law = &fit->best.law;
    return scl_varies(fit, SCL_LOC_BIT) && law->alpha < 0.9 && points_under_peak(fit, law) < 25;
}

bool scl_needs_survey(const scl_fit *fit, const scl_guess *start)
{
    return scl_varies(fit, SCL_LOC_BIT) && fabs(start->beta) < 1 &&
           start->alpha < (fit->series.count < 500 ? 0.65 : 0.45);
}

void scl_survey(scl_fit *fit, const scl_guess *start)
{
    enum { PLACES = 15 };
    double shares[PLACES];
    for (size_t i = 0; i < PLACES; i++)
        shares[i] = 0.01 + 0.98 * (double)i / (PLACES - 1);
    scl_fit_lay(fit, start);
    ask_survey(fit, *start, PLACES, shares);
}
