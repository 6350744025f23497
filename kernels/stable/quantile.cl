/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The inverse of the exact evaluator's logit. */

/* On the side of `sign`, in v. */
FUNCTION logit_curve curve_of(const exact *r, real u, real sign)
{
    const real per = per_u(r, u), hazards = r->log_cdf.x + r->log_sf.x;
    const logit_curve at = {r->logit, (r->log_cdf.x - r->log_sf.x) * per,
                            MAD(r->log_pdf.x - hazards, per, copysign(splat(1), sign))};
    return at;
}

FUNCTION logit_curve curve_at_v(const law *l, real v)
{
    const real u = fabs(v) + l->log_y0;
    const exact r = evaluate(l, point_at_u(l, u, v), WANT_SLOPE);
    return curve_of(&r, u, v);
}

/* The search starts at the S0 location. A heavy tail's logit is about alpha u, and log y0 is above
 * -800, so the bracket holds every goal within 1100: far past where a quantile overflows. */
FUNCTION root quantile_root(const law *l, mask active)
{
    const real centre = pick(pinned(l), l->beta * l->tangent, 0);
    const real v = pick(centre == 0, 0, quick_log(fabs(centre) + l->y0) - l->log_y0);
    return root_from(copysign(v, centre), 1100 / l->alpha + 800, active);
}

/* The v at which log(cdf / sf) = goal. */
OUTLINED real solve_logit(const law *l, real goal, mask active)
{
    root s = quantile_root(l, active);
    for (int i = 0; i < ROOT_STEPS && any_lane(s.active); i++)
        root_step(&s, goal, curve_at_v(l, s.v), fabs(s.v) + l->log_y0);
    return s.v;
}
