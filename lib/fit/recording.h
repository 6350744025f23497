/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* How a series was recorded, so that a test can record its replicates alike. */
#ifndef STABLE_LIB_FIT_RECORDING_H
#define STABLE_LIB_FIT_RECORDING_H

#include "coarse.h"

typedef struct {
    scl_coarse coarse;
    double origin; /* a point of the ticks' lattice */
    size_t group_count;
    scl_interval *groups; /* the data's own intervals, in order, if it has upper ends */
    bool exact;           /* whether values between them are recorded as they are */
} scl_recording;

/* Learns it from the data and what is known, and looks for a tick if none is. Afterwards, whatever
 * the outcome, free the groups. */
stable_status scl_recording_learn(scl_recording *recording, const scl_coarse *known,
                                  const scl_points *points);

/* Draws from a law, as stable_sample() does, and records. `upper` is needed if there are groups. */
stable_status scl_recording_draw(const scl_recording *recording, const stable_dist *dist,
                                 uint64_t seed, uint64_t offset, size_t n, double *x,
                                 double *upper);

/* A law's probability below x is the same but for a constant if it is taken as minus that above.
 * Chooses STABLE_CDF or STABLE_SF, whichever has the more digits inside the truncation, and gives
 * its values at the limits. */
stable_status scl_truncated_tail(const stable_dist *dist, const double truncation[2], stable_fn *fn,
                                 double limits[2]);

#endif
