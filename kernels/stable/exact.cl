/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The exact evaluator: chooses a contour for contour.cl, and sums its pieces.
 *
 * Mostly the path is one ray, to the point where E is real and so negative that the rest is
 * nothing. But on the thin side of a law near beta = -1 or alpha = 2, E has a saddle close to the
 * real axis, and a ray would cancel. There the path follows the real axis, which gives the power
 * tail with its small factor Im C, and turns off at the saddle, which gives the light part. */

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

/* Sets log |z| at the saddle, and the log of -E there. Returns where the path must go by it. */
FUNCTION mask find_saddle(const exponent *e, real *radius, real *log_depth)
{
    const cplx d = c_scale(e->c, e->eps);
    /* Im C / Re d is about the saddle's angle. This limit, like that on a ray's angle below, is
     * where the two paths' measured errors cross, at about 1e-14. */
    const real angle = 0.6 * e->alpha + fmax(e->eps, 0);
    const mask close = (e->c.im < d.re * angle) & (e->x1 * copysign(splat(1), e->eps) > 0);
    *radius = *log_depth = splat(0);
    if (!any_lane(close))
        return close;
    /* alpha |C| z^eps = |x1|; `excess` is |x1 / C| - 1, without cancellation. */
    const real size = sqrt(c_norm(d));
    const real excess = e->eps * (e->x0 - e->c0.re - e->c.im * d.im / (d.re + size)) / size;
    const real ratio =
        pick(excess > -0.5, log1p(excess), log(fabs(e->x1)) + log(fabs(e->eps) / size));
    *radius = (ratio + e->lift - log1p(e->eps)) / e->eps;
    *log_depth = MAD(e->alpha, *radius, quick_log(size));
    return close &
           (*log_depth * d.re > 0.7 * e->c.im); /* a shallow saddle costs a ray few digits */
}

/* The -E at which a ray may end. The density's integrand is about g^m exp(-g) dg / g, with m
 * between 1 / alpha and 1 + alpha, and this leaves 1e-16 of it. */
FUNCTION real end_depth(real alpha)
{
    return fmax(35 + 1.35 / alpha + 5 / sqrt(alpha), 39 + 2.5 * alpha);
}

/* Solves E(exp(w)) = -depth roughly, by Newton's method on log(-E), which is nearly linear in w.
 * Lanes in `axis` stay on the real axis, short of the saddle at `radius`. */
FUNCTION cplx find_ray_end(const exponent *e, real depth, mask axis, real radius, mask active)
{
    const real goal = quick_log(depth);
    const mask small = e->alpha < ALPHA_PINNED;
    const real linear = goal - quick_log(fabs(pick(small, e->x1, e->x0))) - e->lift;
    const real power = goal / e->alpha;
    cplx w = c_make(fmin(linear, power), HALF_PI / MAD(e->x0, splat(0.3), splat(1)));
    if (any_lane(small))
        w.im = pick(small, pick(linear < power, 0, atan2(e->c.im, -e->c.re) / e->alpha), w.im);
    w = c_pick(axis, c_real(fmin(w.re, radius - 1)), w);
    for (int i = 0; i < 20 && any_lane(active); i++) {
        const frame f = make_frame(e, w);
        const cplx p = c_pick(axis, c_real(f.p.re), f.p), q = c_pick(axis, c_real(f.q.re), f.q);
        const cplx miss = c_make(MAD(quick_log(c_norm(p)), splat(0.5), -goal), atan2(-p.im, -p.re));
        const cplx step = c_div(c_mul(miss, p), c_add(p, q));
        const real limit = fmin(1 / fabs(step.im), 1);
        cplx next = c_scale_add(step, -limit, w);
        next.re = pick(axis, fmin(next.re, radius - 0.2), next.re);
        next.im = fmin(fmax(next.im, 0), PI);
        w = c_pick(active, next, w);
        active &= fmax(10 * c_norm(miss), c_norm(step)) > 0.1;
    }
    /* A ray close to the real axis moves onto it, where the integrand has one sign, if E is deep
     * enough there too. */
    mask close = w.im < 0.3 + 0.6 * fmax(e->eps, 0);
    const mask doubtful = close & (w.im > 0.1);
    if (any_lane(doubtful)) {
        const real further = w.re + 0.5 * w.im;
        close &= invert(doubtful) | (-make_frame(e, c_real(further)).p.re > depth - 3);
        w.re = pick(close & doubtful, further, w.re);
    }
    w.im = pick(close, 0, w.im);
    return w;
}

/* a x + b y, where a factor of a term that is 0 may be infinite or NaN. */
FUNCTION real blend(real a, real x, real b, real y)
{
    return pick(x == 0, 0, a * x) + pick((y == 0) | (b == 0), 0, b * y);
}

/* Past x^alpha = exp(400), the tail is its first term, and the integrals near underflow. So
 * such a point moves in, and `excess` is the log of how far. What a double still cannot hold of it
 * goes into `lift`. */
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

/* The legs of a path. `turn` lacks the factor exp(level), and its z_r is exp(radius). */
typedef struct {
    leg ray, turn;
    real end, radius, level; /* `end` is the ray's log |z_r| */
    mask light;              /* the ray adds to the derivatives alone */
    mask past;               /* there is a turn */
} path;

FUNCTION path integrate_path(const exponent *e, mask saddle, real radius, real log_depth, int want)
{
    const real depth = end_depth(e->alpha), saddle_depth = exp(log_depth);
    path s;
    s.ray = s.turn = no_leg();
    s.end = s.radius = radius, s.level = splat(0);
    s.light = saddle & (e->c.im == 0);
    if (want & ANY_GRADIENT || any_lane(invert(s.light))) {
        /* E is flat at the saddle, so the search for a depth needs some room before it. */
        const mask search = invert(saddle & (saddle_depth < 1.25 * depth));
        const frame f = make_frame(
            e, c_pick(search, find_ray_end(e, depth, saddle, radius, search), c_real(radius)));
        const moments m = along_ray(e, &f, want);
        s.ray = finish_leg(e, &f, &m, want);
        s.end = f.w.re;
        UNROLL
        for (int j = 0; j <= ORDERS; j++)
            s.ray.value[j] = pick(s.light, 0, s.ray.value[j]);
    }
    /* The ray's share has the factor Im C, so the less that is, the deeper a saddle still shows.
     * The 3 and the 1.6 leave room for the powers of z that multiply its exponential. */
    s.past = saddle;
    if (any_lane(saddle))
        s.past &= (saddle_depth < depth + 3 - 1.6 * quick_log(e->c.im));
    if (any_lane(s.past)) {
        const frame f = make_frame(e, c_real(pick(s.past, radius, 0)));
        /* Deeper than this, Laplace's first term has all the digits that a logarithm can show. */
        const double deep = 1e11;
        const mask plain = s.past & (saddle_depth < deep);
        const moments m = past_saddle(e, c_pick(plain, f.p, c_real(splat(-deep))),
                                      c_pick(plain, f.q, c_real(splat(deep))), s.past, want);
        s.turn = finish_leg(e, &f, &m, want);
        s.level = pick(plain, f.p.re,
                       0.5 * (log(splat(deep)) - log_depth) -
                           pick(fabs(f.p.re) < INF, -f.p.re, saddle_depth));
    }
    return s;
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
