/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A rough quantile function, from two panels' worth of integrals. Searches that start from it take
 * one or two integrals, where those from the centre take four. */
#ifndef STABLE_LIB_TABLE_GUIDE_H
#define STABLE_LIB_TABLE_GUIDE_H

#include "shape.h"

/* Points of finite logit, in rising order. */
typedef struct {
    int count;
    struct {
        double v, logit, per_logit;
    } at[2 * PANEL_NODES];
} scl_guide;

/* Returns the logit at y = 0. */
double scl_guide_init(scl_guide *guide, const scl_shape *shape);

/* The v at a logit, or NaN where there is no telling. */
double scl_guide_guess(const scl_guide *guide, double logit);

#endif
