/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* GSL's Cholesky routines abort on a matrix that is not positive, which here is an everyday event.
 */
#include "config.h"

#include "quadratic.h"

#include <math.h>

/* A pivot under this share of its diagonal entry has no digits left after differences. */
static const double flat = 1e-11;

/* Each limit that a step meets costs a factorization. After so many, the step so far will do. */
enum { MOST_LIMITS = 8 };

/* The diagonal of H is raised by `lift` times its size. A parameter takes part if `in` is not 0. */
typedef struct {
    const scl_quadratic *model;
    double lift;
    double *lower, *in;
} factors;

static factors begin(const scl_quadratic *model)
{
    const size_t n = model->n;
    const factors out = {model, 0, model->work, model->work + n * n};
    for (size_t i = 0; i < n; i++)
        out.in[i] = model->free[i];
    return out;
}

static double raised_by(const factors *f, size_t i)
{
    return f->lift * (fabs(f->model->matrix[i * f->model->n + i]) + 1e-100);
}

/* Cholesky's factor, with the reciprocals of its diagonal, and zeros for what takes no part. */
static bool factor(const factors *f)
{
    const size_t n = f->model->n;
    for (size_t i = 0; i < n; i++) {
        const double *h = f->model->matrix + i * n;
        double *row = f->lower + i * n;
        for (size_t j = 0; j < i; j++) {
            const double *other = f->lower + j * n;
            row[j] = f->in[i] != 0 ? (h[j] - scl_dot(j, row, other)) * other[j] : 0;
        }
        const double pivot = h[i] + raised_by(f, i) - scl_dot(i, row, row);
        if (f->in[i] != 0 && !(pivot > flat * fabs(h[i])))
            return false;
        row[i] = f->in[i] != 0 ? 1 / sqrt(pivot) : 0;
    }
    return true;
}

/* In place. */
static void solve(const factors *f, double *x)
{
    const size_t n = f->model->n;
    for (size_t i = 0; i < n; i++)
        x[i] = (x[i] - scl_dot(i, f->lower + i * n, x)) * f->lower[i * n + i];
    for (size_t i = n; i-- > 0;) {
        x[i] *= f->lower[i * n + i];
        for (size_t j = 0; j < i; j++)
            x[j] -= f->lower[i * n + j] * x[i];
    }
}

/* Doubles the least lift that will do, so that the worst direction is not left nearly flat. */
static bool factor_with_lift(factors *f)
{
    if (factor(f))
        return true;
    f->lift = 1e-7;
    while (!factor(f)) {
        if (f->lift > 1e250)
            return false;
        f->lift *= f->lift < 1e3 ? 3 : 1e3;
    }
    f->lift *= 2;
    return factor(f);
}

/* Heads for the model's top; whenever a limit stops it, pins that parameter and goes on. */
double scl_quadratic_step(const scl_quadratic *model, const double *gradient, const double *low,
                          const double *high, double *step)
{
    const size_t n = model->n;
    factors f = begin(model);
    double *ahead = f.in + n;
    for (size_t i = 0; i < n; i++)
        step[i] = 0;
    int limits = 0;
    for (bool sound = factor_with_lift(&f); sound && limits < MOST_LIMITS; sound = factor(&f)) {
        for (size_t i = 0; i < n; i++)
            ahead[i] =
                gradient[i] - scl_dot(n, model->matrix + i * n, step) - raised_by(&f, i) * step[i];
        solve(&f, ahead);
        double share = 1;
        size_t stop = n;
        for (size_t i = 0; i < n; i++) {
            const double room = (ahead[i] < 0 ? low[i] : high[i]) - step[i];
            if (fabs(ahead[i]) * share > fabs(room)) {
                share = room / ahead[i];
                stop = i;
            }
        }
        for (size_t i = 0; i < n; i++)
            step[i] += share * ahead[i];
        if (stop == n)
            break;
        step[stop] = ahead[stop] < 0 ? low[stop] : high[stop];
        f.in[stop] = 0;
        limits += share > 0;
    }
    return scl_dot(n, gradient, step) - scl_quadratic_length(model, step) / 2;
}

double scl_quadratic_length(const scl_quadratic *model, const double *step)
{
    double sum = 0;
    for (size_t i = 0; i < model->n; i++)
        sum += step[i] * scl_dot(model->n, model->matrix + i * model->n, step);
    return sum;
}

/* With Powell's damping and his constants, which keep a positive matrix so. */
void scl_quadratic_learn(const scl_quadratic *model, const double *step, const double *fall)
{
    const size_t n = model->n;
    const double expected = scl_quadratic_length(model, step), found = scl_dot(n, step, fall);
    if (!(expected > 0) || !isfinite(found))
        return;
    const double trust = found < 0.2 * expected ? 0.8 * expected / (expected - found) : 1;
    double *before = model->work, *after = before + n;
    for (size_t i = 0; i < n; i++) {
        before[i] = scl_dot(n, model->matrix + i * n, step);
        after[i] = trust * fall[i] + (1 - trust) * before[i];
    }
    const double add = 1 / scl_dot(n, step, after), remove = 1 / expected;
    if (!isfinite(scl_dot(n, after, after) * add + scl_dot(n, before, before) * remove))
        return;
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            model->matrix[i * n + j] += after[i] * after[j] * add - before[i] * before[j] * remove;
}

void scl_quadratic_invert(const scl_quadratic *model, double *inverse)
{
    const size_t n = model->n;
    const factors f = begin(model);
    const bool positive = factor(&f);
    for (size_t i = 0; i < n; i++) {
        double *row = inverse + i * n;
        for (size_t j = 0; j < n; j++)
            row[j] = i == j;
        if (positive)
            solve(&f, row);
        for (size_t j = 0; j < n; j++)
            if (!positive || !model->free[i] || !model->free[j])
                row[j] = NAN;
        for (size_t j = 0; j < i; j++)
            inverse[j * n + i] = row[j];
    }
}
