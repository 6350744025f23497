/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The parts of the search for the best of the local maxima. */
#ifndef STABLE_LIB_FIT_MLE_H
#define STABLE_LIB_FIT_MLE_H

#include "fit.h"

static inline bool scl_varies(const scl_fit *fit, unsigned bit)
{
    return fit->bins.varied & bit;
}

/* Climbs from the next start that waits, or looks for more, or ends the fit. */
scl_stage scl_mle_proceed;

/* Keeps a guess off the bounds, where one point in a thin tail can rule the likelihood. */
scl_guess scl_made_safe(scl_fit *fit, scl_guess law);

/* Each adds starts to those that wait. A shape gets the scale and location of the quartiles. */
void scl_add_start(scl_fit *fit, const scl_guess *law);
void scl_add_shape(scl_fit *fit, double alpha, double beta);
void scl_add_ridges(scl_fit *fit);
void scl_add_edge_rivals(scl_fit *fit, const scl_guess *best);

/* Tries a first guess with its peak all across the data, and proceeds. */
bool scl_needs_survey(const scl_fit *fit, const scl_guess *start);
void scl_survey(scl_fit *fit, const scl_guess *start);

/* Tries the best law's peak as far around as chance may have moved it, and proceeds. */
bool scl_needs_scan(const scl_fit *fit);
void scl_scan(scl_fit *fit);

#endif
