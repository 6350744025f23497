/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The choice of a path for contour.cl.
 *
 * Mostly the path is one ray, to the point where E is real and so negative that the rest is
 * nothing. But on the thin side of a law near beta = -1 or alpha = 2, E has a saddle close to the
 * real axis, and a ray would cancel. There the path follows the real axis, which gives the power
 * tail with its small factor Im C, and turns off at the saddle, which gives the light part. */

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
 * between 1 / alpha and 1 + alpha. Past either expression lies under 1e-16 of that. */
FUNCTION real end_depth(real alpha)
{
    return fmax(35 + 1.35 / alpha + 5 / sqrt(alpha), 39 + 2.5 * alpha);
}

/* Where the first of E's two terms reaches the depth, whose logarithm is `goal`. This sets only how
 * many steps the search takes. */
FUNCTION cplx guess_ray_end(const exponent *e, real goal)
{
    const mask small = e->alpha < ALPHA_PINNED;
    const real linear = goal - quick_log(fabs(pick(small, e->x1, e->x0))) - e->lift;
    const real power = goal / e->alpha;
    /* The ray is the imaginary axis at x0 = 0, and sinks like 1 / x0: halfway by about 3. */
    cplx w = c_make(fmin(linear, power), HALF_PI / MAD(e->x0, splat(0.3), splat(1)));
    if (any_lane(small))
        w.im = pick(small, pick(linear < power, 0, atan2(e->c.im, -e->c.re) / e->alpha), w.im);
    return w;
}

/* A ray close to the real axis moves onto it, where the integrand has one sign, if E is deep enough
 * there too. The limit on the angle is where the two rays' measured errors cross. Under 0.1 the
 * depth changes by 1%; above, a longer ray makes up for the cosine, and may fall short by 3 of the
 * depth since its last nodes then have a small sine. */
FUNCTION cplx lower_ray(const exponent *e, cplx w, real depth)
{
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

/* Solves E(exp(w)) = -depth roughly, by Newton's method on log(-E), which is nearly linear in w.
 * Lanes in `axis` stay on the real axis, short of the saddle at `radius`, where E is flat: they
 * start a factor e before it, and stop 0.2 before it, where -E has 96% of the saddle's depth. */
OUTLINED cplx find_ray_end(const exponent *e, real depth, mask axis, real radius, mask active)
{
    enum { MOST_STEPS = 20 }; /* a bound for any input; one or two are usual */
    const real goal = quick_log(depth);
    cplx w = guess_ray_end(e, goal);
    w = c_pick(axis, c_real(fmin(w.re, radius - 1)), w);
    for (int i = 0; i < MOST_STEPS && any_lane(active); i++) {
        const frame f = make_frame(e, w);
        const cplx p = c_pick(axis, c_real(f.p.re), f.p), q = c_pick(axis, c_real(f.q.re), f.q);
        const cplx miss = c_make(MAD(quick_log(c_norm(p)), splat(0.5), -goal), atan2(-p.im, -p.re));
        const cplx step = c_div(c_mul(miss, p), c_add(p, q));
        const real limit = fmin(1 / fabs(step.im), 1); /* more than a radian may leave the valley */
        cplx next = c_scale_add(step, -limit, w);
        next.re = pick(axis, fmin(next.re, radius - 0.2), next.re);
        next.im = fmin(fmax(next.im, 0), PI);
        w = c_pick(active, next, w);
        /* A step from within a tenth leaves about a hundredth, which is 0.4 of the depth. */
        active &= fmax(10 * c_norm(miss), c_norm(step)) > 0.1;
    }
    return lower_ray(e, w, depth);
}

/* The legs of a path. `turn` lacks the factor exp(level), and its z_r is exp(radius). */
typedef struct {
    leg ray, turn;
    real end, radius, level; /* `end` is the ray's log |z_r| */
    mask light;              /* the ray adds to the derivatives alone */
    mask past;               /* there is a turn */
} path;

OUTLINED leg ray_leg(const exponent *e, cplx end, int want)
{
    const frame f = make_frame(e, end);
    const moments m = along_ray(e, &f, want);
    return finish_leg(e, &f, &m, want);
}

/* Sets the level of the turn, from the saddle's radius and the log of its depth. */
OUTLINED leg saddle_leg(const exponent *e, mask past, real radius, real log_depth, int want,
                        real *level)
{
    const frame f = make_frame(e, c_real(pick(past, radius, 0)));
    /* Deeper than this, Laplace's first term has all the digits that a logarithm can show. */
    const double deep = 1e11;
    const real depth = exp(log_depth);
    const mask plain = past & (depth < deep);
    const moments m = past_saddle(e, c_pick(plain, f.p, c_real(splat(-deep))),
                                  c_pick(plain, f.q, c_real(splat(deep))), past, want);
    *level = pick(plain, f.p.re,
                  0.5 * (log(splat(deep)) - log_depth) - pick(fabs(f.p.re) < INF, -f.p.re, depth));
    return finish_leg(e, &f, &m, want);
}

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
        const cplx end =
            c_pick(search, find_ray_end(e, depth, saddle, radius, search), c_real(radius));
        s.ray = ray_leg(e, end, want);
        s.end = end.re;
        UNROLL
        for (int j = 0; j <= ORDERS; j++)
            s.ray.value[j] = pick(s.light, 0, s.ray.value[j]);
    }
    /* The ray's share has the factor Im C, so the less that is, the deeper a saddle still shows.
     * The 3 and the 1.6 leave room for the powers of z that multiply its exponential. */
    s.past = saddle;
    if (any_lane(saddle))
        s.past &= (saddle_depth < depth + 3 - 1.6 * quick_log(e->c.im));
    if (any_lane(s.past))
        s.turn = saddle_leg(e, s.past, radius, log_depth, want, &s.level);
    return s;
}
