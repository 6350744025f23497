/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "newton.h"

#include <gsl/gsl_eigen.h>
#include <math.h>
#include <string.h>

/* Eigenvalues under this, beside a unit diagonal, count as 0. */
static const double flat = 1e-10;

/* H = sum of value[k] (axis[k] / unit) (axis[k] / unit)', where the units give H a diagonal of 1.
 */
typedef struct {
    double unit[4], value[4], axis[4][4];
} spectrum;

static bool has(unsigned set, size_t i)
{
    return set >> i & 1;
}

/* Outside the set H counts as the identity, with a unit of 0. */
static spectrum decompose(const scl_matrix *h, unsigned set)
{
    spectrum out;
    for (size_t i = 0; i < 4; i++)
        out.unit[i] = has(set, i) ? 1 / sqrt(fmax(fabs(h->at[i][i]), 1e-100)) : 0;
    double scaled[16], axes[16], scratch[4][4];
    for (size_t i = 0; i < 4; i++) {
        for (size_t j = 0; j < 4; j++) {
            const double entry = h->at[i][j] * out.unit[i] * out.unit[j];
            scaled[4 * i + j] = has(set, i) && has(set, j) ? fmin(fmax(entry, -1e6), 1e6) : i == j;
        }
    }
    /* GSL reports only sizes that do not match, and ends on any finite matrix. */
    gsl_eigen_symmv_workspace space = {4, scratch[0], scratch[1], scratch[2], scratch[3]};
    gsl_matrix_view matrix = gsl_matrix_view_array(scaled, 4, 4);
    gsl_matrix_view vectors = gsl_matrix_view_array(axes, 4, 4);
    gsl_vector_view values = gsl_vector_view_array(out.value, 4);
    (void)gsl_eigen_symmv(&matrix.matrix, &values.vector, &vectors.matrix, &space);
    for (size_t k = 0; k < 4; k++)
        for (size_t i = 0; i < 4; i++)
            out.axis[k][i] = axes[4 * i + k];
    return out;
}

static double dot(const double a[4], const double b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/* Solves H s = g on the set by Gauss-Jordan elimination. Fails unless H is positive there. */
static bool solve(const scl_matrix *h, unsigned set, const double gradient[4], double step[4])
{
    scl_matrix work = *h;
    for (size_t i = 0; i < 4; i++)
        step[i] = has(set, i) ? gradient[i] : 0;
    for (size_t pivot = 0; pivot < 4; pivot++) {
        if (!has(set, pivot))
            continue;
        if (!(work.at[pivot][pivot] > flat / 8 * fabs(h->at[pivot][pivot])))
            return false;
        for (size_t i = 0; i < 4; i++) {
            if (i == pivot || !has(set, i))
                continue;
            const double factor = work.at[i][pivot] / work.at[pivot][pivot];
            for (size_t j = 0; j < 4; j++)
                work.at[i][j] -= factor * work.at[pivot][j];
            step[i] -= factor * step[pivot];
        }
    }
    for (size_t i = 0; i < 4; i++)
        step[i] = has(set, i) ? step[i] / work.at[i][i] : 0;
    return true;
}

/* Makes H positive on the set. At a saddle it tilts the gradient along the rising axes. */
static void mirror(scl_matrix *h, bool exact, unsigned set, double gradient[4])
{
    const spectrum parts = decompose(h, set);
    *h = (scl_matrix){{{0}}};
    for (size_t k = 0; k < 4; k++) {
        double along = 0, dual[4];
        for (size_t i = 0; i < 4; i++) {
            dual[i] = has(set, i) ? parts.axis[k][i] / parts.unit[i] : 0;
            along += parts.axis[k][i] * parts.unit[i] * gradient[i];
        }
        const double size = fmax(fabs(parts.value[k]), 1e4 * flat);
        const bool saddle = exact && parts.value[k] < -1e-3 && fabs(along) < 0.1 * size;
        for (size_t i = 0; i < 4; i++) {
            gradient[i] += saddle ? copysign(0.1 * size, along) * dual[i] : 0;
            for (size_t j = 0; j < 4; j++)
                h->at[i][j] += size * dual[i] * dual[j];
        }
    }
}

/* Heads for the model's top; whenever a limit stops it, pins that parameter and goes on. */
double scl_newton_step(const scl_matrix *h, bool exact, const double gradient[4], unsigned set,
                       const double low[4], const double high[4], double step[4])
{
    scl_matrix model = *h;
    double slope[4], ahead[4];
    memcpy(slope, gradient, sizeof slope);
    if (!solve(&model, set, slope, ahead))
        mirror(&model, exact, set, slope);
    memset(step, 0, 4 * sizeof *step);
    while (set) {
        double rest[4], share = 1;
        for (size_t i = 0; i < 4; i++)
            rest[i] = slope[i] - dot(model.at[i], step);
        if (!solve(&model, set, rest, ahead))
            break;
        size_t stop = 4;
        for (size_t i = 0; i < 4; i++) {
            const double room = (ahead[i] < 0 ? low[i] : high[i]) - step[i];
            if (fabs(ahead[i]) * share > fabs(room)) {
                share = room / ahead[i];
                stop = i;
            }
        }
        for (size_t i = 0; i < 4; i++)
            step[i] += share * ahead[i];
        if (stop == 4)
            break;
        step[stop] = ahead[stop] < 0 ? low[stop] : high[stop];
        set &= ~(1U << stop);
    }
    return dot(slope, step) - scl_newton_length(&model, step) / 2;
}

double scl_newton_length(const scl_matrix *h, const double step[4])
{
    double sum = 0;
    for (size_t i = 0; i < 4; i++)
        sum += step[i] * dot(h->at[i], step);
    return sum;
}

/* With Powell's damping, which keeps a positive matrix so. */
void scl_newton_update(scl_matrix *h, const double step[4], const double fall[4])
{
    const double expected = scl_newton_length(h, step), found = dot(step, fall);
    if (!(expected > 0) || !isfinite(found))
        return;
    const double trust = found < 0.2 * expected ? 0.8 * expected / (expected - found) : 1;
    double before[4], after[4];
    for (size_t i = 0; i < 4; i++) {
        before[i] = dot(h->at[i], step);
        after[i] = trust * fall[i] + (1 - trust) * before[i];
    }
    const double bend = dot(step, after);
    if (!isfinite(dot(after, after) / bend + dot(before, before) / expected))
        return;
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < 4; j++)
            h->at[i][j] += after[i] * after[j] / bend - before[i] * before[j] / expected;
}

bool scl_newton_invert(const scl_matrix *h, unsigned set, scl_matrix *inverse)
{
    for (size_t i = 0; i < 4; i++) {
        double unit[4] = {0};
        unit[i] = 1;
        if (!solve(h, set, unit, inverse->at[i]))
            return false;
    }
    return true;
}
