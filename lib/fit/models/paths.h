/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An ARMA-GARCH model run forwards: over data, and then over draws. */
#ifndef STABLE_LIB_FIT_MODELS_PATHS_H
#define STABLE_LIB_FIT_MODELS_PATHS_H

#include "garch.h"

/* What the next value depends on: its scale, then the last p of x - mu and the last q of e, each
 * with the latest first. */
enum { SCL_STATE_MOST = 1 + 2 * STABLE_ARMA_ORDER_MAX };

/* The next value's mean. */
double scl_path_mean(const scl_garch *g, const double *state);

/* Goes past a value with the innovation e, and returns that value. */
double scl_path_advance(const scl_garch *g, double *state, double e);

/* Where a filter writes. Any but the state may be NULL. */
typedef struct {
    double *means, *scales, *residuals; /* as stable_garch_filter() has them */
    double state[SCL_STATE_MOST];       /* after the data */
} scl_filtered;

stable_status scl_path_filter(const scl_garch *g, size_t n, const double *data, scl_filtered *out);

/* Checks a model, its values, and that its mean equation is allowed. */
stable_status scl_path_check(const stable_model *model, const double *values);

#endif
