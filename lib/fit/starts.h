/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Laws from which to climb. Each scl_add_ function adds to the starts that wait. */
#ifndef STABLE_LIB_FIT_STARTS_H
#define STABLE_LIB_FIT_STARTS_H

#include "fit.h"

/* Whether the series is so short that a clump of points that chance makes can be a maximum. */
static inline bool scl_is_short(const scl_fit *fit, const scl_guess *guess)
{
    return fit->series.effective < (guess->alpha < 1 ? 300 : 100);
}

/* Climbs from the next start that waits, or looks for more, or ends the fit. */
scl_stage scl_search_proceed;

void scl_add_start(scl_fit *fit, const scl_guess *guess);

/* Holds what is fixed, and keeps a guess off the bounds, where one point in a thin tail can rule
 * the likelihood. */
scl_guess scl_made_safe(scl_fit *fit, scl_guess guess);

/* The law that the data's quantiles suggest. */
scl_guess scl_first_guess(scl_fit *fit);

/* A shape, with the scale and location of the quartiles. */
void scl_add_shape(scl_fit *fit, double alpha, double beta);

/* Other ways to read the data: broad or narrow, and with its body here or there. */
void scl_add_readings(scl_fit *fit);

/* A sharp peak on each tenth of the data, where a few points may have clumped by chance. */
void scl_add_clumps(scl_fit *fit, bool tight);

/* The best law's neighbours across the bounds that are near it; or any, if it is doubtful. */
void scl_add_neighbours(scl_fit *fit, bool doubtful);

/* A law like this one with its peak at a value that has this share of the weight below it. */
scl_guess scl_peaked_at(const scl_fit *fit, scl_guess guess, double value, double share);

/* If the best law's peak is so sharp that the likelihood is rough in the location, tries it on the
 * points around or between them, adds the best as starts, proceeds and returns true. */
bool scl_try_peaks(scl_fit *fit, bool between);

#endif
