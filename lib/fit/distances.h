/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The distances of a series from a law. */
#ifndef STABLE_LIB_FIT_DISTANCES_H
#define STABLE_LIB_FIT_DISTANCES_H

#include "coarse.h"

typedef struct {
    double ks, ad; /* Kolmogorov-Smirnov and Anderson-Darling */
} scl_distances;

/* The points have equal weights, and their intervals do not overlap. Those that share an interval
 * are spread evenly over its probability, so rounding by itself adds nothing. */
stable_status scl_measure(const stable_dist *dist, const scl_coarse *coarse,
                          const scl_points *points, scl_distances *out);

#endif
