/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What goes to a back end for the likelihood of a law, and what is made of its errors. */
#include "config.h"

#include "bins.h"

#include <math.h>

static bool has_intervals(const scl_bins *bins)
{
    return bins->tick > 0 || bins->interval_count > 0 || bins->truncation.weight != 0;
}

scl_trial scl_bins_trial(const scl_bins *bins, const scl_guess *guess)
{
    const bool drifts = guess->form == STABLE_S1 && guess->alpha == 1;
    scl_trial trial = {.alpha = guess->alpha,
                       .beta = guess->beta,
                       .form = guess->form,
                       .scale = guess->scale,
                       .loc = guess->loc,
                       .loc_low = guess->loc_low,
                       .drift = drifts ? scl_guess_drift(guess) : 0,
                       .per_unit = bins->unit / guess->scale,
                       .log_per_unit = log(bins->unit / guess->scale),
                       .total = bins->total,
                       .wanted = (bins->varied & SCL_SHAPE_BITS) | (bins->varied ? 4U : 0U),
                       .bounds = scl_guess_bounds(guess)};
    if (has_intervals(bins)) {
        const scl_guess standard = {guess->alpha, guess->beta, 1, 0, 0, guess->form};
        trial.peak = scl_guess_peak(&standard);
        trial.peak_width = scl_guess_peak_width(&standard);
    }
    return trial;
}

scl_request scl_bins_request(scl_bins *bins, size_t count, const scl_trial *trials, scl_sums *sums)
{
    return (scl_request){count,       bins->count, trials,      bins->bin, has_intervals(bins),
                         &bins->home, sums,        bins->errors};
}

void scl_bins_mark(scl_bins *bins, size_t trial, double tolerance)
{
    for (size_t i = 0; i < bins->count; i++)
        bins->span[i].excess =
            fmax(bins->span[i].excess, bins->errors[trial * bins->count + i] / tolerance);
}
