/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A joint fit's standard errors, from the observed information averaged over the points'
 * directions. That splits it into the location, the shape's form, and alpha with the overall size,
 * and leaves only sums over the radii, at any d. docs/elliptical.md has the formulas. */
#include "config.h"

#include "joint.h"

#include "error.h"

#include <math.h>

/* In log r. Central differences then err by 1e-8, and the tables' noise adds 1e-7. */
#define STEP 1e-4

/* Minus the derivative in alpha of `by_alpha`, from a step short beside the distance to 2. */
static stable_status alpha_information(const scl_joint_fit *fit, double by_alpha,
                                       double *information)
{
    const double other = fit->alpha - 1e-3 * fmin(0.1 * fit->alpha, 2 - fit->alpha);
    scl_law law;
    scl_radial_sums sums;
    SCL_TRY(scl_point_law_attach(&law, fit->backend, other, fit->d));
    const stable_status status = scl_joint_sums(fit, &law, 1, NULL, &sums);
    scl_law_detach(&law, false);
    *information = (sums.by_alpha - by_alpha) / (fit->alpha - other);
    return status;
}

stable_status scl_joint_errors(const scl_joint_fit *fit, bool alpha_free, const double *shape,
                               double *alpha_error, double *loc_errors, double *shape_errors)
{
    scl_radial_sums at, in, out;
    SCL_TRY(scl_joint_sums(fit, &fit->law, 1, NULL, &at));
    SCL_TRY(scl_joint_sums(fit, &fit->law, exp(-STEP), NULL, &in));
    SCL_TRY(scl_joint_sums(fit, &fit->law, exp(STEP), NULL, &out));

    /* The information on the log of the size, on a traceless change of form, and on the location.
     */
    const double d = (double)fit->d;
    double size = (out.outward - in.outward) / (2 * STEP);
    const double form = (d * at.outward + size) / (2 * d * (d + 2));
    const double place = at.pull + (out.pull - in.pull) / (2 * STEP * d);
    *alpha_error = NAN;
    if (alpha_free) {
        const double cross = (out.by_alpha - in.by_alpha) / (2 * STEP);
        double own;
        SCL_TRY(alpha_information(fit, at.by_alpha, &own));
        *alpha_error = 1 / sqrt(own - cross * cross / size);
        size -= cross * cross / own;
    }
    for (size_t i = 0; i < fit->d; i++) {
        const double scale = sqrt(shape[i * (fit->d + 1)]);
        if (loc_errors)
            loc_errors[i] = scale / sqrt(place);
        for (size_t j = 0; shape_errors && j < fit->d; j++) {
            const double unit = scale * sqrt(shape[j * (fit->d + 1)]);
            const double square = pow(shape[i * fit->d + j] / unit, 2);
            shape_errors[i * fit->d + j] =
                unit * sqrt((0.5 + square * (0.5 - 1 / d)) / form + 4 * square / size);
        }
    }
    return STABLE_OK;
}
