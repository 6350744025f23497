/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What a fitter has been told about the estimate that is wanted. */
#ifndef STABLE_LIB_FIT_OPTIONS_H
#define STABLE_LIB_FIT_OPTIONS_H

#include "coarse.h"
#include "guess.h"

#include <stdbool.h>

typedef struct {
    stable_method method;
    stable_form form;
    unsigned held;   /* the set of fixed parameters */
    double fixed[4]; /* their values */
    bool has_start;
    scl_guess start;
    bool local; /* climb from the start alone, as a study does to check the whole search */
    scl_coarse coarse;
} scl_options;

/* Gives the held parameters their values. A held location brings its form along. */
static inline void scl_options_hold(const scl_options *options, scl_guess *guess)
{
    if (options->held & SCL_ALPHA_BIT)
        guess->alpha = options->fixed[STABLE_ALPHA];
    if (options->held & SCL_BETA_BIT)
        guess->beta = options->fixed[STABLE_BETA];
    if (options->held & SCL_SCALE_BIT)
        guess->scale = options->fixed[STABLE_SCALE];
    if (options->held & SCL_LOC_BIT) {
        guess->loc = options->fixed[STABLE_LOC];
        guess->loc_low = 0;
        guess->form = options->form;
    }
}

#endif
