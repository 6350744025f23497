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
    r.log_pdf.value = pick(finite, r.log_pdf.value, -fabs(x));
    r.logit = pick(finite, r.logit, x);
    return r;
}

/* pdf, cdf, sf and their logarithms. */
FUNCTION real direct_value(int fn, const law *l, mask valid, real x)
{
    const exact r = evaluate_x(l, x, WANT_VALUES);
    const real y = finish_value(fn, l, fn <= FN_LOGPDF ? r.log_pdf.value : r.logit);
    return pick(valid & (fabs(x) <= INF), y, NOT_A_NUMBER);
}

/* The inverses. */
FUNCTION real direct_quantile(int fn, const law *plain, mask valid, real p)
{
    const law l = law_with_axis(*plain);
    const real goal = logit_of(fn, p);
    const mask median = symmetric(&l) & (goal == 0), inside = valid & (fabs(goal) < INF);
    const real v = pick(median, 0, solve_logit(&l, pick(inside, goal, 0), inside & invert(median)));
    const real u = fabs(v) + l.log_y0; /* past 700, exp(u) may overflow where x does not */
    const real x =
        pick(u < 700, x_at_y(&l, y_at_v(&l, v)), copysign(exp(u + l.log_scale), v) + l.loc);
    const mask edge = (l.alpha < 1) & (l.beta == -copysign(splat(1), goal));
    const real limit = pick(edge, MAD((l.form - 1) * form_shift(&l), l.scale, l.loc), goal);
    return pick(inside, x, pick(valid & (fabs(goal) == INF), limit, NOT_A_NUMBER));
}

/* Of logpdf, logcdf or logsf. */
FUNCTION gradient direct_gradient(int fn, const law *l, mask valid, real x)
{
    const exact r = evaluate_x(l, x, fn == FN_LOGPDF ? WANT_GRADIENT : WANT_TAIL_GRADIENT);
    const jet d = fn == FN_LOGPDF ? r.log_pdf : fn == FN_LOGCDF ? r.log_cdf : r.log_sf;
    const real value = pick(valid & (fabs(x) <= INF),
                            fn == FN_LOGPDF ? d.value : finish_value(fn, l, r.logit), NOT_A_NUMBER);
    const mask finite = fabs(x) < INF;
    const real defined = pick(value > -INF, pick(finite, 1, 0), NOT_A_NUMBER);
    const real z = standardize(l, x);
    real slope = pick(d.x == 0, 0, d.x * r.unit);
    if (fn == FN_LOGPDF && any_lane(sharp_peak(l)))
        slope = slope_atop_peak(l, point_at_x(l, x).x1, d.value, slope);
    const real elasticity = pick(fabs(z) > 1e80, d.x * copysign(r.reach, z), z * slope);
    return finish_gradient(fn, l, value, d.alpha * defined, d.beta * defined, slope * defined,
                           pick(finite & (d.x != 0), elasticity, 0) * defined);
}
