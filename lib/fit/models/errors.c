/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "errors.h"

#include "dist.h"
#include "error.h"

#include <stdlib.h>
#include <string.h>

enum {
    CPU_BLOCK = 2048,      /* rows whose gradients stay in the cache */
    DEVICE_BLOCK = 1 << 18 /* rows that repay a round trip */
};

/* Gradients are good to about 1e-13, so differences over this keep six digits. */
static const double DIFFERENCE = 2e-7;

stable_status scl_errors_begin(scl_errors *errors, scl_run *run, size_t n, const double *weights,
                               stable_form form)
{
    const size_t most = run->model->backend->wants_batches ? DEVICE_BLOCK : CPU_BLOCK;
    *errors = (scl_errors){
        .run = run, .form = form, .n = n, .weights = weights, .block = n < most ? n : most};
    errors->z = scl_columns_allocate(n, 2 + SCL_CURVATURES);
    errors->gradients = malloc(errors->block * (2 * sizeof(stable_gradient) + sizeof(double)));
    if (!errors->z || !errors->gradients)
        return scl_fail_memory("a likelihood");
    errors->slope = errors->z + n;
    errors->curvature = (scl_columns){n, SCL_CURVATURES, errors->slope + n};
    errors->nearby = (double *)(errors->gradients + 2 * errors->block);
    return STABLE_OK;
}

void scl_errors_end(scl_errors *errors)
{
    stable_dist_destroy(errors->dist);
    free(errors->gradients);
    free(errors->z);
}

static double weight_of(const scl_errors *errors, size_t t)
{
    return errors->weights ? errors->weights[t] : 1;
}

/* Laws are made in S0, even for S1: near alpha = 1 the shift between the forms is so steep that
 * differences across it have no digits, so its derivatives are added exactly. */
static stable_status make_law(const scl_errors *errors, const double law[2], stable_dist **dist)
{
    const stable_params params = {law[0], law[1], 1, errors->shift, STABLE_S0, 0};
    return stable_dist_create(&errors->run->ctx, &params, dist);
}

static stable_status set_law(scl_errors *errors, double alpha, double beta)
{
    if (errors->dist && alpha == errors->law[0] && beta == errors->law[1])
        return STABLE_OK;
    scl_dist_discard(errors->dist);
    errors->law[0] = alpha, errors->law[1] = beta;
    const bool shifted = errors->form == STABLE_S1 && alpha != 1;
    const double tangent = shifted ? tan(M_PI_2 * (alpha - 2)) : 0;
    const double slope = shifted ? M_PI_2 * (1 + tangent * tangent) : 0;
    errors->shift = beta * tangent;
    errors->drift[0] = beta * slope, errors->drift[1] = tangent;
    errors->bend[0] = M_PI * beta * tangent * slope, errors->bend[1] = slope;
    return make_law(errors, errors->law, &errors->dist);
}

/* From differences in z, which need no new law. */
static stable_status observe_rows(scl_errors *errors, size_t first, size_t rows)
{
    const double *z = errors->z + first;
    const stable_gradient *here = errors->gradients;
    stable_gradient *there = errors->gradients + errors->block;
    const double width = fmin(1, 100 * scl_peak_width(errors->law[STABLE_ALPHA]));
    const double *drift = errors->drift;
    for (size_t i = 0; i < rows; i++)
        errors->nearby[i] = z[i] + DIFFERENCE * (width + fabs(z[i] - errors->shift));
    SCL_TRY(stable_grad(errors->dist, rows, errors->nearby, there));
    const size_t n = errors->n;
    for (size_t i = 0; i < rows; i++) {
        const double per_step = weight_of(errors, first + i) / (errors->nearby[i] - z[i]);
        double *c = errors->curvature.at + first + i;
        c[SCL_ZZ * n] = (here[i].x - there[i].x) * per_step;
        c[SCL_ZU * n] = errors->slope[first + i] - z[i] * c[SCL_ZZ * n];
        c[SCL_UU * n] = -z[i] * c[SCL_ZU * n];
        c[SCL_Z_ALPHA * n] = (here[i].alpha - there[i].alpha) * per_step - drift[0] * c[SCL_ZZ * n];
        c[SCL_Z_BETA * n] = (here[i].beta - there[i].beta) * per_step - drift[1] * c[SCL_ZZ * n];
        c[SCL_U_ALPHA * n] = -z[i] * c[SCL_Z_ALPHA * n];
        c[SCL_U_BETA * n] = -z[i] * c[SCL_Z_BETA * n];
    }
    return STABLE_OK;
}

static size_t rows_from(const scl_errors *errors, size_t first)
{
    return errors->n - first < errors->block ? errors->n - first : errors->block;
}

/* Adds a block's log densities, and their derivatives in alpha and beta. */
static void add_rows(const scl_errors *errors, size_t first, double *value, double gradient[2])
{
    double logpdf = 0, alpha = 0, beta = 0;
    for (size_t i = 0; i < rows_from(errors, first); i++) {
        const stable_gradient *g = &errors->gradients[i];
        const double weight = weight_of(errors, first + i);
        logpdf += weight * g->logpdf;
        alpha += weight * g->alpha;
        beta += weight * g->beta;
    }
    *value += logpdf;
    gradient[STABLE_ALPHA] += alpha;
    gradient[STABLE_BETA] += beta;
}

/* From differences in alpha and beta, which lead away from their nearer bounds. */
static stable_status observe_shape(scl_errors *errors, const double gradient[2])
{
    for (size_t i = 0; i < 2; i++) {
        if (errors->holds[i])
            continue;
        double law[2] = {errors->law[0], errors->law[1]}, value = 0, there[2] = {0};
        law[i] += law[i] > (i == STABLE_ALPHA ? 1.5 : 0) ? -DIFFERENCE : DIFFERENCE;
        stable_dist *dist;
        stable_status status = make_law(errors, law, &dist);
        for (size_t first = 0; first < errors->n && status == STABLE_OK; first += errors->block) {
            status =
                stable_grad(dist, rows_from(errors, first), errors->z + first, errors->gradients);
            add_rows(errors, first, &value, there);
        }
        scl_dist_discard(dist);
        SCL_TRY(status);
        for (size_t j = 0; j < 2; j++)
            errors->shape_in_s0[i][j] = (gradient[j] - there[j]) / (law[i] - errors->law[i]);
    }
    return STABLE_OK;
}

static double sum_of(size_t n, const double *x)
{
    double sum = 0;
    for (size_t t = 0; t < n; t++)
        sum += x[t];
    return sum;
}

/* The chain rule, for the shift. The rows' curvature has had it. */
static void shift_shape(scl_errors *errors, double slope)
{
    const double *drift = errors->drift;
    const double zz = sum_of(errors->n, scl_column(errors->curvature, SCL_ZZ));
    double z[2];
    for (size_t i = 0; i < 2; i++)
        z[i] = sum_of(errors->n, scl_column(errors->curvature, SCL_Z_ALPHA + i));
    for (size_t i = 0; i < 2; i++)
        for (size_t j = 0; j < 2; j++)
            errors->shape[i][j] = errors->shape_in_s0[i][j] - drift[i] * z[j] - drift[j] * z[i] -
                                  drift[i] * drift[j] * zz +
                                  (i + j < 2 ? errors->bend[i + j] * slope : 0);
}

/* The scores of a row, in the order of a law's parameters: the last two are for u and z. */
static void add_outer_products(const scl_errors *errors, size_t first, size_t rows,
                               double outer[4][4])
{
    double sums[4][4] = {{0}};
    for (size_t t = first; t < first + rows; t++) {
        const stable_gradient *g = &errors->gradients[t - first];
        const double score[4] = {g->alpha - errors->drift[0] * g->x,
                                 g->beta - errors->drift[1] * g->x, -1 - errors->z[t] * g->x, g->x};
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++)
#pragma GCC unroll 4
            for (size_t j = 0; j <= i; j++)
                sums[i][j] += weight_of(errors, t) * score[i] * score[j];
    }
    for (size_t k = 0; k < 16; k++)
        outer[k / 4][k % 4] += sums[k / 4][k % 4];
}

/* Gives each row the mean of the outer products. Weights have a mean of 1. */
static void expect(scl_errors *errors, double outer[4][4])
{
    const double sums[SCL_CURVATURES] = {
        [SCL_ZZ] = outer[3][3],      [SCL_ZU] = outer[3][2],     [SCL_UU] = outer[2][2],
        [SCL_Z_ALPHA] = outer[3][0], [SCL_Z_BETA] = outer[3][1], [SCL_U_ALPHA] = outer[2][0],
        [SCL_U_BETA] = outer[2][1]};
    for (size_t k = 0; k < SCL_CURVATURES; k++) {
        const double mean = sums[k] / (double)errors->n;
        double *column = scl_column(errors->curvature, k);
        scl_fill(errors->n, column, mean);
        if (errors->weights)
            scl_multiply(errors->n, column, errors->weights, column);
    }
    errors->shape[0][0] = outer[0][0];
    errors->shape[1][1] = outer[1][1];
    errors->shape[0][1] = errors->shape[1][0] = outer[1][0];
}

stable_status scl_errors_score(scl_errors *errors, scl_want want, scl_point *point)
{
    const double alpha = point->x[STABLE_ALPHA], beta = point->x[STABLE_BETA];
    SCL_TRY(set_law(errors, alpha, beta));
    double slope = 0;
    double outer[4][4] = {{0}};
    for (size_t first = 0; first < errors->n; first += errors->block) {
        const size_t rows = rows_from(errors, first);
        SCL_TRY(stable_grad(errors->dist, rows, errors->z + first, errors->gradients));
        add_rows(errors, first, &point->value, point->gradient);
        for (size_t i = 0; i < rows; i++)
            slope += errors->slope[first + i] =
                weight_of(errors, first + i) * errors->gradients[i].x;
        if (want == SCL_WANT_MODEL)
            add_outer_products(errors, first, rows, outer);
        else if (want == SCL_WANT_INFORMATION)
            SCL_TRY(observe_rows(errors, first, rows));
    }
    point->inert[STABLE_BETA] = alpha == 2;
    if (want == SCL_WANT_MODEL)
        expect(errors, outer);
    if (want == SCL_WANT_INFORMATION && !errors->keeps_shape && isfinite(point->value))
        SCL_TRY(observe_shape(errors, point->gradient));
    if (want == SCL_WANT_INFORMATION)
        shift_shape(errors, slope);
    for (size_t i = 0; i < 2; i++)
        point->gradient[i] -= errors->drift[i] * slope;
    return STABLE_OK;
}

void scl_errors_inform(const scl_errors *errors, scl_columns of_z, scl_columns of_u, size_t n,
                       double *half)
{
    const unsigned threads = errors->run->ctx.threads;
    const scl_columns c = errors->curvature;
    double *z_rows = half + STABLE_LOC * n, *u_rows = half + STABLE_SCALE * n;
    scl_cross(threads, of_z, of_z, scl_column(c, SCL_ZZ), z_rows + STABLE_LOC, n);
    scl_cross(threads, of_z, of_u, scl_column(c, SCL_ZU), z_rows + STABLE_SCALE, n);
    scl_cross(threads, of_u, of_u, scl_column(c, SCL_UU), u_rows + STABLE_SCALE, n);
    for (size_t i = 0; i < 2; i++) {
        if (errors->holds[i])
            continue;
        for (size_t j = 0; j < of_z.count; j++)
            z_rows[j * n + i] +=
                scl_inner(c.n, scl_column(of_z, j), scl_column(c, SCL_Z_ALPHA + i));
        for (size_t j = 0; j < of_u.count; j++)
            u_rows[j * n + i] +=
                scl_inner(c.n, scl_column(of_u, j), scl_column(c, SCL_U_ALPHA + i));
        for (size_t j = 0; j < 2; j++)
            half[i * n + j] += errors->holds[j] ? 0 : errors->shape[i][j] / 2;
    }
}
