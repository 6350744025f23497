/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law as a search holds it. */
#ifndef STABLE_LIB_FIT_GUESS_H
#define STABLE_LIB_FIT_GUESS_H

#include <stable-cl/stable.h>

/* The location is loc + loc_low, so that steps stay smooth however far the data is from 0. */
typedef struct {
    double alpha, beta, scale, loc, loc_low;
    stable_form form;
} scl_guess;

/* Sets of parameters. */
enum {
    SCL_ALPHA_BIT = 1 << STABLE_ALPHA,
    SCL_BETA_BIT = 1 << STABLE_BETA,
    SCL_SCALE_BIT = 1 << STABLE_SCALE,
    SCL_LOC_BIT = 1 << STABLE_LOC,
    SCL_SHAPE_BITS = SCL_ALPHA_BIT | SCL_BETA_BIT
};

/* The S0 location less the S1 location, for beta = 1 and in units of the scale. */
double scl_guess_drift(const scl_guess *guess);

void scl_guess_shift(scl_guess *guess, double distance);
void scl_guess_convert(scl_guess *guess, stable_form form);

/* For small alpha the peak is sharp and lies near the S1 location, so a search should vary that. */
stable_form scl_guess_best_form(const scl_guess *guess);

/* The second location less the first, in the form of the first. */
double scl_guess_distance(const scl_guess *from, scl_guess to);

/* The parameters that are on a bound. */
unsigned scl_guess_bounds(const scl_guess *guess);

/* About where the density peaks, and the distance in which its logarithm bends there. */
double scl_guess_peak(const scl_guess *guess);
double scl_guess_peak_width(const scl_guess *guess);

#endif
