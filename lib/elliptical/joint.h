/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The state of a joint fit, which start.c, fit.c and errors.c share. */
#ifndef STABLE_LIB_ELLIPTICAL_JOINT_H
#define STABLE_LIB_ELLIPTICAL_JOINT_H

#include "law.h"

typedef struct {
    scl_backend *backend;
    unsigned threads;
    size_t n, d;
    const double *x;
    stable_elliptical_options options;
    double count;   /* the sum of the weights */
    double *spread; /* of each column, by a measure that outliers do not move */

    /* The law so far. Its shape is stretch^2 times this lower triangle, which `affine` factors. */
    double alpha, stretch;
    double *affine, *shape;
    scl_law law; /* without tables at first */
    int steps;

    double *radii; /* of the points, under that law */
} scl_joint_fit;

static inline double scl_weight_at(const scl_joint_fit *fit, size_t i)
{
    return fit->options.weights ? fit->options.weights[i] : 1;
}

/* Checks the data, and sets the count, the spreads and a first law with a diagonal shape. */
stable_status scl_joint_start(scl_joint_fit *fit);

/* Weighted sums over the points. h is the standard log density, as a function of log r. */
typedef struct {
    double value;       /* h */
    double by_alpha;    /* its derivative in alpha */
    double outward;     /* -h' */
    double pull;        /* -h' / r^2 */
    double products[3]; /* by_alpha^2, by_alpha (outward - d), (outward - d)^2 */
} scl_radial_sums;

/* Sums at the fit's radii times `factor`, on the fit's threads. Unless `roots` is NULL it gets the
 * root of each point's term in `pull`. */
stable_status scl_joint_sums(const scl_joint_fit *fit, const scl_law *law, double factor,
                             double *roots, scl_radial_sums *sums);

/* Sets `moments`, a square of PADDED(d + 1), as scl_isa's scatter() does from zeros. */
stable_status scl_joint_moments(const scl_joint_fit *fit, const double *roots, double *moments);

/* The standard errors at a maximum, where `shape` is the whole matrix. The arrays may be NULL. */
stable_status scl_joint_errors(const scl_joint_fit *fit, bool alpha_free, const double *shape,
                               double *alpha_error, double *loc_errors, double *shape_errors);

#endif
