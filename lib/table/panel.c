/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A panel is Hermite's interpolant of values and slopes at 8 nodes, less its last Chebyshev term.
 * A slope costs an integral one more sum, so this takes half the integrals of 16 values.
 *
 * The bound is 1e-13 plus 16 eps times an allowance, |log v| + |x d log v / dx|. The exact
 * evaluator takes up to a fifth of that and a cell another; truncation and the lookup's rounding
 * get the shares below. `make check-tables` tests the sum. */
#include "config.h"

#include "panel.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum { NODES = PANEL_NODES, TERMS = 2 * NODES };

#define TRUNCATION 1.5e-14
#define TRUNCATION_EPS (1.5 * DBL_EPSILON)
#define ROUNDING 5e-14
#define ROUNDING_EPS (10 * DBL_EPSILON)
#define DERIVATIVE_TRUNCATION 2e-11 /* a fiftieth of the gradient's bound, as it is an estimate */
#define DEEPEST_LOG 1e4      /* past this a tail seldom passes the rounding test, however narrow */
#define STEEPEST 1e20        /* a derivative this great grows like a light tail's inverse */
#define LOG_DBL_TRUE_MIN 745 /* no double's logarithm is further from 0 */

/* The zeros of T_8, stretched to the ends and rounded so that arguments are exact. Each is far from
 * those before it, which keeps Newton's form stable. */
static const double node_place[NODES] = {-1,           1,           -51.0 / 256,  51.0 / 256,
                                         -217.0 / 256, 217.0 / 256, -145.0 / 256, 145.0 / 256};

/* The odd coefficients of T_15 / 2^14, but for the last, which is 1. */
static const double monic_t15[NODES - 1] = {-15 / 16384.0,   560 / 16384.0,    -6048 / 16384.0,
                                            28800 / 16384.0, -70400 / 16384.0, 92160 / 16384.0,
                                            -61440 / 16384.0};

/* The nodes between -1 and 1, and the inverses of their differences. */
typedef struct {
    double t[NODES], per_gap[NODES][NODES];
} abscissas;

/* Fills a row, and returns an estimate of its truncation error. */
static double interpolate(const abscissas *at, const double value[NODES], const double slope[NODES],
                          const scl_panel_place *place, double row[ROW_SIZE])
{
    /* Divided differences with each node twice, and then powers of t, in place. */
    double term[TERMS];
#pragma GCC unroll 8
    for (size_t k = 0; k < NODES; k++) {
        term[2 * k] = k > 0 ? (value[k] - value[k - 1]) * at->per_gap[k][k - 1] : 0;
        term[2 * k + 1] = slope[k] * place->radius;
    }
#pragma GCC unroll 16
    for (int order = 2; order < TERMS; order++) {
#pragma GCC unroll 16
        for (int k = TERMS - 1; k >= order; k--)
            term[k] = (term[k] - term[k - 1]) * at->per_gap[k / 2][(k - order) / 2];
    }
#pragma GCC unroll 16
    for (int order = TERMS - 2; order >= 0; order--) {
#pragma GCC unroll 16
        for (int k = order; k < TERMS - 1; k++)
            term[k] -= term[k + 1] * at->t[order / 2];
    }
    for (size_t k = 0; k < NODES - 1; k++)
        term[2 * k + 1] -= term[TERMS - 1] * monic_t15[k];

    row[0] = place->centre;
    const double per_radius = 1 / place->radius;
    double unit = 1;
    for (int k = 0; k < TERMS - 1; k++) {
        row[1 + k] = term[k] * unit;
        unit *= per_radius;
    }
    row[1] += value[0];
    /* The dropped coefficient, and a share of the one before, which stands for the unseen ones:
     * they add 2.7 times the 16th, and that is a fifth of the 14th if each is 3.7 times the next.
     */
    return fabs(term[TERMS - 1]) * 0x1p-14 + fabs(term[TERMS - 2]) * (0x1p-13 / 5);
}

/* The least size between the nodes: 0 if the sign changes, or if there is a NaN. */
static double least_size(const double value[NODES])
{
    double least = INFINITY;
    for (int k = 0; k < NODES; k++) {
        const double size = value[k] * value[0] > 0 ? fabs(value[k]) : 0;
        least = size < least ? size : least;
    }
    return least;
}

static double greatest_size(const double value[NODES])
{
    double greatest = 0;
    for (int k = 0; k < NODES; k++)
        greatest = fabs(value[k]) > greatest ? fabs(value[k]) : greatest;
    return greatest;
}

/* The least of |x du/dx| between two places on the axis v, in either form. */
static double least_leverage(const scl_shape *shape, double first_v, double last_v)
{
    const double v[2] = {first_v, last_v};
    double own[2], other[2];
    for (int k = 0; k < 2; k++) {
        const double shrink = exp(-fabs(v[k]));
        own[k] = copysign(1 - shrink, v[k]);
        other[k] = own[k] + shape->other_anchor * (shrink / shape->constants.y0);
    }
    if (!(own[0] * own[1] > 0 && other[0] * other[1] > 0))
        return 0;
    return fmin(fmin(fabs(own[0]), fabs(own[1])), fmin(fabs(other[0]), fabs(other[1])));
}

/* Whether a row of logarithms, or of the quantile, meets the bound. Each allowance is the least on
 * the panel, and each error the greatest, so that it holds between the nodes too. */
static bool meets_bound(const scl_shape *shape, const scl_panel_place *place, const scl_nodes *at,
                        double truncation)
{
    const double *value = at->value[0], *slope = at->slope[0], log_y0 = shape->constants.log_y0;
    double allowance, rounding;
    if (place->kind == TABLE_QUANTILE) { /* an error in v costs the logit 1 / slope times as much */
        const double gain = 1 / least_size(slope), largest = greatest_size(value);
        const double leverage = least_leverage(shape, value[0], value[1]);
        const double u = fmax(fabs(least_size(value) + log_y0), fabs(largest + log_y0));
        allowance = least_size(at->argument) + leverage / greatest_size(slope);
        rounding = 1.5 * greatest_size(at->argument) + (largest + u) / 2 * gain;
        truncation *= gain;
    } else {
        const double leverage = least_leverage(shape, place->sign * (at->argument[0] - log_y0),
                                               place->sign * (at->argument[1] - log_y0));
        allowance = least_size(value) + leverage * least_size(slope);
        /* In eps: the polynomial rounds by 2 of its size, and u by 1.5 of its own, and 1 from y. */
        rounding = 2 * greatest_size(value) +
                   (1.5 * greatest_size(at->argument) + 1) * greatest_size(slope);
    }
    return truncation <= TRUNCATION + TRUNCATION_EPS * allowance &&
           rounding * DBL_EPSILON <= ROUNDING + ROUNDING_EPS * allowance;
}

/* Finds the rows at the nodes. Returns false if the quantile's solver did not come near them. */
static bool sample(const scl_shape *shape, const scl_panel_place *place, scl_nodes *nodes,
                   abscissas *at)
{
    /* Within a fiftieth of the radius the nodes are as good, and that takes half the integrals.
     * But no node may pass the kink. */
    const double slack = place->radius / 50;
    for (int k = 0; k < NODES; k++) {
        nodes->argument[k] = place->centre + place->radius * node_place[k];
        nodes->slack[k] = fabs(nodes->argument[k] - place->kink) < slack ? 0 : slack;
    }
    shape->family->tabulate(shape, place->kind, place->sign, nodes);
    bool near = true;
    for (int k = 0; k < NODES; k++) {
        at->t[k] = (nodes->argument[k] - place->centre) / place->radius;
        near = near && fabs(at->t[k] - node_place[k]) * place->radius <= slack;
        for (int j = 0; j < k; j++)
            at->per_gap[k][j] = 1 / (at->t[k] - at->t[j]);
    }
    return near;
}

scl_verdict scl_panel_fit(const scl_shape *shape, const scl_panel_place *place,
                          double rows[][ROW_SIZE])
{
    const bool inverse = place->kind == TABLE_QUANTILE;
    if ((inverse ? fabs(place->centre) : place->centre) - place->radius > LOG_DBL_TRUE_MIN)
        return SCL_PANEL_HOPELESS;
    scl_nodes nodes;
    abscissas at;
    if (!sample(shape, place, &nodes, &at))
        return SCL_PANEL_TOO_WIDE;

    const int count = ROWS_OF(place->kind);
    if (isinf(nodes.value[0][0]) && nodes.value[0][0] == nodes.value[0][1]) { /* no support */
        if (place->kind == TABLE_TAILS_GRADIENT)
            return SCL_PANEL_HOPELESS; /* one tail still has a gradient */
        for (int r = 0; r < count; r++)
            for (int j = 0; j < ROW_SIZE; j++)
                rows[r][j] = r > 0 ? NAN : j == 1 ? nodes.value[0][0] : 0;
        return SCL_PANEL_GOOD;
    }
    const double truncation = interpolate(&at, nodes.value[0], nodes.slope[0], place, rows[0]);
    bool good = meets_bound(shape, place, &nodes, truncation);
    bool hopeless = !inverse && least_size(nodes.value[0]) > DEEPEST_LOG;
    for (int r = 1; r < count; r++) {
        /* Relative, or absolute below 1; the last row is the slope times exp(u). */
        const double unit = r == count - 1 ? exp(fmin(nodes.argument[0], 0)) : 1;
        const double least = least_size(nodes.value[r]);
        const double error = interpolate(&at, nodes.value[r], nodes.slope[r], place, rows[r]);
        good = good && error <= DERIVATIVE_TRUNCATION * fmax(least, unit);
        hopeless = hopeless || least > STEEPEST;
    }
    return good ? SCL_PANEL_GOOD : hopeless ? SCL_PANEL_HOPELESS : SCL_PANEL_TOO_WIDE;
}
