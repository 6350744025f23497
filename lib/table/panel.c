/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Sampling a panel, and judging whether its polynomial meets the bound.
 *
 * The bound is 1e-13 plus 16 eps times an allowance, |log v| + |x d log v / dx|. The exact
 * evaluator takes up to a fifth of that and a cell another; truncation and the lookup's rounding
 * get the shares below. `make check-tables` tests the sum. */
#include "config.h"

#include "hermite.h"
#include "panel.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { NODES = PANEL_NODES };

#define TRUNCATION 1.5e-14
#define TRUNCATION_EPS (1.5 * DBL_EPSILON)
#define ROUNDING 5e-14
#define ROUNDING_EPS (10 * DBL_EPSILON)
#define DERIVATIVE_TRUNCATION 2e-11 /* a fiftieth of the gradient's bound, as it is an estimate */
/* A logarithm's curvature is a difference of terms as great as its slope squared. A steady error in
 * it, of 1e-14 of those, bends the polynomial by a 128th of that, which no last term shows. */
#define CURVATURE_NOISE 8e-17
#define WIDEST_FOR_CURVATURE 4 /* its noise counts by the square of the radius */
#define LEAST_SLOPE                                                                                \
    1e-4                /* in u: atop a sharp peak, errors of 1e-14 are too much of a lesser one   \
                         */
#define DEEPEST_LOG 1e4 /* past this a tail seldom passes the rounding test, however narrow */
#define STEEPEST 1e20   /* a derivative this great grows like a light tail's inverse */
#define LOG_DBL_TRUE_MIN 745 /* no double's logarithm is further from 0 */

/* The zeros of T_8, stretched to the ends and rounded so that arguments are exact. Each is far from
 * those before it, which keeps Newton's form stable. */
static const double node_place[NODES] = {-1,           1,           -51.0 / 256,  51.0 / 256,
                                         -217.0 / 256, 217.0 / 256, -145.0 / 256, 145.0 / 256};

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
    const double *value = at->row[0][0], *slope = at->row[0][1], log_y0 = shape->constants.log_y0;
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
static bool sample(const scl_shape *shape, const scl_panel_place *place, scl_nodes *nodes)
{
    /* Within a hundredth of the radius a quantile's nodes are nearly as good, which saves
     * integrals. But the ends may not move inward, nor any node pass the kink. */
    const double slack = place->radius / 100;
    double wanted[NODES];
    for (int k = 0; k < NODES; k++) {
        wanted[k] = place->centre + place->radius * node_place[k];
        if (place->kind == TABLE_QUANTILE) {
            const bool at_kink = fabs(wanted[k] - place->kink) < slack;
            wanted[k] += k < 2 && !at_kink ? slack * node_place[k] : 0;
            nodes->slack[k] = at_kink ? 0 : slack;
            nodes->row[0][0][k] =
                at_kink ? 0 * place->sign : scl_guide_guess(place->guide, wanted[k]);
        }
        nodes->argument[k] = wanted[k];
    }
    nodes->orders = place->radius > WIDEST_FOR_CURVATURE ? 2 : NODE_ORDERS;
    shape->family->tabulate(shape, place->kind, place->sign, nodes);
    bool near = true;
    for (int k = 0; k < NODES; k++)
        near = near && fabs(nodes->argument[k] - wanted[k]) <= slack;
    return near;
}

scl_verdict scl_panel_fit(const scl_shape *shape, const scl_panel_place *place,
                          double rows[][ROW_SIZE])
{
    const bool inverse = place->kind == TABLE_QUANTILE;
    if ((inverse ? fabs(place->centre) : place->centre) - place->radius > LOG_DBL_TRUE_MIN)
        return SCL_PANEL_HOPELESS;
    scl_nodes nodes;
    if (!sample(shape, place, &nodes))
        return SCL_PANEL_TOO_WIDE;

    const int count = ROWS_OF(place->kind);
    if (isinf(nodes.row[0][0][0]) && nodes.row[0][0][0] == nodes.row[0][0][1]) { /* no support */
        if (place->kind == TABLE_TAILS_GRADIENT)
            return SCL_PANEL_HOPELESS; /* one tail still has a gradient */
        for (int r = 0; r < count; r++)
            for (int j = 0; j < ROW_SIZE; j++)
                rows[r][j] = r > 0 ? NAN : j == 1 ? nodes.row[0][0][0] : 0;
        return SCL_PANEL_GOOD;
    }
    double errors[GRADIENT_ROWS];
    scl_hermite(&nodes, count, place->centre, place->radius, rows, errors);
    double truncation = errors[0];
    if (nodes.orders > 2 && !inverse) {
        const double rise = place->radius * greatest_size(nodes.row[0][1]);
        truncation += CURVATURE_NOISE * rise * rise;
    }
    bool good = meets_bound(shape, place, &nodes, truncation);
    bool hopeless = !inverse && least_size(nodes.row[0][0]) > DEEPEST_LOG;
    for (int r = 1; r < count; r++) {
        /* Relative, or absolute below 1; the last row is the slope times exp(u). */
        const bool slope = r == count - 1;
        const double least = least_size(nodes.row[r][0]);
        const double size = fmax(least, slope ? exp(fmin(nodes.argument[0], 0)) : 1);
        good = good && size > LEAST_SLOPE && errors[r] <= DERIVATIVE_TRUNCATION * size;
        hopeless =
            hopeless || least > STEEPEST ||
            (slope && fmax(greatest_size(nodes.row[r][0]), exp(nodes.argument[1])) < LEAST_SLOPE);
    }
    return good ? SCL_PANEL_GOOD : hopeless ? SCL_PANEL_HOPELESS : SCL_PANEL_TOO_WIDE;
}
