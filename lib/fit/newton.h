/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The algebra of a quadratic model of the likelihood, g.s - s.H s / 2, on a set of parameters. */
#ifndef STABLE_LIB_FIT_NEWTON_H
#define STABLE_LIB_FIT_NEWTON_H

#include "kernels/fit/score_layout.cl"

#include <stdbool.h>

/* Sets a step that climbs the model within low <= step <= high, and returns the gain it promises.
 * Where H is not positive it is mirrored; and if it is `exact`, a saddle is left by its rising
 * axis. All inputs are finite. */
double scl_newton_step(const scl_matrix *h, bool exact, const double gradient[4], unsigned set,
                       const double low[4], const double high[4], double step[4]);

/* The BFGS update, for a step over which the gradient fell by `fall`. */
void scl_newton_update(scl_matrix *h, const double step[4], const double fall[4]);

/* s.H s. */
double scl_newton_length(const scl_matrix *h, const double step[4]);

/* Inverts H on the set, with zeros outside it. Fails unless H is positive there. */
bool scl_newton_invert(const scl_matrix *h, unsigned set, scl_matrix *inverse);

#endif
