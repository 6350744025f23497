/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What goes to a back end for the likelihood of a law, and what is made of its answer. */
#include "config.h"

#include "bins.h"

#include <math.h>

scl_trial scl_bins_trial(const scl_bins *bins, const scl_guess *law)
{
    const bool drifts = law->form == STABLE_S1 && law->alpha == 1;
    return (scl_trial){.alpha = law->alpha,
                       .beta = law->beta,
                       .form = law->form,
                       .scale = law->scale,
                       .loc = law->loc,
                       .loc_low = law->loc_low,
                       .drift = drifts ? scl_guess_drift(law) : 0,
                       .lean = drifts ? law->beta * M_2_PI : 0,
                       .per_unit = bins->unit / law->scale,
                       .total = bins->total,
                       .wanted = (bins->varied & SCL_SHAPE_BITS) | (bins->varied ? 4U : 0U),
                       .bounds = scl_guess_bounds(law)};
}

void scl_bins_rescale(const scl_bins *bins, const scl_trial *law, scl_sums *sums)
{
    sums->loglik += bins->data->weight * bins->norm * log(law->per_unit);
    if (!isfinite(sums->loglik))
        sums->loglik = -HUGE_VAL;
}

bool scl_sums_usable(const scl_sums *sums)
{
    double size = fabs(sums->loglik);
    for (size_t i = 0; i < 4; i++)
        size += fabs(sums->gradient[i]) + fabs(sums->outer.at[i][i]);
    return size < 1e150;
}

void scl_bins_mark(scl_bins *bins, size_t trial, double tolerance)
{
    for (size_t i = 0; i < bins->count; i++)
        bins->span[i].excess =
            fmax(bins->span[i].excess, bins->errors[trial * bins->count + i] / tolerance);
}
