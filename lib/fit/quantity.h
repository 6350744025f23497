/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The quantities that have intervals, each on a measure in which its profile is nearly a parabola:
 * alpha and beta as they are; the logarithm of the scale; and for a place on the data's axis, the
 * inverse hyperbolic sine of its distance from the body of the fitted law. */
#ifndef STABLE_LIB_FIT_QUANTITY_H
#define STABLE_LIB_FIT_QUANTITY_H

#include "fit.h"

typedef struct {
    scl_fit *fit;
    stable_ctx *ctx;
    stable_interval asked;
    scl_guess body; /* the fitted law, with its location near its peak */
} scl_quantity;

/* Fails with a message that names the interval by its index. */
stable_status scl_check_quantity(const stable_interval *asked, size_t index);

scl_quantity scl_quantity_of(scl_fit *fit, stable_ctx *ctx, const stable_interval *asked);

/* The measure at a law. `slopes` is NULL, or gets its derivatives in the climb's coordinates. */
double scl_quantity_at(const scl_quantity *quantity, const scl_guess *guess, double slopes[4]);

/* The measure's least or greatest value, or one that is as good as infinite. */
double scl_quantity_end(const scl_quantity *quantity, double side);

/* The quantity itself: from its measure, and at the estimate. */
double scl_quantity_value(const scl_quantity *quantity, double measure);
double scl_quantity_estimate(const scl_quantity *quantity);

/* Whether it goes to infinity on this side as alpha crosses 1, within these limits of alpha. */
bool scl_quantity_unbounded(const scl_quantity *quantity, const double alphas[2], double side);

#endif
