/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* One climb from start to end, for an objective that answers at once. */
#ifndef STABLE_LIB_OPTIM_MAXIMIZE_H
#define STABLE_LIB_OPTIM_MAXIMIZE_H

#include "climb.h"

#include <stable-cl/stable.h>

/* Fills in a point. A failure, such as a cancellation, ends the search and is returned by it. */
typedef stable_status scl_objective(void *user, scl_want want, scl_point *point);

typedef struct {
    size_t n;
    scl_objective *objective;
    void *user;
    const double *lower, *upper; /* NULL for none */
    const double *reach;         /* as in scl_climb; NULL for 1 */
    const bool *held;            /* at their starting values; NULL for none */
    scl_climb_settings settings;
} scl_problem;

/* The caller sets each pointer, to room or to NULL. */
typedef struct {
    scl_climb_state state; /* only SCL_CLIMB_CONVERGED is a maximum */
    double value;
    int steps, evaluations;
    bool *at_bound;
    double *information; /* n by n, for the parameters that have a covariance */
    double *covariance;  /* as scl_climb_covariance() gives it */
} scl_maximum;

/* Climbs from x, and leaves there the best point found. That may lie a last, tiny step beyond the
 * last point that the objective saw. Fails only with the objective, or for memory. */
stable_status scl_maximize(const scl_problem *problem, double *x, scl_maximum *found);

#endif
