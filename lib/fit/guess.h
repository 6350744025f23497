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
double scl_guess_drift(const scl_guess *law);

void scl_guess_shift(scl_guess *law, double distance);
void scl_guess_convert(scl_guess *law, stable_form form);

/* Steps in alpha, beta, log scale and loc / unit. A step to a bound lands on it exactly. */
scl_guess scl_guess_moved(const scl_guess *law, const double step[4], double unit);

/* The parameters that are on a bound. */
unsigned scl_guess_bounds(const scl_guess *law);

/* About where the density peaks, and the distance in which its logarithm bends there. */
double scl_guess_peak(const scl_guess *law);
double scl_guess_peak_width(const scl_guess *law);

#endif
