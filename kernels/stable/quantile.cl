/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The inverse of the exact evaluator's logit. */

/* The slope of the log density in v, the signed u - log y0. */
FUNCTION real slope_in_v(const exact *r, real u, real sign)
{
    return pick(u > 200, copysign(splat(1), sign) * r->elasticity, r->slope * exp(u));
}

/* Returns the v at which log(cdf / sf) = goal, for |goal| < 1100. The logit is straight in v in a
 * heavy tail and exponential in a light one, so each step solves the model a + b exp(k v) that has
 * its first two derivatives. A step that leaves the bracket, or turns back and is not half the
 * one before last, bisects the bracket instead. */
OUTLINED real solve_logit(const law *l, real goal, mask active)
{
    const real centre = pick(pinned(l), l->beta * l->tangent, 0);
    real v = copysign(quick_log(fabs(centre) + l->y0) - l->log_y0, centre);
    real high = 1100 / l->alpha + 800, low = -high;
    real last_move = splat(INF), earlier_move = last_move;
    for (int i = 0; i < 100 && any_lane(active); i++) {
        const real u = fabs(v) + l->log_y0;
        const exact r = evaluate(l, point_at_u(l, u, v), WANT_SLOPE);
        const real gap = goal - r.logit, odds = exp(-fabs(r.logit));
        low = pick(gap > 0, v, low);
        high = pick(gap < 0, v, high);

        const real rate = exp(r.log_pdf + fabs(r.logit) + u) * (1 + odds) * (1 + odds);
        const real bend = slope_in_v(&r, u, v) + copysign(splat(1), v) +
                          copysign(rate * (1 - odds) / (1 + odds), r.logit);
        const real newton = gap / rate, curve = fmax(bend * newton, -0.9);
        const real step = newton * pick(fabs(curve) < 1e-9, 1 - 0.5 * curve, log1p(curve) / curve);
        const real next = v + step;

        /* The model's error is of third order, but of second across v = 0, where u has a kink. */
        const real relative = fabs(step) + fabs(gap) + fabs(curve);
        const real error = fabs(gap) * relative * pick(next * v > 0, relative, 1);
        const mask cycles = (step * last_move < 0) & (fabs(step) > 0.5 * fabs(earlier_move));
        const mask sound = (fabs(r.logit) < 1e9) & (next >= low) & (next <= high) & invert(cycles);
        const mask still =
            (fabs(gap) < 4e-16 * (1 + fabs(goal))) | (high - low <= 4e-16 * (fabs(v) + fabs(u)));
        const mask last = sound & ((error < 2e-16) | (fabs(step) < 1e-15 * (fabs(v) + fabs(u))));
        const real chosen = pick(sound, next, 0.5 * (low + high));
        earlier_move = last_move, last_move = chosen - v;
        v = pick(active & (last | invert(still)), chosen, v);
        active &= invert(still | last);
    }
    return v;
}
