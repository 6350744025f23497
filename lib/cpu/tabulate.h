/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The stable family's rows at a panel's nodes, from the exact evaluator. Part of loops.h. */

FUNCTION void store_row(scl_nodes *nodes, int row, int k, real value, real first, real second)
{
    store(nodes->row[row][0] + k, LANES, value);
    store(nodes->row[row][1] + k, LANES, first);
    store(nodes->row[row][2] + k, LANES, second);
}

/* From derivatives in x, given `outward`, which is dx/du in the same units. */
FUNCTION void store_in_u(scl_nodes *nodes, int row, int k, real outward, real value, real first,
                         real second)
{
    store_row(nodes, row, k, value, first * outward, MAD(second, outward, first) * outward);
}

/* Moves each argument to wherever the search has come, once that is near enough. */
FUNCTION void tabulate_quantile(const law *l, int k, scl_nodes *nodes)
{
    const real goal = load(nodes->argument + k, LANES), slack = load(nodes->slack + k, LANES);
    root s = quantile_root(l, slack > 0);
    const real guess = load(nodes->row[0][0] + k, LANES);
    s.v = pick(is_nan(guess), s.v, guess);
    for (int i = 0; i < ROOT_STEPS; i++) {
        const logit_curve at = curve_at_v(l, s.v);
        store(nodes->argument + k, LANES, at.value);
        store_row(nodes, 0, k, s.v, 1 / at.rate, -at.bend / (at.rate * at.rate));
        s.active &= invert(fabs(goal - at.value) <= slack);
        if (!any_lane(s.active))
            break;
        root_step(&s, goal, at, fabs(s.v) + l->log_y0);
    }
}

FUNCTION void tabulate_density(const law *l, int kind, real sign, int k, scl_nodes *nodes)
{
    const real u = load(nodes->argument + k, LANES);
    const exact r =
        evaluate(l, point_at_u(l, u, sign),
                 kind == TABLE_GRADIENT ? ANY_GRADIENT & ~WANT_TAIL_GRADIENT : WANT_CURVATURE);
    const real per = per_u(&r, u), outward = sign * per;
    store_in_u(nodes, 0, k, outward, r.log_pdf.value, r.log_pdf.x, r.slope.x);
    if (kind == TABLE_GRADIENT) {
        store_in_u(nodes, 1, k, outward, r.log_pdf.alpha, r.slope.alpha, r.curvature.alpha);
        store_in_u(nodes, 2, k, outward, r.log_pdf.beta, r.slope.beta, r.curvature.beta);
        /* The slope times exp(u), by Leibniz's rule. */
        const real slope = r.log_pdf.x * per, first = r.slope.x * per * outward;
        const real second = r.curvature.x * per * per * per + first;
        store_row(nodes, 3, k, slope, slope + first, slope + 2 * first + second);
    }
}

/* The logit's slope is pdf / (cdf sf), which gives that of each of its derivatives. */
FUNCTION void tabulate_tails(const law *l, int kind, real sign, int k, scl_nodes *nodes)
{
    const real u = load(nodes->argument + k, LANES);
    const exact r = evaluate(l, point_at_u(l, u, sign),
                             kind == TABLE_TAILS ? WANT_SLOPE : WANT_TAIL_GRADIENT | WANT_GRADIENT);
    const logit_curve at = curve_of(&r, u, sign);
    const real slope = sign * at.rate, unknown = splat(0);
    store_row(nodes, 0, k, at.value, slope, at.rate * at.bend);
    if (kind == TABLE_TAILS_GRADIENT) {
        nodes->orders = 2;
        store_row(nodes, 1, k, r.log_cdf.alpha - r.log_sf.alpha,
                  slope * (r.log_pdf.alpha - r.log_cdf.alpha - r.log_sf.alpha), unknown);
        store_row(nodes, 2, k, r.log_cdf.beta - r.log_sf.beta,
                  slope * (r.log_pdf.beta - r.log_cdf.beta - r.log_sf.beta), unknown);
        store_row(nodes, 3, k, at.rate, slope * at.bend, unknown);
    }
}

static void tabulate(const scl_shape *shape, int kind, double sign, scl_nodes *nodes)
{
    const law l = law_from_constants(&shape->constants);
    for (int k = 0; k < PANEL_NODES; k += LANES) {
        if (kind == TABLE_QUANTILE)
            tabulate_quantile(&l, k, nodes);
        else if (kind == TABLE_DENSITY || kind == TABLE_GRADIENT)
            tabulate_density(&l, kind, splat(sign), k, nodes);
        else
            tabulate_tails(&l, kind, splat(sign), k, nodes);
    }
}
