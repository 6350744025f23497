/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The stable family's rows at a panel's nodes, from the exact evaluator. Part of loops.h. */

FUNCTION void store_row(scl_nodes *nodes, int row, int k, real value, real slope)
{
    store(nodes->value[row] + k, LANES, value);
    store(nodes->slope[row] + k, LANES, slope);
}

/* Moves each argument to wherever the search has come, once that is near enough. */
FUNCTION void tabulate_quantile(const law *l, int k, scl_nodes *nodes)
{
    const real goal = load(nodes->argument + k, LANES), slack = load(nodes->slack + k, LANES);
    root s = quantile_root(l, slack > 0);
    s.v = pick(s.active, s.v, 0);
    for (int i = 0; i < ROOT_STEPS; i++) {
        const logit_curve at = curve_at_v(l, s.v);
        store(nodes->argument + k, LANES, at.value);
        store_row(nodes, 0, k, s.v, 1 / at.rate);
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
                 kind == TABLE_GRADIENT ? WANT_GRADIENT | WANT_SLOPE_GRADIENT : WANT_SLOPE);
    const real per = per_u(&r, u), outward = sign * per, slope = r.log_pdf.x * per;
    store_row(nodes, 0, k, r.log_pdf.value, sign * slope);
    if (kind == TABLE_GRADIENT) {
        store_row(nodes, 1, k, r.log_pdf.alpha, r.slope.alpha * outward);
        store_row(nodes, 2, k, r.log_pdf.beta, r.slope.beta * outward);
        store_row(nodes, 3, k, slope, MAD(r.slope.x * per, outward, slope));
    }
}

/* The logit's slope is pdf / (cdf sf), which gives that of each of its derivatives. */
FUNCTION void tabulate_tails(const law *l, int kind, real sign, int k, scl_nodes *nodes)
{
    const real u = load(nodes->argument + k, LANES);
    const exact r =
        evaluate(l, point_at_u(l, u, sign),
                 kind == TABLE_TAILS ? WANT_VALUES : WANT_TAIL_GRADIENT | WANT_GRADIENT);
    const logit_curve at = curve_of(&r, u, sign);
    const real slope = sign * at.rate;
    store_row(nodes, 0, k, at.value, slope);
    if (kind == TABLE_TAILS_GRADIENT) {
        store_row(nodes, 1, k, r.log_cdf.alpha - r.log_sf.alpha,
                  slope * (r.log_pdf.alpha - r.log_cdf.alpha - r.log_sf.alpha));
        store_row(nodes, 2, k, r.log_cdf.beta - r.log_sf.beta,
                  slope * (r.log_pdf.beta - r.log_cdf.beta - r.log_sf.beta));
        store_row(nodes, 3, k, at.rate, slope * at.bend);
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
