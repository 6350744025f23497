/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The algebra of a quadratic model of a log-likelihood, g.s - s.H s / 2. */
#ifndef STABLE_LIB_OPTIM_QUADRATIC_H
#define STABLE_LIB_OPTIM_QUADRATIC_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t n;
    double *matrix;   /* H, which is finite */
    const bool *free; /* the parameters that take part */
    double *work;     /* scl_quadratic_work(n) doubles */
} scl_quadratic;

#define scl_quadratic_work(n) ((n) * (n) + 4 * (n))

static inline double scl_dot(size_t n, const double *a, const double *b)
{
    double sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Sets a step that climbs the model within low <= step <= high, and returns the gain it promises.
 * Where H is not positive, its diagonal is raised until it is. */
double scl_quadratic_step(const scl_quadratic *model, const double *gradient, const double *low,
                          const double *high, double *step);

/* The BFGS update, for a step over which the gradient fell by `fall`. */
void scl_quadratic_learn(const scl_quadratic *model, const double *step, const double *fall);

/* s.H s. */
double scl_quadratic_length(const scl_quadratic *model, const double *step);

/* The inverse of H on the free parameters. It is NaN outside them, or if H is not positive. */
void scl_quadratic_invert(const scl_quadratic *model, double *inverse);

#endif
