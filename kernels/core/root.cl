/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Solving logit(v) = goal, where v is the signed u - log y0 and the logit rises with it.
 *
 * The logit is straight in v in a heavy tail and exponential in a light one, so each step solves
 * the model a + b exp(k v) that has its first two derivatives. A step that leaves the bracket, or
 * turns back and is not half the one before last, bisects the bracket instead. */

enum { ROOT_STEPS = 100 }; /* bisection alone takes about 70 */

typedef struct {
    real v, low, high;
    real last_move, earlier_move;
    mask active; /* a lane that is not keeps its v */
} root;

/* The logit at a root's v, its derivative, and that of the derivative's logarithm. */
typedef struct {
    real value, rate, bend;
} logit_curve;

FUNCTION root root_from(real start, real limit, mask active)
{
    const root s = {start, -limit, limit, splat(INF), splat(INF), active};
    return s;
}

FUNCTION void root_step(root *s, real goal, logit_curve at, real u)
{
    const real v = s->v, gap = goal - at.value;
    s->low = pick(gap > 0, v, s->low);
    s->high = pick(gap < 0, v, s->high);

    /* At -1 the model never reaches the goal. */
    const real newton = gap / at.rate, curve = fmax(at.bend * newton, -0.9);
    const real step = newton * pick(fabs(curve) < 1e-9, 1 - 0.5 * curve, log1p(curve) / curve);
    const real next = v + step;

    /* The model's error is of third order, but of second across v = 0, where u has a kink. */
    const real relative = fabs(step) + fabs(gap) + fabs(curve);
    const real error = fabs(gap) * relative * pick(next * v > 0, relative, 1);
    const mask cycles = (step * s->last_move < 0) & (fabs(step) > 0.5 * fabs(s->earlier_move));
    /* The bend loses eps times the logit, so past 1e9 it no longer helps. */
    const mask sound =
        (fabs(at.value) < 1e9) & (next >= s->low) & (next <= s->high) & invert(cycles);

    /* The limits are one, two and four roundings of what they measure. */
    const real size = fabs(v) + fabs(u);
    const mask still = (fabs(gap) < 4e-16 * (1 + fabs(goal))) | (s->high - s->low <= 4e-16 * size);
    /* On a plateau even a tiny gap gives a long step, which the model does not cover. */
    const mask last = sound & (((error < 2e-16) & (relative < 0.1)) | (fabs(step) < 1e-15 * size));
    const real chosen = pick(sound, next, 0.5 * (s->low + s->high));
    s->earlier_move = s->last_move, s->last_move = chosen - v;
    s->v = pick(s->active & (last | invert(still)), chosen, v);
    s->active &= invert(still | last);
}
