/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Integrals of exp(E(z)) along a contour, for the standard law.
 *
 * With z = i t, the inversion of the characteristic function reads
 *     pdf = Im Int exp(E) dz / pi,   sf = (arg z at 0 + Im Int exp(E) dz / z) / pi,
 *     E(z) = -x1 z + C z^alpha,      C = beta / cos a - (1 + beta) exp(-i a),   a = pi alpha / 2,
 * along any path from 0 into the valley of E. (Zolotarev's integral is the steepest one.)
 * Its two terms cancel near alpha = 1, so E is taken about a point z_r of the path:
 *     E(z_r Z) = P Z + Q B(Z),   B(Z) = (Z^alpha - Z) / eps,   P = E(z_r),   Q = eps C z_r^alpha,
 * in which all is smooth through alpha = 1. The derivatives of E in x, alpha and beta are sums of
 * Z, B and dB/d eps, so three more moments give the whole gradient. */

/* What a caller needs; each level includes those below. */
enum { WANT_VALUES, WANT_SLOPE, WANT_GRADIENT };

/* E for one law and point, reflected so that the tail to be found is the upper one. */
typedef struct {
    real alpha, eps, sine, cosine, beta, x0, x1;
    real lift;  /* x stands for x exp(lift), which a double cannot hold */
    cplx c, c0; /* C, and C - beta tan a */
} exponent;

/* E about z_r = exp(w). */
typedef struct {
    cplx w, p, q;
    mask near;                 /* eps w is small, and P is made from x0 */
    cplx z, power, bend, rate; /* z_r, z_r^alpha, B(z_r), dB/d eps; only `power` always holds */
} frame;

/* Int exp(E) dZ / Z times 1, Z, Z^2, Z B and Z dB/d eps. */
typedef struct {
    real tail; /* the imaginary part alone */
    cplx density, linear, bend, rate;
} moments;

/* (exp(x) - 1 - x) / x^2 = sum of x^k / (k + 2)!, to 1e-17 for |x| < SERIES_LIMIT. */
#define SERIES_LIMIT 0.5
enum { SERIES_TERMS = 13 };
CONSTANT double exp_series[SERIES_TERMS] = {
    1.0 / 2,         1.0 / 6,          1.0 / 24,         1.0 / 120,     1.0 / 720,
    1.0 / 5040,      1.0 / 40320,      1.0 / 362880,     1.0 / 3628800, 1.0 / 39916800,
    1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};

/* Sets B and dB/d eps at Z = exp(w), given Z and Z^alpha. Returns where eps w is small. */
FUNCTION mask bend_at(real eps, cplx w, cplx z, cplx power, cplx *bend, cplx *rate)
{
    const real inverse = 1 / eps;
    const cplx x = c_scale(w, eps);
    const real norm = c_norm(x);
    const mask near = norm < SERIES_LIMIT * SERIES_LIMIT;
    *bend = c_scale(c_sub(power, z), inverse);
    *rate = c_scale(c_sub(c_mul(power, w), *bend), inverse);
    if (any_lane(near)) {
        real high = splat(0), low = splat(0); /* the series, modulo x's minimal polynomial */
        UNROLL
        for (int k = SERIES_TERMS - 1; k >= 0; k--) {
            const real next = MAD(-norm, high, splat(exp_series[k]));
            high = MAD(x.re + x.re, high, low);
            low = next;
        }
        const cplx second = c_scale_add(x, high, c_real(low));
        const cplx first = c_mul_add(x, second, c_real(splat(1))), zw = c_mul(z, w);
        *bend = c_pick(near, c_mul(zw, first), *bend);
        *rate = c_pick(near, c_mul(c_mul(zw, w), c_sub(first, second)), *rate);
    }
    return near;
}

FUNCTION exponent make_exponent(const law *l, point p, real lift, mask flip)
{
    const real sign = pick(flip, -1, 1), beta = sign * l->beta;
    const exponent e = {l->alpha,
                        l->eps,
                        l->sine,
                        l->cosine,
                        beta,
                        sign * p.x0,
                        sign * p.x1,
                        lift,
                        power_factor(l, beta, l->secant),
                        power_factor(l, beta, l->secant_less_tangent)};
    return e;
}

/* z_r may overflow where E does not, so x1 z_r is made from its square root. */
OUTLINED frame make_frame(const exponent *e, cplx w)
{
    frame f;
    const real root = exp(0.5 * (w.re + e->lift)), high = e->alpha * w.re, size = exp(high);
    const cplx turn = c_turn(w.im);
    f.w = w;
    f.z = c_scale(turn, pick(e->lift > 0, 0, root * root));
    f.power = c_scale(c_turn(e->alpha * w.im), MAD(size, fma(e->alpha, w.re, -high), size));
    f.near = bend_at(e->eps, w, f.z, f.power, &f.bend, &f.rate);
    const cplx d = c_scale(e->c, e->eps);
    f.q = c_mul(d, f.power);
    f.p = c_pick(f.near, c_mul_add(c_sub(e->c0, c_real(e->x0)), f.z, c_mul(d, f.bend)),
                 c_scale_add(turn, -(e->x1 * root) * root, c_mul(e->c, f.power)));
    return f;
}

FUNCTION moments no_moments(void)
{
    const cplx zero = c_real(splat(0));
    const moments m = {splat(0), zero, zero, zero, zero};
    return m;
}

typedef struct {
    real z, bend, rate;
} ray_node;

/* bend_at() for a real w. */
FUNCTION ray_node ray_node_at(const exponent *e, real w)
{
    const real x = e->eps * w, z = exp(w), power = exp(e->alpha * w), inverse = 1 / e->eps;
    const mask near = fabs(x) < SERIES_LIMIT;
    ray_node node = {z, (power - z) * inverse, splat(0)};
    node.rate = (power * w - node.bend) * inverse;
    if (any_lane(near)) {
        real second = splat(exp_series[SERIES_TERMS - 1]);
        UNROLL
        for (int k = SERIES_TERMS - 2; k >= 0; k--)
            second = MAD(second, x, splat(exp_series[k]));
        const real first = MAD(x, second, splat(1));
        node.bend = pick(near, z * w * first, node.bend);
        node.rate = pick(near, z * w * w * (first - second), node.rate);
    }
    return node;
}

/* Adds the ray Z = exp(-s), s > 0, by one of the rules in rules.cl. A node depends on alpha alone,
 * so lanes that share it compute LANES nodes at once. */
FUNCTION void add_ray(const exponent *e, const frame *f, int first, int last, real use, int want,
                      moments *m)
{
    const real stretch = 1 / fmax(e->alpha, 1);
    const int shared = LANES > 1 && !any_lane(e->alpha != lane_of(e->alpha, 0));
    ray_node node = {splat(0), splat(0), splat(0)};
    ray_node batch = {splat(0), splat(0), splat(0)};
    for (int k = first; k < last; k++) {
        if (shared) {
            const int lane = k % LANES;
            if (lane == 0)
                batch = ray_node_at(e, -lanes_from(ray_nodes + k) * stretch);
            node.z = lane_of(batch.z, lane), node.bend = lane_of(batch.bend, lane);
            node.rate = lane_of(batch.rate, lane);
        } else {
            node = ray_node_at(e, -ray_nodes[k] * stretch);
        }
        const cplx height = c_exp(c_scale_add(f->p, node.z, c_scale(f->q, node.bend)));
        const real weight = ray_weights[k] * stretch * use, step = weight * node.z;
        m->tail = MAD(height.im, weight, m->tail);
        m->density = c_scale_add(height, step, m->density);
        if (want >= WANT_SLOPE)
            m->linear = c_scale_add(height, step * node.z, m->linear);
        if (want >= WANT_GRADIENT) {
            m->bend = c_scale_add(height, step * node.bend, m->bend);
            m->rate = c_scale_add(height, step * node.rate, m->rate);
        }
    }
}

/* Whether a lane takes the rules of this class. */
FUNCTION mask in_class(const exponent *e, int rule)
{
    return (e->alpha < rule_alpha[rule]) & (e->alpha >= rule_alpha[rule + 1]);
}

/* The straight path from 0 to z_r. */
FUNCTION moments along_ray(const exponent *e, const frame *f, int want)
{
    moments m = no_moments();
    for (int rule = 0; rule < RULE_CLASSES; rule++) {
        const mask use = in_class(e, rule);
        if (any_lane(use))
            add_ray(e, f, ray_first[rule], ray_first[rule + 1], pick(use, 1, 0), want, &m);
    }
    m.tail += f->w.im;
    return m;
}

/* The path Z = (1 + i sinh t)^k from a saddle on the real axis, where E = -depth, until E has
 * fallen by 42 more. It is the steepest path for alpha = 2 and 1/2, and osculates it between.
 * The moments are divided by exp(-depth). */
FUNCTION moments past_saddle(const exponent *e, cplx p, cplx q, mask active, int want)
{
    const real k = fmin(3 / (1 + e->alpha), 2), depth = -p.re;
    const real reach = sqrt(42 / (depth * fmin(e->alpha / fmax(-e->eps, 0.01), 1)));
    const real length = quick_log(reach + sqrt(MAD(reach, reach, splat(1))));
    moments m = no_moments();
    for (int rule = 0; rule < RULE_CLASSES; rule++) {
        const mask use = active & in_class(e, rule);
        if (!any_lane(use))
            continue;
        for (int i = saddle_first[rule]; i < saddle_first[rule + 1]; i++) {
            const real grow = exp(length * saddle_nodes[i]), shrink = 0.5 / grow;
            const real y = 0.5 * grow - shrink, modulus = 0.5 * grow + shrink;
            const cplx w = c_scale(c_make(quick_log(modulus), atan(y)), k);
            const cplx z = c_exp(w);
            cplx bend, rate;
            bend_at(e->eps, w, z, c_exp(c_scale(w, e->alpha)), &bend, &rate);
            const cplx height = c_exp(c_mul_add(p, z, c_mul_add(q, bend, c_real(depth))));
            const real weight = pick(use, saddle_weights[i] * length * k / modulus, 0);
            const cplx share = c_mul(height, c_make(y * weight, weight)), step = c_mul(share, z);
            m.tail += share.im;
            m.density = c_add(m.density, step);
            if (want >= WANT_SLOPE)
                m.linear = c_mul_add(step, z, m.linear);
            if (want >= WANT_GRADIENT) {
                m.bend = c_mul_add(step, bend, m.bend);
                m.rate = c_mul_add(step, rate, m.rate);
            }
        }
    }
    return m;
}

/* A piece of the path's share of pi sf, and of pi pdf and its derivatives over |z_r|. */
typedef struct {
    real tail, density, d_alpha, d_beta;
    real d_x; /* over |z_r| once more */
} piece;

/* The derivative of the density's integral for a parameter that moves C0 at the rate `c0`,
 * eps C at `d`, C at `c`, x1 - x0 at `shift`, and alpha at `alpha`. It holds x1 still for a pinned
 * law, and else x0. */
FUNCTION cplx moved(const exponent *e, const frame *f, const moments *m, cplx c0, cplx d, cplx c,
                    real shift, double alpha)
{
    const cplx own_d = c_scale(e->c, e->eps * alpha), own_c = c_scale(e->c, splat(alpha));
    const cplx at_x0 = c_mul_add(c0, f->z, c_mul_add(d, f->bend, c_mul(own_d, f->rate)));
    const cplx at_x1 = c_mul(c_mul_add(own_c, f->w, c), f->power);
    const mask hold_x1 = e->alpha < ALPHA_PINNED;
    const cplx p = c_pick(f->near, c_pick(hold_x1, c_scale_add(f->z, shift, at_x0), at_x0),
                          c_pick(hold_x1, at_x1, c_scale_add(f->z, -shift, at_x1)));
    const cplx q = c_mul(c_mul_add(own_d, f->w, d), f->power);
    return c_mul_add(p, m->linear,
                     c_mul_add(q, m->bend, c_mul(c_scale(f->q, splat(alpha)), m->rate)));
}

OUTLINED piece finish_piece(const exponent *e, const frame *f, const moments *m, int want)
{
    const cplx turn = c_turn(f->w.im);
    piece s = {m->tail, c_mul(turn, m->density).im, splat(0), splat(0), splat(0)};
    if (want >= WANT_SLOPE)
        s.d_x = -c_mul(c_mul(turn, turn), m->linear).im;
    if (want >= WANT_GRADIENT) {
        const real sine = e->sine, cosine = e->cosine, beta = e->beta, eps = e->eps;
        const cplx unit = c_make(-cosine, sine), c_beta = c_add(unit, c_real(1 / cosine));
        const cplx c0_beta = c_add(unit, c_real(cosine / (1 + sine)));
        s.d_beta =
            c_mul(turn, moved(e, f, m, c0_beta, c_scale(c_beta, eps), c_beta, sine / cosine, 0)).im;

        /* The derivative of eps / cos a cancels near alpha = 1, where its series serves. */
        const real y = HALF_PI * eps, tangent_rate = HALF_PI / (cosine * cosine);
        const real ratio_rate =
            pick(fabs(y) < 0.003, -y * MAD(y * y, splat(7.0 / 90), splat(1.0 / 3)),
                 (cosine + y * sine) / (cosine * cosine));
        const cplx spin = c_scale(c_make(sine, cosine), HALF_PI * (1 + beta));
        const cplx c0 = c_sub(spin, c_real(HALF_PI * beta / (1 + sine)));
        const cplx d =
            c_scale_add(spin, eps, c_scale_add(unit, 1 + beta, c_real(beta * ratio_rate)));
        const cplx c = c_add(spin, c_real(beta * sine * tangent_rate));
        s.d_alpha = c_mul(turn, moved(e, f, m, c0, d, c, beta * tangent_rate, 1)).im;
    }
    return s;
}
