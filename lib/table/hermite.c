/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "hermite.h"

#include <float.h>
#include <math.h>

enum { NODES = PANEL_NODES, TERMS = NODE_ORDERS * NODES };

/* Two rows cost no more than one. */
typedef double pair __attribute__((vector_size(16)));

/* The odd coefficients of T_23, but for the last, which is 2^22. */
static const double odd_terms_of_t23[11] = {-23,       2024,     -52624,    631488,
                                            -4209920,  17145856, -44843008, 76873728,
                                            -85917696, 60293120, -24117248};

/* The nodes between -1 and 1, and the inverses of their differences. */
typedef struct {
    double t[NODES], per_gap[NODES][NODES];
} abscissas;

/* Newton's divided differences with each node `orders` times, and then powers of t, in place. */
static inline __attribute__((always_inline)) void solve(const abscissas *at, int orders,
                                                        pair taylor[][NODES], pair term[TERMS])
{
    const int count = orders * NODES;
#pragma GCC unroll 24
    for (int order = 0; order < count; order++) {
#pragma GCC unroll 24
        for (int k = count - 1; k >= order; k--) {
            const int last = k / orders, first = (k - order) / orders;
            term[k] = first == last ? taylor[order][last]
                                    : (term[k] - term[k - 1]) * at->per_gap[last][first];
        }
    }
#pragma GCC unroll 24
    for (int order = count - 2; order >= 0; order--) {
#pragma GCC unroll 24
        for (int k = order; k < count - 1; k++)
            term[k] -= term[k + 1] * at->t[order / orders];
    }
}

/* From the last four Chebyshev coefficients of a polynomial: four, since any two may pass through
 * 0. Mostly each is at least 3 times the next. But a pole at p makes them 1, 2 p, 4 p^2 - 1, ...
 * times the last, and the error 3.2 / (p - 0.94) times it: up to 53, for a sharp bend at an end. */
static double truncation_of(const double term[TERMS], int last, double noise)
{
    const double unit = 1.0 / (1 << (last - 1)); /* T_n begins 2^(n - 1) (t^n - n t^(n - 2) / 4) */
    const double c[4] = {term[last] * unit, 2 * term[last - 1] * unit,
                         (4 * term[last - 2] + last * term[last]) * unit,
                         (8 * term[last - 3] + 2 * (last - 1) * term[last - 1]) * unit};
    const double high = fabs(c[0]) + fabs(c[1]) / 2, low = fabs(c[2]) + fabs(c[3]) / 2;
    const double pole = sqrt(fmax(low / high + 1.5, 4)) / 2;
    const double steady = fabs(c[0]) + fabs(c[1]) / 3 + fabs(c[2]) / 9 + fabs(c[3]) / 27;
    return isnan(steady) ? steady : fmax(steady, (high - noise) / 2 * (1 + 3.2 / (pole - 0.94)));
}

/* Hermite's error has the factor prod (t - t_k)^3, which peaks between the nodes. Returns its
 * greatest, over that of the zeros of T_8 stretched to the ends. */
static double spread_of(const double t[NODES])
{
    static const double peaks[NODES - 1] = {-0.942, -0.721, -0.39, 0, 0.39, 0.721, 0.942};
    double most = 1;
    for (int j = 0; j < NODES - 1; j++) {
        double product = 128 / 1.17; /* T_8 / 128, stretched by 1.02 */
        for (int k = 0; k < NODES; k++)
            product *= peaks[j] - t[k];
        most = fabs(product) > most ? fabs(product) : most;
    }
    return most * most * most;
}

/* Drops the last of 24 terms as a Chebyshev polynomial, and scales the rest. */
static void write_row(double term[TERMS], double radius, double row[TERMS - 1])
{
    for (int k = 0; k < TERMS / 2 - 1; k++)
        term[2 * k + 1] -= term[TERMS - 1] * 0x1p-22 * odd_terms_of_t23[k];
    double unit = 1;
    for (int k = 0; k < TERMS - 1; k++) {
        row[k] = term[k] * unit;
        unit *= 1 / radius;
    }
}

/* The terms of rows `first` and `second`, in t and without their first values. */
static void solve_rows(const abscissas *at, const scl_nodes *nodes, int first, int second,
                       double radius, pair term[TERMS])
{
    const double(*a)[NODES] = nodes->row[first], (*b)[NODES] = nodes->row[second];
    pair taylor[NODE_ORDERS][NODES];
    for (int k = 0; k < NODES; k++) {
        taylor[0][k] = (pair){a[0][k] - a[0][0], b[0][k] - b[0][0]};
        taylor[1][k] = (pair){a[1][k], b[1][k]} * radius;
        if (nodes->orders > 2)
            taylor[2][k] = (pair){a[2][k], b[2][k]} * radius * radius / 2;
    }
    if (nodes->orders > 2)
        solve(at, 3, taylor, term);
    else
        solve(at, 2, taylor, term);
}

void scl_hermite(const scl_nodes *nodes, int count, double centre, double radius,
                 double rows[][ROW_SIZE], double errors[])
{
    abscissas at;
    for (int k = 0; k < NODES; k++) {
        at.t[k] = (nodes->argument[k] - centre) / radius;
        for (int j = 0; j < k; j++)
            at.per_gap[k][j] = 1 / (at.t[k] - at.t[j]);
    }
    const double spread = spread_of(at.t);
    pair both[TERMS] = {{0}};
    for (int r = 0; r < count; r++) {
        if (r % 2 == 0)
            solve_rows(&at, nodes, r, r + 1 < count ? r + 1 : r, radius, both);
        double term[TERMS];
        for (int k = 0; k < TERMS; k++)
            term[k] = both[k][r % 2];
        /* The values' rounding, as it shows in the last coefficients; 24 terms hide it. */
        const double first = nodes->row[r][0][0];
        const double noise = nodes->orders > 2 ? 0 : DBL_EPSILON / 2 * fabs(first);
        errors[r] = truncation_of(term, nodes->orders * NODES - 1, noise) * spread;
        rows[r][0] = centre;
        write_row(term, radius, rows[r] + 1);
        rows[r][1] += first;
    }
}
