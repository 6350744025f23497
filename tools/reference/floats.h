/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Scores the calls on floats against those on doubles. This defines their accuracy. */
#ifndef STABLE_TOOLS_REFERENCE_FLOATS_H
#define STABLE_TOOLS_REFERENCE_FLOATS_H

#include <stable-cl/stable.h>

typedef struct {
    double share; /* of the error that stable.h allows, less its part for a function's slope */
    int fn;       /* a stable_fn, or -1 for a sample */
    double argument, got, want;
} float_score;

/* Tries every function of a law at n floats, from its body, its tails, its peak and anywhere at
 * all, and draws n samples. `peer` gives the doubles. Raises *worst to the worst result. */
stable_status reference_score_floats(stable_ctx *ctx, stable_ctx *peer, const stable_params *law,
                                     uint64_t seed, size_t n, float_score *worst);

#endif
