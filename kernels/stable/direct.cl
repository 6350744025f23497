/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The public functions straight from the exact evaluator, for any input at all. */

/* A law for each lane. An invalid one becomes Cauchy's, and its lane of `valid` is cleared. */
FUNCTION law checked_law(real alpha, real beta, real scale, real loc, real form, mask *valid)
{
    *valid = valid_params(alpha, beta, scale, loc, form);
    return make_law(pick(*valid, alpha, 1), pick(*valid, beta, 0), pick(*valid, scale, 1),
                    pick(*valid, loc, 0), pick(*valid, form, 0));
}

/* The standard law at the caller's x, with the limits at an infinite one. */
FUNCTION exact evaluate_x(const law *l, real x, int want)
{
    const mask finite = fabs(x) < INF;
    exact r = evaluate(l, point_at_x(l, pick(finite, x, l->loc)), want);
    r.log_pdf = pick(finite, r.log_pdf, -fabs(x));
    r.logit = pick(finite, r.logit, x);
    return r;
}

/* pdf, cdf, sf and their logarithms. */
FUNCTION real direct_value(int fn, const law *l, mask valid, real x)
{
    const exact r = evaluate_x(l, x, WANT_VALUES);
    const real y = finish_value(fn, l, fn <= FN_LOGPDF ? r.log_pdf : r.logit);
    return pick(valid & (fabs(x) <= INF), y, NOT_A_NUMBER);
}

/* quantile and isf. */
FUNCTION real direct_quantile(int fn, const law *plain, mask valid, real p)
{
    const law l = law_with_axis(*plain);
    const real goal = logit_of(fn, p);
    const mask inside = valid & (p > 0) & (p < 1);
    const real v = solve_logit(&l, pick(inside, goal, 0), inside), u = fabs(v) + l.log_y0;
    const real x = pick(u < 700, x_at_u(&l, u, v), copysign(exp(u + l.log_scale), v) + l.loc);
    const mask edge = (l.alpha < 1) & (l.beta == -copysign(splat(1), goal));
    const real limit = pick(edge, MAD((l.form - 1) * form_shift(&l), l.scale, l.loc), goal);
    return pick(inside, x, pick(valid & ((p == 0) | (p == 1)), limit, NOT_A_NUMBER));
}

FUNCTION gradient direct_gradient(const law *l, mask valid, real x)
{
    const exact r = evaluate_x(l, x, WANT_GRADIENT);
    const real z = standardize(l, x), log_pdf = pick(valid, r.log_pdf, NOT_A_NUMBER);
    const real defined = pick(log_pdf > -INF, 1, NOT_A_NUMBER);
    return finish_gradient(l, log_pdf, r.d_alpha * defined, r.d_beta * defined, r.slope * defined,
                           pick(fabs(z) > 1e80, r.elasticity, z * r.slope) * defined);
}
