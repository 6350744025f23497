/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Coarse data: what each recorded value stands for. */
#ifndef STABLE_LIB_FIT_COARSE_H
#define STABLE_LIB_FIT_COARSE_H

#include <stable-cl/stable.h>

#include <math.h>
#include <stdbool.h>

typedef struct {
    double tick; /* 0 for none */
    double clip[2], truncation[2];
} scl_coarse;

#define SCL_NOT_COARSE ((scl_coarse){0, {-HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, HUGE_VAL}})

/* Points as the caller gives them. */
typedef struct {
    size_t n;
    const double *x;
    const double *weights, *upper; /* each may be NULL */
} scl_points;

/* Its ends are equal for an exact value. */
typedef struct {
    double lower, upper, weight;
} scl_interval;

static inline bool scl_has_limit(const double limits[2])
{
    return isfinite(limits[0]) || isfinite(limits[1]);
}

/* Whether some points may stand for more than their ticks, or for less. */
static inline bool scl_is_censored(const scl_coarse *coarse, const scl_points *points)
{
    return points->upper || scl_has_limit(coarse->clip) || scl_has_limit(coarse->truncation);
}

/* What the ith point stands for. A weight of 0 says that it tells nothing. Fails with a message
 * that names the point. `plain` is set if it is just its value, give or take half a tick. */
stable_status scl_coarse_read(const scl_coarse *coarse, const scl_points *points, size_t i,
                              scl_interval *interval, bool *plain);

/* Sorts intervals and merges equal ones. Returns how many are left. */
size_t scl_intervals_merge(size_t n, scl_interval *intervals);

/* The step of the lattice on which sorted values lie, if some are tied; otherwise 0. */
double scl_find_tick(size_t n, const double *sorted);

#endif
