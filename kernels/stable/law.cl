/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law's constants, and its standard coordinates.
 *
 * x0 and x1 = x0 + beta tan(pi alpha / 2) are the standardized argument in S0 and S1. Tables and
 * quantiles measure y from an anchor: x1 for a "pinned" law, whose density is sharp about x1 = 0,
 * and x0 for the rest. Their variable is u = log(|y| + y0), in which the tails are nearly straight.
 */

#define ALPHA_MIN 0.02

#define REAL_MEMBER(name) real name;
typedef struct {
    LAW_MEMBERS(REAL_MEMBER)
} law;

/* A standardized argument. If that overflows, x0 and x1 are infinite and log_size still holds. */
typedef struct {
    real x0, x1;
    real log_size; /* log |x1|; read only where |x1| > 1e80 */
} point;

FUNCTION mask valid_params(real alpha, real beta, real scale, real loc, real form)
{
    return (alpha >= ALPHA_MIN) & (alpha <= 2) & (fabs(beta) <= 1) & (scale > 0) & (scale < INF) &
           (fabs(loc) < INF) & ((form == 0) | (form == 1));
}

FUNCTION mask pinned(const law *l)
{
    return l->alpha < ALPHA_PINNED;
}

FUNCTION mask symmetric(const law *l)
{
    return (l->beta == 0) | (l->alpha == 2);
}

/* The location in S0 less that in S1, in scales. */
FUNCTION real form_shift(const law *l)
{
    return l->beta * l->shift_per_beta;
}

/* S0 is analytic in alpha, so a law with alpha = 1 + 2^-100 stands for alpha = 1 to 30 digits,
 * and no formula needs a second case. */
FUNCTION law make_law(real alpha, real beta, real scale, real loc, real form)
{
    law l;
    l.alpha = alpha, l.beta = beta, l.scale = scale, l.loc = loc, l.form = form;
    l.eps = pick(alpha == 1, 0x1p-100, alpha - 1);
    l.sine = sin(HALF_PI * fmin(alpha, 2 - alpha));
    l.cosine = -sin(HALF_PI * l.eps);
    l.tangent = l.sine / l.cosine;
    l.secant = 1 / l.cosine;
    l.secant_less_tangent = l.cosine / (1 + l.sine);
    l.sample_power = -l.eps / alpha;
    l.inverse_scale = 1 / scale;
    l.log_scale = log(scale);
    l.shift_per_beta = pick(alpha == 1, l.log_scale / HALF_PI, l.tangent);
    l.anchor = (form - pick(pinned(&l), 1, 0)) * form_shift(&l);
    l.y0 = splat(1), l.log_y0 = splat(0);
    return l;
}

/* Chooses y0. About x1 = 0 the Taylor series' kth ratio is k (alpha / k)^(1 / alpha), so with
 * k = 14 a panel of that width still converges. A one-sided law has no such series, and gets a y0
 * at which its density is near exp(-2000). */
FUNCTION law law_with_axis(law l)
{
    if (any_lane(pinned(&l))) {
        const real k = pick(fabs(l.beta) == 1, 2000 * l.alpha / fabs(l.eps), 14);
        const real radius = log(k) + log(l.alpha / k) / l.alpha + 1;
        l.log_y0 = pick(pinned(&l), (radius + 0x1.8p52) - 0x1.8p52, 0);
        l.y0 = exp(l.log_y0);
    }
    return l;
}

FUNCTION law law_from_constants(const law_constants *c)
{
#define SPREAD_MEMBER(name) splat(c->name),
    const law l = {LAW_MEMBERS(SPREAD_MEMBER)};
    return l;
}

/* With `secant`, the factor C of contour.cl; with `secant_less_tangent`, C - beta tan a. */
FUNCTION cplx power_factor(const law *l, real beta, real secant)
{
    return c_make(beta * secant - (1 + beta) * l->cosine, (1 + beta) * l->sine);
}

/* (x - loc) / scale, rounded as the tables do, but even if the difference or the inverse overflows.
 */
FUNCTION real standardize(const law *l, real x)
{
    const real z = (x - l->loc) * l->inverse_scale;
    const mask plain = (fabs(z) < INF) & (l->scale < 0x1p1022);
    if (!any_lane(invert(plain)))
        return z;
    const real shrink = pick(fabs(x - l->loc) < INF, 1, 0.5);
    return pick(plain, z, (shrink * x - shrink * l->loc) / l->scale / shrink);
}

FUNCTION point point_at_x(const law *l, real x)
{
    const real z = standardize(l, x);
    point p;
    p.x0 = z - l->form * form_shift(l);
    p.x1 = pick((l->form == 1) & (l->alpha != 1), z, p.x0 + l->beta * l->tangent);
    p.log_size = splat(0);
    if (any_lane(fabs(z) > 1e79))
        p.log_size = pick(fabs(z) < INF, log(fabs(z)),
                          log(fabs(0.5 * x - 0.5 * l->loc)) + LOG_2 - l->log_scale);
    return p;
}

/* The point at which log(|y| + y0) = u, on the side of `sign`. */
FUNCTION point point_at_u(const law *l, real u, real sign)
{
    const real y = copysign(exp(u) - l->y0, sign), shift = l->beta * l->tangent;
    const point p = {pick(pinned(l), y - shift, y), pick(pinned(l), y, y + shift), u};
    return p;
}

/* y, from the signed u - log y0. */
FUNCTION real y_at_v(const law *l, real v)
{
    return pick(v == 0, 0, copysign(exp(fabs(v) + l->log_y0) - l->y0, v));
}

/* The caller's x at y. */
FUNCTION real x_at_y(const law *l, real y)
{
    return MAD(y + l->anchor, l->scale, l->loc);
}
