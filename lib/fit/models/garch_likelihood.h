/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The likelihood of an ARMA-GARCH model, as an objective.
 *
 * Its coordinates are the model's parameters, but that a polynomial with no held coefficient is
 * given by its partial autocorrelations. */
#ifndef STABLE_LIB_FIT_MODELS_GARCH_LIKELIHOOD_H
#define STABLE_LIB_FIT_MODELS_GARCH_LIKELIHOOD_H

#include "errors.h"
#include "garch.h"

typedef struct {
    const stable_model *model;
    scl_errors errors;
    size_t n;
    double *x;       /* the series, which the caller writes */
    bool partial[2]; /* whether the AR and the MA polynomial are given so */
    double rounding; /* |e| is a parabola up to this, which is above 0 */

    /* At the last point. */
    double values[SCL_GARCH_MOST];
    double *slopes;    /* of each of the values in each coordinate */
    double *e, *s;     /* the innovations and scales */
    double *sign;      /* the derivative of |e| */
    double *per_size;  /* the total derivative of log L in each |e| */
    double *per_scale; /* in each s; n + 1 of them */
    double *per_error; /* in each e */
    double mean_size;

    /* At the last point with a matrix: the derivatives of e, and of s, over s. */
    scl_columns of_z, of_u;
    double *work;
} scl_garch_likelihood;

stable_status scl_garch_likelihood_begin(scl_garch_likelihood *l, scl_run *run, size_t n);

/* Also after a failed beginning. */
void scl_garch_likelihood_end(scl_garch_likelihood *l);

/* Goes to a point without the law: sets the values, slopes, innovations and scales, and the sum of
 * the scales' logarithms. Returns false if the point is not allowed. */
bool scl_garch_likelihood_visit(scl_garch_likelihood *l, const double *x, double *log_scales);

/* An scl_objective. */
stable_status scl_garch_likelihood_at(void *user, scl_want want, scl_point *point);

/* Turns derivatives in the values into those in the coordinates. */
void scl_garch_likelihood_pull(const scl_garch_likelihood *l, double *vector, size_t stride);

#endif
