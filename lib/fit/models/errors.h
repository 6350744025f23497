/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the models' likelihoods share. Each is a weighted sum over rows of g(z) - u, where g is the
 * log density of a standard law, u the log of the row's scale, and z its error e over that scale.
 */
#ifndef STABLE_LIB_FIT_MODELS_ERRORS_H
#define STABLE_LIB_FIT_MODELS_ERRORS_H

#include "columns.h"
#include "optim/climb.h"
#include "run.h"

/* Minus the second derivatives of a row's term. Z stands for e, in units of the row's scale. */
enum { SCL_ZZ, SCL_ZU, SCL_UU, SCL_Z_ALPHA, SCL_Z_BETA, SCL_U_ALPHA, SCL_U_BETA, SCL_CURVATURES };

typedef struct {
    scl_run *run;
    stable_form form;
    size_t n;
    const double *weights; /* or NULL */
    double *z;             /* the model writes it */
    double *slope;         /* the weight times g'(z) */
    scl_columns curvature;
    bool holds[2];      /* alpha and beta: their curvature is not needed */
    bool keeps_shape;   /* the last observed one will do */
    double shape[2][2]; /* minus the second derivatives of the sum in alpha and beta */

    stable_dist *dist;
    double law[2], shape_in_s0[2][2];
    double shift, drift[2], bend[2]; /* the S0 location; its slopes; and theirs in alpha */
    size_t block;
    stable_gradient *gradients; /* two blocks */
    double *nearby;             /* one block */
} scl_errors;

/* The standard deviation of the Gaussian that is as curved as a symmetric standard law's peak. */
static inline double scl_peak_width(double alpha)
{
    return sqrt(tgamma(1 / alpha) / tgamma(3 / alpha));
}

stable_status scl_errors_begin(scl_errors *errors, scl_run *run, size_t n, const double *weights,
                               stable_form form);

/* Also after a failed beginning. */
void scl_errors_end(scl_errors *errors);

/* Sets the slopes, and gives the point the sum of g and its derivatives in alpha and beta, which
 * are the first two coordinates. Sets the curvature too: the expected for SCL_WANT_MODEL, and the
 * observed for SCL_WANT_INFORMATION. */
stable_status scl_errors_score(scl_errors *errors, scl_want want, scl_point *point);

/* Adds the curvature to a half of the information, which scl_mirror() completes. `of_z` has the
 * derivatives of each e over its scale, for the coordinates from STABLE_LOC on; `of_u` those of u,
 * from STABLE_SCALE on. */
void scl_errors_inform(const scl_errors *errors, scl_columns of_z, scl_columns of_u, size_t n,
                       double *half);

#endif
