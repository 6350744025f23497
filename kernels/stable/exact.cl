/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The exact evaluator: chooses a contour for contour.cl, and sums its pieces.
 *
 * Mostly the path is one ray, to the point where E is real and so negative that the rest is
 * nothing. But on the thin side of a law near beta = -1 or alpha = 2, E has a saddle close to the
 * real axis, and a ray would cancel. There the path follows the real axis, which gives the power
 * tail with its small factor Im C, and turns off at the saddle, which gives the light part. */

typedef struct {
    real log_pdf;
    real logit;           /* log(cdf / sf) */
    real slope;           /* d log_pdf / dx */
    real elasticity;      /* x1 slope, which holds where x1 overflows */
    real d_alpha, d_beta; /* of log_pdf, with y held still */
} exact;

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
    const real depth = end_depth(l->alpha), saddle_depth = exp(log_depth);
    const mask light = saddle & (e.c.im == 0);
    const piece nothing = {splat(0), splat(0), splat(0), splat(0), splat(0)};

    piece ray = nothing;
    cplx end = c_real(radius);
    if (want >= WANT_GRADIENT || any_lane(invert(light))) {
        const mask search = invert(saddle & (saddle_depth < 1.25 * depth));
        end = c_pick(search, find_ray_end(&e, depth, saddle, radius, search), end);
        const frame f = make_frame(&e, end);
        const moments m = along_ray(&e, &f, want);
        ray = finish_piece(&e, &f, &m, want);
        ray.tail = pick(light, 0, ray.tail);
        ray.density = pick(light, 0, ray.density);
        ray.d_x = pick(light, 0, ray.d_x);
    }

    piece turn = nothing;
    real level = splat(0); /* log of the factor that `turn` lacks */
    mask past = saddle;
    if (any_lane(saddle))
        past &= (saddle_depth < depth + 3 - 1.6 * quick_log(e.c.im));
    if (any_lane(past)) {
        const frame f = make_frame(&e, c_real(pick(past, radius, 0)));
        /* Deeper than this, Laplace's first term has all the digits that a logarithm can show. */
        const double deep = 1e11;
        const mask plain = past & (saddle_depth < deep);
        const moments m = past_saddle(&e, c_pick(plain, f.p, c_real(splat(-deep))),
                                      c_pick(plain, f.q, c_real(splat(deep))), past, want);
        turn = finish_piece(&e, &f, &m, want);
        level = pick(plain, f.p.re,
                     0.5 * (log(splat(deep)) - log_depth) -
                         pick(fabs(f.p.re) < INF, -f.p.re, saddle_depth));
    }

    /* Sum in units of the ray, or of the turn where the ray is nothing. */
    const real base = pick(light, radius, end.re), offset = pick(light, level, 0);
    real ray_factor = splat(1), turn_tail = splat(0), turn_factor = splat(0), turn_x = splat(0);
    if (any_lane(past)) {
        ray_factor = exp(end.re - base - offset);
        turn_tail = pick(past, exp(level - offset), 0);
        turn_factor = pick(past, exp((radius - base) + (level - offset)), 0);
        turn_x = pick(past, exp(2 * (radius - base) + (level - offset)), 0);
    }
    const real density = blend(splat(1), ray.density, turn_factor, turn.density);
    const real tail = blend(splat(1), ray.tail, turn_tail, turn.tail) / PI;
    const mask none = (density == 0) | (light & invert(past));

    exact r = {splat(0), splat(0), splat(0), splat(0), splat(0), splat(0)};
    const real sign = pick(flip, -1, 1), log_tail = offset + log(tail) - l->alpha * excess;
    r.log_pdf = pick(none, -INF, (base + offset) + log(density / PI) - (1 + l->alpha) * excess);
    r.logit = sign * pick(none, INF, log(1 - exp(log_tail)) - log_tail);
    if (want >= WANT_SLOPE) {
        const real mean = blend(splat(1), ray.d_x, turn_x, turn.d_x) / density;
        r.slope = sign * mean * exp(base - excess);
        r.elasticity = pick(lift + excess > 0, mean * e.x1 * exp(base + lift), r.slope * p.x1);
    }
    if (want >= WANT_GRADIENT) {
        r.d_alpha = blend(ray_factor, ray.d_alpha, turn_factor, turn.d_alpha) / density - excess;
        r.d_beta = sign * blend(ray_factor, ray.d_beta, turn_factor, turn.d_beta) / density;
    }
    return r;
}
