/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "robust.h"

#include "error.h"
#include "optim/quadratic.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROUNDS = 60, /* each takes about a digit from the residuals of a very close fit */
    FEW = 16,         /* columns, whose products cost less than passes over them */
    MOST_DIRECTIONS = 30,
    SAMPLE = 64 /* rows that judge a misfit */
};

stable_status scl_robust_begin(scl_robust *robust, const scl_design *design)
{
    const size_t n = design->columns.n, m = design->columns.count;
    *robust = (scl_robust){.design = design,
                           .residuals = scl_columns_allocate(n, 4),
                           .matrix = scl_columns_allocate(m + 1, m + 5)};
    if (!robust->residuals || !robust->matrix)
        return scl_fail_memory("a regression's start");
    robust->pulls = robust->residuals + n;
    robust->work = robust->matrix + m * (m + 1);
    return STABLE_OK;
}

void scl_robust_end(scl_robust *robust)
{
    free(robust->residuals);
    free(robust->matrix);
}

/* Weighted least squares. Updates u and the residuals, and returns the fall in the weighted sum of
 * squares. */
static double solve_few(scl_robust *robust, double *u)
{
    const scl_columns columns = robust->design->columns;
    const size_t m = columns.count;
    double gradient[FEW] = {0}, matrix[FEW * FEW] = {0}, work[scl_quadratic_work(FEW)];
    double low[FEW], high[FEW], step[FEW];
    bool all[FEW];
    scl_cross(1, (scl_columns){columns.n, 1, robust->residuals}, columns, robust->pulls, gradient,
              m);
    scl_cross(1, columns, columns, robust->pulls, matrix, m);
    scl_mirror(m, matrix);
    scl_fill(FEW, low, -HUGE_VAL);
    scl_fill(FEW, high, HUGE_VAL);
    memset(all, true, sizeof all);
    const double gain =
        scl_quadratic_step(&(scl_quadratic){m, matrix, all, work}, gradient, low, high, step);
    if (!isfinite(gain))
        return 0;
    for (size_t j = 0; j < m; j++)
        u[j] += step[j];
    scl_subtract(columns, step, 0, columns.n, robust->residuals);
    return 2 * gain;
}

/* The same by conjugate gradients: the columns are nearly orthogonal, so a few passes do what the
 * matrix of their products would. */
static double solve_many(scl_robust *robust, double *u)
{
    const scl_columns columns = robust->design->columns;
    const size_t n = columns.n, m = columns.count;
    double *r = robust->residuals, *w = robust->pulls, *spare = w + n;
    double *gradient = robust->work, *direction = gradient + m, fall = 0, before = HUGE_VAL;
    scl_fill(m, direction, 0);
    for (size_t k = 0; k < m && k < MOST_DIRECTIONS; k++) {
        scl_multiply(n, w, r, spare);
        for (size_t j = 0; j < m; j++)
            gradient[j] = scl_inner(n, scl_column(columns, j), spare);
        const double square = scl_dot(m, gradient, gradient);
        for (size_t j = 0; j < m; j++)
            direction[j] = gradient[j] + square / before * direction[j];
        before = square;
        scl_fill(n, spare, 0);
        scl_subtract(columns, direction, 0, n, spare);
        scl_multiply(n, w, spare, spare + n);
        const double length = square / scl_inner(n, spare, spare + n);
        if (!isfinite(length * square))
            break;
        for (size_t j = 0; j < m; j++)
            u[j] += length * direction[j];
        scl_subtract((scl_columns){n, 1, spare}, (const double[]){-length}, 0, n, r);
        fall += length * square;
        if (k > 1 && length * square < 1e-3 * fall)
            break;
    }
    return fall;
}

/* A fit can meet as many rows as it has factors, so the median is of the others. */
static double spread_of(const scl_robust *robust)
{
    const scl_columns columns = robust->design->columns;
    const double share = 0.5 + 0.5 * (double)columns.count / (double)columns.n;
    const double spread = scl_rough_spread(columns.n, robust->residuals, 0, share);
    return spread > 0 ? spread : scl_rough_spread(columns.n, robust->residuals, 0, 0.9);
}

static void weigh(scl_robust *robust, scl_loss loss, double steepness, const double *weights)
{
    const size_t n = robust->design->columns.n;
    const double *r = robust->residuals;
    double *pulls = robust->pulls;
    for (size_t t = 0; t < n; t++) {
        const double z = fabs(r[t]) * steepness;
        pulls[t] = (weights ? weights[t] : 1) / (1 + (loss == SCL_CAUCHY ? z * z : z));
    }
}

stable_status scl_robust_refine(scl_robust *robust, scl_loss loss, const double *weights, double *u)
{
    const scl_columns columns = robust->design->columns;
    /* In squared spreads: a standard error or so of each factor, or a fiftieth of a spread in each
     * row. The convex fit is only a start. */
    const double enough =
        fmax((double)columns.count, 2e-4 * (double)columns.n) * (loss == SCL_CAUCHY ? 0.5 : 4);
    scl_design_residuals(robust->design, u, robust->residuals);
    robust->spread = spread_of(robust);
    for (int round = 0; round < MOST_ROUNDS && robust->spread > 0; round++) {
        SCL_TRY(scl_run_tell(robust->design->run));
        /* Cauchy's loss at two median sizes is 85% efficient for Gaussian errors. */
        const double steepness =
            loss == SCL_SQUARES ? 0 : (loss == SCL_CAUCHY ? 0.5 : 1) / robust->spread;
        weigh(robust, loss, steepness, weights);
        const double fall = columns.count <= FEW ? solve_few(robust, u) : solve_many(robust, u);
        robust->spread = spread_of(robust);
        if (fall < enough * robust->spread * robust->spread)
            break;
    }
    return STABLE_OK;
}

/* Gauss and Jordan's elimination, with the largest pivot in each row. A row that adds nothing is
 * passed over, and a factor that no row settles keeps its value. */
void scl_robust_through_rows(scl_robust *robust, uint64_t key, double *u)
{
    const scl_columns columns = robust->design->columns;
    const size_t m = columns.count, width = m + 1;
    double *row = robust->work;
    scl_fill(m * width, robust->matrix, 0);
    for (size_t tried = 0, taken = 0; taken < m && tried < 4 * m; tried++) {
        const size_t t =
            (size_t)((1 + scl_jitter(key << 16 | tried)) / 2 * (double)(columns.n - 1) + 0.5);
        for (size_t j = 0; j < m; j++)
            row[j] = scl_column(columns, j)[t];
        row[m] = robust->design->y[t] - scl_dot(m, row, u);
        const double size = scl_dot(m, row, row);
        size_t pivot = 0;
        for (size_t i = 0; i < m; i++) {
            const double share = row[i];
            for (size_t j = 0; j < width; j++)
                row[j] -= share * robust->matrix[i * width + j];
        }
        for (size_t j = 0; j < m; j++)
            pivot = fabs(row[j]) > fabs(row[pivot]) ? j : pivot;
        if (!(row[pivot] * row[pivot] > 1e-16 * size))
            continue;
        for (size_t i = 0; i < m; i++) {
            double *other = robust->matrix + i * width;
            const double share = (other[pivot] - (i == pivot)) / row[pivot];
            for (size_t j = 0; j < width; j++)
                other[j] -= share * row[j];
        }
        taken++;
    }
    for (size_t i = 0; i < m; i++)
        u[i] += robust->matrix[i * width + m];
}

double scl_robust_misfit(const scl_robust *robust, const double *u, double limit)
{
    const scl_design *design = robust->design;
    const size_t n = design->columns.n, count = n < SAMPLE ? n : SAMPLE;
    const double inverse = 1 / limit;
    double sum = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t t = n > SAMPLE ? scl_scatter(k, n) : k;
        double r = design->y[t];
        for (size_t j = 0; j < design->columns.count; j++)
            r -= u[j] * scl_column(design->columns, j)[t];
        const double square = (r * inverse) * (r * inverse);
        sum += (design->weights ? design->weights[t] : 1) * (square < 1 ? square : 1);
    }
    return sum / (double)count;
}
