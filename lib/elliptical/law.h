/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical law: a location and shape, and the two isotropic laws in the radius. */
#ifndef STABLE_LIB_ELLIPTICAL_LAW_H
#define STABLE_LIB_ELLIPTICAL_LAW_H

#include "backend.h"
#include "kernels/isotropic/layout.cl"

struct stable_elliptical {
    stable_ctx *ctx;
    scl_backend *backend;
    double alpha;
    size_t d;
    scl_law point, radius; /* a point's density, and the radius's own law */
    scl_law line;          /* for d = 1, the same law as a dist has it; no tables */
    scl_joint joints[SCL_JOINT_WORKS];
    _Atomic(scl_device_copy *) on_device; /* of `affine` */
    const double *shape;                  /* after `affine`; NULL for the identity */
    double affine[];
};

/* Each names a bad value and what is allowed. */
stable_status scl_check_elliptical_alpha(double alpha);
stable_status scl_check_dimension(size_t d);

/* Gives a law the tables of the isotropic density, as a function of the radius. */
stable_status scl_point_law_attach(scl_law *law, scl_backend *backend, double alpha, size_t d);

/* Sets the two matrices of `affine`, which start as zeros, from a shape's lower triangle. Returns
 * d, or the first row of which the earlier ones leave no more than the share `least` unexplained.
 */
size_t scl_affine_factor(double *affine, size_t d, const double *shape, double least);

/* Half the log determinant of its shape. */
double scl_affine_log_scale(const double *affine, size_t d);

/* The description of some work, but for a device's copy. */
scl_joint scl_joint_of(scl_joint_work work, const double *affine);

/* Completes a task from the arguments of a call. */
static inline scl_task scl_elliptical_task(const stable_elliptical *law, scl_joint_work work,
                                           scl_task task)
{
    const bool line = work == SCL_POINT_SAMPLE && law->d == 1;
    task.kind = law->joints[work].row.base;
    task.joint = line ? NULL : &law->joints[work];
    task.law = line ? &law->line : work == SCL_RADIUS_LAW ? &law->radius : &law->point;
    return task;
}

static inline double scl_shape_at(const stable_elliptical *law, size_t i, size_t j)
{
    return law->shape ? law->shape[i * law->d + j] : i == j;
}

#endif
