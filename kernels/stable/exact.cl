/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The exact evaluator: the standard law and its derivatives at a point, from the legs of its path.
 */

/* A function of the standard law, and its derivatives with y held still. That in x is given in
 * units of |z_r|, since it may not fit in a double. */
typedef struct {
    real value, alpha, beta, x;
} jet;

typedef struct {
    jet log_pdf, log_cdf, log_sf; /* the tails' values are in `logit` alone */
    jet slope, curvature;         /* of log_pdf, in further powers of that unit */
    real logit;                   /* log(cdf / sf) */
    real unit, reach;             /* |z_r|, and |x1 z_r|, which holds where x1 overflows */
} exact;

/* Turns a derivative in units of |z_r| into one in y, times |y| + y0 = exp(u). */
FUNCTION real per_u(const exact *r, real u)
{
    return pick(u > 200, r->reach, r->unit * exp(u)); /* by then |x1| is exp(u) to all digits */
}

/* a x + b y, where a factor of a term that is 0 may be infinite or NaN. */
FUNCTION real blend(real a, real x, real b, real y)
{
    return pick(x == 0, 0, a * x) + pick((y == 0) | (b == 0), 0, b * y);
}

/* Past x^alpha = exp(400), the tail is its first term, and the integrals near underflow. So
 * such a point moves in, and `excess` is the log of how far. What a double still cannot hold of it
 * goes into `lift`. No point under 1e80 is moved, since exp(400 / 2) is more; exp(690) leaves room
 * for products. */
FUNCTION void bring_in(const law *l, point *p, real *lift, real *excess)
{
    *lift = *excess = splat(0);
    const mask huge = fabs(p->x1) > 1e80;
    if (!any_lane(huge))
        return;
    const mask light = (l->alpha == 2) | (l->beta == -copysign(splat(1), p->x1));
    const real reach = 400 / l->alpha, held = fmin(reach, 690);
    const mask move = huge & (p->log_size > held) & invert(light & (fabs(p->x1) < INF));
    const real size = copysign(exp(held), p->x1);
    *lift = pick(move, fmin(p->log_size, reach) - held, 0);
    *excess = pick(move, p->log_size - held, 0) - *lift;
    *lift = pick(move & light & (l->alpha > 1), 700, *lift);
    p->x0 = pick(move, size, p->x0);
    p->x1 = pick(move, size, p->x1);
}

/* Adds the legs, in units of exp(offset + j base): the ray's, or the turn's where it is alone. */
FUNCTION leg add_legs(const path *s, real base, real offset, int want)
{
    if (!any_lane(s->past))
        return s->ray;
    leg sum = no_leg();
    UNROLL
    for (int j = 0; j <= ORDERS; j++) {
        if (!wants_value(want, j))
            continue;
        const real turn = pick(s->past, exp(j * (s->radius - base) + (s->level - offset)), 0);
        sum.value[j] = blend(splat(1), s->ray.value[j], turn, s->turn.value[j]);
        if (j < ORDERS && wants_gradient(want, j)) {
            const real ray = exp(j * (s->end - base) - offset);
            sum.d_alpha[j] = blend(ray, s->ray.d_alpha[j], turn, s->turn.d_alpha[j]);
            sum.d_beta[j] = blend(ray, s->ray.d_beta[j], turn, s->turn.d_beta[j]);
        }
    }
    return sum;
}

/* The log density's derivative in a parameter, and the first two of that in x. */
FUNCTION void log_derivatives(const real order[ORDERS], real per_density, real mean, real square,
                              real by[3])
{
    by[0] = order[1] * per_density;
    by[1] = mean * by[0] - order[2] * per_density;
    by[2] = order[3] * per_density + 2 * mean * by[1] - square * by[0];
}

FUNCTION jet jet_pick(mask condition, jet a, jet b)
{
    const jet chosen = {pick(condition, a.value, b.value), pick(condition, a.alpha, b.alpha),
                        pick(condition, a.beta, b.beta), pick(condition, a.x, b.x)};
    return chosen;
}

/* The standard law at a finite point. */
OUTLINED exact evaluate(const law *l, point p, int want)
{
    real lift, excess, radius, log_depth;
    bring_in(l, &p, &lift, &excess);

    /* Neither tail is small at x0 = 0, so the upper tail of a point above it gives both. */
    mask flip = p.x0 < 0;
    exponent e = make_exponent(l, p, lift, flip);
    const mask saddle = find_saddle(&e, &radius, &log_depth);
    if (any_lane(pinned(l))) { /* x1 > 0 keeps the ray away from the negative axis */
        const mask by_x1 = pinned(l) & invert(saddle);
        flip = (flip & invert(by_x1)) | (by_x1 & ((p.x1 < 0) | ((p.x1 == 0) & (l->beta > 0))));
        e = make_exponent(l, p, lift, flip);
    }
    const path s = integrate_path(&e, saddle, radius, log_depth, want);
    const real base = pick(s.light, radius, s.end), offset = pick(s.light, s.level, 0);
    const leg sum = add_legs(&s, base, offset, want);
    const mask none = (sum.value[1] == 0) | (s.light & invert(s.past));

    /* `own` is the tail that was integrated, and `other` is 1 less it. */
    const real sign = pick(flip, -1, 1), per_density = 1 / sum.value[1];
    const real log_own =
        pick(none, -INF, offset + quick_log(sum.value[0] * (1 / PI)) - l->alpha * excess);
    const real own = exp(log_own), per_other = 1 / (1 - own);
    const real log_pdf = (base + offset) + quick_log(pick(none, 1, sum.value[1] * (1 / PI))) -
                         (1 + l->alpha) * excess;
    exact r;
    r.logit = pick(symmetric(l) & (p.x0 == 0), 0, sign * (quick_log(1 - own) - log_own));
    r.unit = exp(base - excess);
    r.reach = fabs(e.x1) * exp(base + lift);

    /* The derivatives of a logarithm are the cumulants of z, taken with the density's weight. */
    const real mean = sum.value[2] * per_density, square = sum.value[3] * per_density;
    const real spread = square - mean * mean;
    r.log_pdf.value = pick(none, -INF, log_pdf);
    r.slope.value = r.log_pdf.x = -sign * mean;
    r.curvature.value = r.slope.x = spread;
    r.curvature.x = sign * (mean * (square + 2 * spread) - sum.value[4] * per_density);
    real by[3];
    log_derivatives(sum.d_alpha, per_density, mean, square, by);
    r.log_pdf.alpha = by[0] - excess, r.slope.alpha = sign * by[1], r.curvature.alpha = by[2];
    log_derivatives(sum.d_beta, per_density, mean, square, by);
    r.log_pdf.beta = sign * by[0], r.slope.beta = by[1], r.curvature.beta = sign * by[2];

    const real hazard = sign * sum.value[1] / sum.value[0];
    jet small = {splat(0), splat(0), splat(0), -hazard};
    jet large = {splat(0), splat(0), splat(0), pick(none, 0, hazard * own * per_other)};
    if (want & WANT_TAIL_GRADIENT) {
        /* At beta = 1 or alpha = 2 the ray moves the larger tail, however light the smaller is. */
        const real ray = exp(-l->alpha * excess) * (1 / PI);
        const real turn = pick(s.past, exp(s.level), 0) * (1 / PI);
        small.alpha = sum.d_alpha[0] / sum.value[0] - excess;
        small.beta = sign * sum.d_beta[0] / sum.value[0];
        large.alpha =
            (excess * own - blend(ray, s.ray.d_alpha[0], turn, s.turn.d_alpha[0])) * per_other;
        large.beta = -sign * blend(ray, s.ray.d_beta[0], turn, s.turn.d_beta[0]) * per_other;
    }
    r.log_cdf = jet_pick(flip, small, large), r.log_sf = jet_pick(flip, large, small);
    return r;
}
