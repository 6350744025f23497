/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A panel interpolates at the 16 Chebyshev-Lobatto points and keeps 15 coefficients. The bound is
 * 1e-13 plus 16 eps times an allowance, |log v| + |x d log v / dx|. The exact evaluator takes up to
 * a fifth of that; truncation and the lookup's rounding get the shares below. */
#include "config.h"

#include "cpu/isa.h"
#include "panel.h"

#include <float.h>
#include <math.h>

enum { NODES = ROW_SIZE, ORDER = NODES - 1, TERMS = ROW_SIZE - 1 };

#define TRUNCATION 1.5e-14
#define TRUNCATION_EPS (1.5 * DBL_EPSILON)
#define ROUNDING 5e-14
#define ROUNDING_EPS (10 * DBL_EPSILON)
#define DERIVATIVE_TRUNCATION 2e-11
#define DEEPEST_LOG 1e4 /* a tail lighter than this throughout is left to the exact evaluator */

/* cos(pi k / ORDER), for k >= 0 */
static inline double cosine(int k)
{
    static const double table[NODES / 2] = {
        0x1.0000000000000p+0, 0x1.f4cfc327a0080p-1, 0x1.d3bc3aeff7f95p-1, 0x1.9e3779b97f4a8p-1,
        0x1.5698496e20bd8p-1, 0x1.0000000000000p-1, 0x1.3c6ef372fe950p-2, 0x1.ac2609b3c576cp-4};
    k %= 2 * ORDER;
    k = k > ORDER ? 2 * ORDER - k : k;
    return k < NODES / 2 ? table[k] : -table[ORDER - k];
}

/* Fills a row, and returns its truncation error. */
static double interpolate(const double value[NODES], double centre, double radius,
                          double row[ROW_SIZE])
{
    /* Without the middle value, the sums round in proportion to the variation alone. */
    const double middle = value[NODES / 2];
    double chebyshev[NODES] = {0};
#pragma GCC unroll 16
    for (int k = 0; k < NODES; k++) {
        const double part = (value[k] - middle) * (k == 0 || k == ORDER ? 1.0 : 2.0) / ORDER;
#pragma GCC unroll 16
        for (int j = 0; j < NODES; j++)
            chebyshev[j] += part * cosine(j * k);
    }
    chebyshev[0] /= 2;

    /* T(j) = 2 t T(j - 1) - T(j - 2) turns the series into powers of t, in place. */
    const double error = fabs(chebyshev[ORDER]) / 2 + fabs(chebyshev[ORDER - 1]) / 5;
    for (int power = 0; power < TERMS - 2; power++) {
        for (int j = TERMS - 1; j >= power + 2; j--) {
            chebyshev[j - 2] -= chebyshev[j];
            chebyshev[j] *= 2;
        }
    }
    row[0] = centre;
    double unit = 1;
    for (int j = 0; j < TERMS; j++) {
        row[1 + j] = chebyshev[j] * unit;
        unit /= radius;
    }
    row[1] += middle;
    return error;
}

static double least_size(const double value[NODES])
{
    double least = INFINITY;
    for (int k = 0; k < NODES; k++) {
        const double size = value[k] * value[0] > 0 ? fabs(value[k]) : 0;
        least = size < least ? size : least;
    }
    return least;
}

/* Whether a row of logarithms, or of the quantile, meets the bound at every node. */
static int meets_bound(const law_constants *law, int kind, double sign,
                       const double argument[NODES], const double value[NODES], double truncation)
{
    double largest = 0;
    for (int k = 0; k < NODES; k++)
        largest = fabs(value[k]) > largest ? fabs(value[k]) : largest;
    for (int k = 0; k < NODES; k++) {
        const int before = k > 0 ? k - 1 : k, after = k < ORDER ? k + 1 : k;
        const double slope =
            fabs((value[after] - value[before]) / (argument[after] - argument[before]));
        const int inverse = kind == TABLE_QUANTILE;
        const double u = inverse ? fabs(value[k]) + law->log_y0 : argument[k];
        const double shrink = exp(-u), side = inverse ? copysign(1, value[k]) : sign;
        const double leverage =
            fabs(side * (1 - law->y0 * shrink) + law->anchor * shrink); /* x du/dx */

        /* An error in the row costs `gain` times as much in the logarithm; one in u, `steepness`.
         */
        const double gain = inverse ? 1 / slope : 1, steepness = inverse ? gain : slope;
        const double allowance = fabs(inverse ? argument[k] : value[k]) + leverage * steepness;
        const double rounding = inverse ? 1.5 * fabs(argument[k]) + (largest + fabs(u)) / 2 * gain
                                        : 4 * largest + (1.5 * fabs(u) + 1) * slope;
        if (!(truncation * gain <= TRUNCATION + TRUNCATION_EPS * allowance &&
              rounding * DBL_EPSILON <= ROUNDING + ROUNDING_EPS * allowance))
            return 0;
    }
    return 1;
}

/* Beyond the edge of the support, all values are the same infinity. */
static int constant_infinity(const double value[NODES])
{
    return isinf(value[0]) && value[0] == value[ORDER];
}

scl_verdict scl_panel_fit(const scl_law *law, int kind, double sign, double centre, double radius,
                          double rows[][ROW_SIZE])
{
    /* No double's logarithm is this large. */
    if ((kind == TABLE_QUANTILE ? fabs(centre) : centre) - radius > 745)
        return SCL_PANEL_HOPELESS;
    double argument[NODES], value[GRADIENT_ROWS][NODES];
    for (int k = 0; k < NODES; k++)
        argument[k] = centre + radius * cosine(k);
    law->isa->tabulate(&law->constants, kind, sign, argument, value);

    const int count = scl_panel_rows(kind);
    if (constant_infinity(value[0])) {
        for (int r = 0; r < count; r++)
            for (int j = 0; j < ROW_SIZE; j++)
                rows[r][j] = r > 0 ? NAN : j == 1 ? value[0][0] : 0;
        return SCL_PANEL_GOOD;
    }
    const double truncation = interpolate(value[0], centre, radius, rows[0]);
    int good = meets_bound(&law->constants, kind, sign, argument, value[0], truncation);
    int hopeless = kind != TABLE_QUANTILE && least_size(value[0]) > DEEPEST_LOG;
    for (int r = 1; r < count; r++) {
        /* Relative, or absolute below 1; the last row is the slope times exp(u). */
        const double unit = r == count - 1 ? fmin(fmax(exp(centre - radius), 1e-3), 1) : 1;
        const double least = least_size(value[r]);
        const double error = interpolate(value[r], centre, radius, rows[r]);
        good = good && error <= DERIVATIVE_TRUNCATION * fmax(least, unit);
        hopeless = hopeless || least > 1e20;
    }
    return good ? SCL_PANEL_GOOD : hopeless ? SCL_PANEL_HOPELESS : SCL_PANEL_TOO_WIDE;
}
