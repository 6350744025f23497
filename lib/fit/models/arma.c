/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arma.h"

#include <math.h>
#include <stable-cl/stable.h>
#include <string.h>

enum { MOST = STABLE_ARMA_ORDER_MAX };

/* Durbin and Levinson's recursion. */
void scl_arma_coefficients(scl_polynomial polynomial, const double *r, double *c)
{
    for (size_t k = 0; k < polynomial.order; k++) {
        double before[MOST];
        memcpy(before, c, k * sizeof *c);
        for (size_t j = 0; j < k; j++)
            c[j] += polynomial.side * r[k] * before[k - 1 - j];
        c[k] = r[k];
    }
}

/* The coefficients are linear in each r. */
void scl_arma_slopes(scl_polynomial polynomial, const double *r, size_t k, double *slopes)
{
    double moved[MOST], at_zero[MOST];
    memcpy(moved, r, polynomial.order * sizeof *r);
    moved[k] = 0;
    scl_arma_coefficients(polynomial, moved, at_zero);
    moved[k] = 1;
    scl_arma_coefficients(polynomial, moved, slopes);
    for (size_t j = 0; j < polynomial.order; j++)
        slopes[j] -= at_zero[j];
}

bool scl_arma_allowed(scl_polynomial polynomial, const double *c)
{
    double now[MOST], before[MOST];
    memcpy(now, c, polynomial.order * sizeof *c);
    for (size_t k = polynomial.order; k-- > 0;) {
        const double r = now[k];
        if (!(fabs(r) < 1))
            return false;
        memcpy(before, now, k * sizeof *now);
        for (size_t j = 0; j < k; j++)
            now[j] = (before[j] - polynomial.side * r * before[k - 1 - j]) / (1 - r * r);
    }
    return true;
}

/* Least squares on the given coefficients, in one r at a time. */
bool scl_arma_complete(scl_polynomial polynomial, double *c)
{
    const size_t order = polynomial.order;
    double r[MOST] = {0}, made[MOST] = {0}, tried[MOST] = {0}, slopes[MOST];
    for (size_t round = 0; round < 200 * order; round++) {
        for (size_t j = 0; j < order; j++)
            tried[j] = isnan(c[j]) ? made[j] : c[j];
        if (scl_arma_allowed(polynomial, tried)) {
            memcpy(c, tried, order * sizeof *c);
            return true;
        }
        const size_t k = round % order;
        scl_arma_slopes(polynomial, r, k, slopes);
        double pull = 0, stiffness = 1; /* damped, so that several r share the work */
        for (size_t j = 0; j < order; j++) {
            pull += isnan(c[j]) ? 0 : (c[j] - made[j]) * slopes[j];
            stiffness += isnan(c[j]) ? 0 : slopes[j] * slopes[j];
        }
        r[k] = fmin(fmax(r[k] + pull / stiffness, -0.99), 0.99);
        scl_arma_coefficients(polynomial, r, made);
    }
    return order == 0;
}

void scl_arma_unwind(size_t order, const double *ma, size_t n, double *y, ptrdiff_t direction)
{
    if (order == 0 || n == 0)
        return;
    double last = y[0];
    for (size_t t = 1; t < n; t++) {
        double *now = y + direction * (ptrdiff_t)t, rest = *now;
        for (size_t j = 1; j < order && j < t; j++)
            rest -= ma[j] * now[-direction * (ptrdiff_t)(j + 1)];
        *now = last = rest - ma[0] * last;
    }
}
