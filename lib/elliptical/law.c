/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Creating an elliptical law, and the laws that follow from one. */
#include "config.h"

#include "law.h"

#include "cpu/isa.h"
#include "ctx.h"
#include "error.h"
#include "host.h"

#include <float.h>
#include <gsl/gsl_cblas.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* As a share of the diagonal: what the rounding of a computed matrix may leave. */
#define ASYMMETRY 1e-10

stable_status scl_check_elliptical_alpha(double alpha)
{
    if (alpha >= STABLE_ELLIPTICAL_ALPHA_MIN && alpha <= 2)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "alpha is %.17g; an elliptical law's must be from %g to 2",
                    alpha, STABLE_ELLIPTICAL_ALPHA_MIN);
}

stable_status scl_check_dimension(size_t d)
{
    if (d >= 1 && d <= STABLE_ELLIPTICAL_D_MAX)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT, "the dimension d is %zu; it must be from 1 to %d", d,
                    STABLE_ELLIPTICAL_D_MAX);
}

/*** Tables. Their variable is log(r + y0). */

/* The constants are those of the one-sided law that mixes the Gaussians, as far as the tables read
 * them. A location of -0 makes a radius of -0 count as +0. */
static stable_status attach(scl_law *law, scl_backend *backend, const scl_family *family,
                            double alpha, size_t d, double log_y0)
{
    law->constants = (law_constants){.alpha = alpha / 2,
                                     .beta = 1,
                                     .scale = 1,
                                     .loc = -0.0,
                                     .form = alpha / 2 < ALPHA_PINNED,
                                     .inverse_scale = 1,
                                     .y0 = exp(log_y0),
                                     .log_y0 = log_y0};
    if (scl_law_attach(law, &backend->shapes, family, (double)d))
        return STABLE_OK;
    law->tables = NULL;
    return scl_fail_memory("an elliptical law");
}

/* y0 is half the radius at which the 7th and 8th terms of the series in r^2 are equal. */
stable_status scl_point_law_attach(scl_law *law, scl_backend *backend, double alpha, size_t d)
{
    const double size = (double)d + 14;
    const double log_y0 = round(log(3.5 * size) / 2 + log(alpha / size) / alpha);
    return attach(law, backend, &backend->isa->point, alpha, d, log_y0);
}

/* y0 lies in the lower tail, since radii under y0 / 50 miss the tables. It is never 1, where their
 * check would overlook the rounding of r + y0. */
static stable_status attach_radius(stable_elliptical *law)
{
    const double log_y0 = floor(log(2 * (double)law->d) / 2 - 3 / law->alpha - 0.5);
    return attach(&law->radius, law->backend, &law->backend->isa->radius, law->alpha, law->d,
                  log_y0 == 0 ? -1 : log_y0);
}

/*** Creation */

static stable_status take_loc(stable_elliptical *law, const double *loc)
{
    for (size_t j = 0; loc && j < law->d; j++) {
        if (!isfinite(loc[j]))
            return scl_fail(STABLE_ERR_ARGUMENT, "loc[%zu] is %g; it must be finite", j, loc[j]);
        law->affine[AFFINE_LOC + j] = loc[j];
    }
    return STABLE_OK;
}

static stable_status take_shape(stable_elliptical *law, const double *shape)
{
    const size_t d = law->d;
    double *const copy = law->affine + AFFINE_SIZE(d, true);
    for (size_t k = 0; k < d * d; k++) {
        const bool diagonal = k % (d + 1) == 0;
        if (!isfinite(shape[k]) || (diagonal && shape[k] <= 0))
            return scl_fail(STABLE_ERR_ARGUMENT, "shape[%zu][%zu] is %g; it must be finite%s",
                            k / d, k % d, shape[k], diagonal ? " and positive" : "");
    }
    for (size_t i = 0; i < d; i++) {
        for (size_t j = 0; j <= i; j++) {
            const double lower = shape[i * d + j], gap = shape[j * d + i] - lower;
            if (fabs(gap) > ASYMMETRY * sqrt(shape[i * d + i]) * sqrt(shape[j * d + j]))
                return scl_fail(STABLE_ERR_ARGUMENT,
                                "the shape is not symmetric: shape[%zu][%zu] is %.15g, and "
                                "shape[%zu][%zu] is %.15g",
                                i, j, lower, j, i, shape[j * d + i]);
            copy[i * d + j] = copy[j * d + i] = lower + gap / 2;
        }
    }
    law->shape = copy;
    const size_t rows = scl_affine_factor(law->affine, d, copy, 4 * (double)d * DBL_EPSILON);
    if (rows == d)
        return STABLE_OK;
    return scl_fail(STABLE_ERR_ARGUMENT,
                    "the shape is not positive definite: its first %zu rows and columns are "
                    "singular, or have a negative determinant",
                    rows + 1);
}

static stable_status fill(stable_elliptical *law, const double *loc, const double *shape)
{
    law->affine[AFFINE_D] = (double)law->d;
    law->affine[AFFINE_SHAPED] = shape != NULL;
    SCL_TRY(take_loc(law, loc));
    if (shape)
        SCL_TRY(take_shape(law, shape));
    for (scl_joint_work work = 0; work < SCL_JOINT_WORKS; work++) {
        law->joints[work] = scl_joint_of(work, law->affine);
        law->joints[work].on_device = &law->on_device;
    }
    if (law->d == 1) {
        const stable_params line = {law->alpha, .scale = sqrt(scl_shape_at(law, 0, 0)),
                                    .loc = law->affine[AFFINE_LOC]};
        law->backend->isa->prepare(&line, &law->line.constants);
    }
    SCL_TRY(scl_point_law_attach(&law->point, law->backend, law->alpha, law->d));
    law->point.constants.log_scale = scl_affine_log_scale(law->affine, law->d);
    return attach_radius(law);
}

static stable_status create(stable_ctx *ctx, scl_backend *backend, double alpha, size_t d,
                            const double *loc, const double *shape, stable_elliptical **law)
{
    SCL_GUARD();
    SCL_TRY(scl_check_elliptical_alpha(alpha));
    SCL_TRY(scl_check_dimension(d));
    const size_t numbers = AFFINE_SIZE(d, shape) + (shape ? d * d : 0);
    stable_elliptical *fresh = calloc(1, sizeof *fresh + numbers * sizeof(double));
    if (!fresh)
        return scl_fail_memory("an elliptical law");
    fresh->ctx = scl_ctx_retain(ctx), fresh->backend = backend;
    fresh->alpha = alpha, fresh->d = d;
    const stable_status status = fill(fresh, loc, shape);
    if (status == STABLE_OK)
        *law = fresh;
    else
        stable_elliptical_destroy(fresh);
    return status;
}

stable_status stable_elliptical_create(stable_ctx *ctx, double alpha, size_t d, const double *loc,
                                       const double *shape, stable_elliptical **law)
{
    if (!law)
        return scl_fail_null("law");
    *law = NULL;
    return ctx ? create(ctx, ctx->backend, alpha, d, loc, shape, law) : scl_fail_null("ctx");
}

void stable_elliptical_destroy(stable_elliptical *law)
{
    if (!law)
        return;
    scl_device_copy *copy = law->on_device;
    if (copy)
        copy->destroy(copy);
    if (law->point.tables)
        scl_law_detach(&law->point, true);
    if (law->radius.tables)
        scl_law_detach(&law->radius, true);
    stable_ctx_destroy(law->ctx);
    free(law);
}

/*** Linear combinations and marginals */

stable_status stable_elliptical_combine(const stable_elliptical *law, const double *factors,
                                        stable_params *sum)
{
    if (!law || !factors || !sum)
        return scl_fail_null(!law ? "law" : !factors ? "factors" : "sum");
    SCL_GUARD();
    const int d = (int)law->d;
    double spread[STABLE_ELLIPTICAL_D_MAX];
    for (int j = 0; j < d; j++) {
        if (!isfinite(factors[j]))
            return scl_fail(STABLE_ERR_ARGUMENT, "factors[%d] is %g; it must be finite", j,
                            factors[j]);
        spread[j] = factors[j];
    }
    if (law->shape)
        cblas_dtrmv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, d,
                    law->affine + AFFINE_FACTOR(law->d), PADDED(d), spread, 1);
    const double scale = cblas_dnrm2(d, spread, 1);
    const double loc = cblas_ddot(d, factors, 1, law->affine + AFFINE_LOC, 1);
    if (scale == 0)
        return scl_fail(STABLE_ERR_ARGUMENT, "the factors are all 0, so the sum has no spread");
    if (!isfinite(scale) || !isfinite(loc))
        return scl_fail(STABLE_ERR_ARGUMENT, "the sum's scale or location overflows");
    *sum = (stable_params){law->alpha, 0, scale, loc, STABLE_S0, 0};
    return STABLE_OK;
}

static stable_status check_coordinates(const stable_elliptical *law, size_t count,
                                       const size_t *coordinates)
{
    bool taken[STABLE_ELLIPTICAL_D_MAX] = {false};
    for (size_t i = 0; i < count; i++) {
        if (coordinates[i] >= law->d || taken[coordinates[i]])
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "coordinates[%zu] is %zu; they must be distinct and below d, %zu", i,
                            coordinates[i], law->d);
        taken[coordinates[i]] = true;
    }
    return STABLE_OK;
}

stable_status stable_elliptical_marginal(const stable_elliptical *law, size_t count,
                                         const size_t *coordinates, stable_elliptical **marginal)
{
    if (!marginal)
        return scl_fail_null("marginal");
    *marginal = NULL;
    if (!law || !coordinates)
        return scl_fail_null(law ? "coordinates" : "law");
    if (count < 1 || count > law->d)
        return scl_fail(STABLE_ERR_ARGUMENT, "count is %zu; it must be from 1 to d, %zu", count,
                        law->d);
    SCL_TRY(check_coordinates(law, count, coordinates));
    double *const loc = malloc((count + (law->shape ? count * count : 0)) * sizeof *loc);
    if (!loc)
        return scl_fail_memory("a marginal");
    double *const shape = law->shape ? loc + count : NULL;
    for (size_t i = 0; i < count; i++) {
        loc[i] = law->affine[AFFINE_LOC + coordinates[i]];
        for (size_t j = 0; shape && j < count; j++)
            shape[i * count + j] = scl_shape_at(law, coordinates[i], coordinates[j]);
    }
    const stable_status status =
        create(law->ctx, law->backend, law->alpha, count, loc, shape, marginal);
    free(loc);
    return status;
}
