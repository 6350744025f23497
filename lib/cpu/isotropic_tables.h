/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The two families that the isotropic law gives to the tables, both as functions of the radius:
 * the density of a point, and the law of the radius itself. Part of loops.h. */

#include "kernels/isotropic/direct.cl"

/* The radii at the nodes from the kth on. */
FUNCTION real radius_at_node(const law *l, const scl_nodes *nodes, int k)
{
    return l->y0 * expm1(load(nodes->argument + k, LANES) - l->log_y0);
}

/* Stores a row from its derivatives in log r. */
FUNCTION void store_radial_row(const law *l, real r, scl_nodes *nodes, int row, int k, real value,
                               real first, real second)
{
    const real lag = l->y0 / r, stretch = 1 + lag;
    store_row(nodes, row, k, value, first * stretch, (second * stretch - first * lag) * stretch);
}

/* Makes a panel that is -inf throughout. For the quantile that is a miss. */
static void store_nothing(scl_nodes *nodes)
{
    for (int k = 0; k < PANEL_NODES; k += LANES)
        store_row(nodes, 0, k, splat(-INF), splat(0), splat(0));
}

/* The gradient's rows are the log density, its derivative in alpha, nothing, and minus the pull. */
static void tabulate_point(const scl_shape *shape, int kind, double sign, scl_nodes *nodes)
{
    const law l = law_from_constants(&shape->constants);
    const real zero = splat(0);
    if (sign < 0) {
        store_nothing(nodes);
        return;
    }
    /* Past d = 20 the tail is so steep that the noise allowed for in a curvature costs panels. */
    if (kind == TABLE_GRADIENT || shape->extra > 20)
        nodes->orders = 2;
    for (int k = 0; k < PANEL_NODES; k += LANES) {
        const real r = radius_at_node(&l, nodes, k);
        const radial_point p = density_point(&l, splat(shape->extra), r);
        const radial_values v =
            radial_evaluate(&p, kind == TABLE_GRADIENT ? RADIAL_GRADIENT : RADIAL_DENSITY);
        const real size = r + l.y0, stretch = size / p.r;
        real slope;
        const real pull = radial_pull(&p, &v, size, &slope);
        /* The density is even in r, so at the origin the slopes in r are 0. */
        const real per_u = pick(r > 0, stretch, 0), first = -pull * (r / size);
        store_row(nodes, 0, k, v.log_pdf, first, first - pull * (1 + slope));
        if (kind == TABLE_GRADIENT) {
            store_row(nodes, 1, k, v.by_alpha, v.by_alpha_slope * per_u, zero);
            store_row(nodes, 2, k, zero, zero, zero);
            store_row(nodes, 3, k, -pull, -pull * MAD(slope, per_u, splat(2)), zero);
        }
    }
}

static void integrate_point(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const real d = splat(task->law->tables->shape.extra);
    for (size_t i = 0; i < task->n; i += LANES) {
        const real r = load(task->x + i, task->n - i);
        if (outputs_of(task) > 1) {
            const gradient g = point_gradient(&l, d, r);
            store_gradients(task->y + i * GRADIENT_SIZE, task->n - i, &g);
        } else {
            store(task->y + i, task->n - i, point_value(&l, d, r));
        }
    }
}

/* Moves each argument to wherever the search has come, once that is near enough. */
FUNCTION void tabulate_radius_quantile(const law *l, real d, int k, scl_nodes *nodes)
{
    const real goal = load(nodes->argument + k, LANES), slack = load(nodes->slack + k, LANES);
    root s = radius_root(l, d, all_lanes());
    const real guess = load(nodes->row[0][0] + k, LANES);
    s.v = pick((guess > 0) & (guess < 600), log(expm1(guess)) + l->log_y0, s.v);
    for (int i = 0; i < ROOT_STEPS; i++) {
        const logit_curve at = radius_logit(l, d, s.v);
        /* v = log(1 + r / y0), and `rise` is its derivative in log r. */
        const real t = s.v - l->log_y0, odds = exp(-fabs(t));
        const real rise = pick(t < 0, odds, 1) / (1 + odds), slope = rise / at.rate;
        store(nodes->argument + k, LANES, at.value);
        store_row(nodes, 0, k, fmax(t, 0) + log1p(odds), slope,
                  slope * (1 - rise - at.bend) / at.rate);
        s.active &= invert(fabs(goal - at.value) <= slack);
        if (!any_lane(s.active))
            break;
        root_step(&s, goal, at, splat(1));
    }
}

static void tabulate_radius(const scl_shape *shape, int kind, double sign, scl_nodes *nodes)
{
    const law l = law_from_constants(&shape->constants);
    const real d = splat(shape->extra);
    /* A quantile under y0 / 50 would lose its digits to the table's variable, and panels there
     * would be halved in vain. Node 1 is a panel's upper end. */
    if (sign < 0 && (kind != TABLE_QUANTILE ||
                     any_lane(radius_logit(&l, d, l.log_y0 - 4).value > nodes->argument[1]))) {
        store_nothing(nodes);
        return;
    }
    for (int k = 0; k < PANEL_NODES; k += LANES) {
        if (kind == TABLE_QUANTILE) {
            tabulate_radius_quantile(&l, d, k, nodes);
            continue;
        }
        const real r = radius_at_node(&l, nodes, k);
        const radial_point p = density_point(&l, d, r);
        const radial_values v =
            radial_evaluate(&p, kind == TABLE_TAILS ? RADIAL_TAILS : RADIAL_DENSITY);
        /* No polynomial holds the power of r at the origin, so that panel is made to fail. */
        const real origin = pick(r > 0, 0, -INF);
        if (kind == TABLE_TAILS)
            store_radial_row(&l, p.r, nodes, 0, k, v.tails.value + origin, v.tails.rate,
                             v.tails.rate * v.tails.bend);
        else
            store_radial_row(&l, p.r, nodes, 0, k, radius_density(&p, &v) + origin,
                             v.slope + (d - 1), v.bend);
    }
}

static void integrate_radius(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const real d = splat(task->law->tables->shape.extra);
    const int fn = (int)task->fn;
    for (size_t i = 0; i < task->n; i += LANES) {
        const real x = load(task->x + i, task->n - i);
        store(task->y + i, task->n - i,
              fn >= FN_QUANTILE ? radius_quantile(fn, &l, d, x) : radius_value(fn, &l, d, x));
    }
}
