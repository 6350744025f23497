/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The exponent of the standard law's integrals, and how it changes with alpha and beta.
 * docs/method.md derives all of it.
 *
 *     E(z) = -x1 z + C z^alpha,      C = beta / cos a - (1 + beta) exp(-i a),   a = pi alpha / 2.
 * Its two terms cancel near alpha = 1, so E is taken about a point z_r of the path:
 *     E(z_r Z) = P Z + Q B(Z),   B(Z) = (Z^alpha - Z) / eps,   P = E(z_r),   Q = eps C z_r^alpha,
 * in which all is smooth through alpha = 1. */

/* E for one law and point, reflected so that the tail to be found is the upper one. */
typedef struct {
    real alpha, eps, sine, cosine, beta, x0, x1;
    real lift;  /* x stands for x exp(lift), which a double cannot hold */
    cplx c, c0; /* C, and C - beta tan a */
} exponent;

/* E about z_r = exp(w). */
typedef struct {
    cplx w, p, q;
    cplx turn;                 /* exp(i Im w) */
    mask near;                 /* eps w is small, and P is made from x0 */
    cplx z, power, bend, rate; /* z_r, z_r^alpha, B(z_r), dB/d eps; only `power` always holds */
} frame;

/* (exp(x) - 1 - x) / x^2 = sum of x^k / (k + 2)!, to 1e-16 for |x| < SERIES_LIMIT. Past that limit
 * the plain difference loses under two bits. */
#define SERIES_LIMIT 0.5
#define SERIES_EPS 0.3
enum { SERIES_TERMS = 13 };
CONSTANT double exp_series[SERIES_TERMS] = {
    1.0 / 2,         1.0 / 6,          1.0 / 24,         1.0 / 120,     1.0 / 720,
    1.0 / 5040,      1.0 / 40320,      1.0 / 362880,     1.0 / 3628800, 1.0 / 39916800,
    1.0 / 479001600, 1.0 / 6227020800, 1.0 / 87178291200};

/* Z^alpha - Z cancels where eps w is small. But Q has the factor eps too, so from SERIES_EPS up
 * that costs E no more than the rounding of its terms. */
FUNCTION mask needs_series(real eps, real square_of_eps_w)
{
    return (square_of_eps_w < SERIES_LIMIT * SERIES_LIMIT) & (fabs(eps) < SERIES_EPS);
}

/* Sets B and dB/d eps at Z = exp(w), given Z and Z^alpha. Returns where eps w is small. */
FUNCTION mask bend_at(real eps, cplx w, cplx z, cplx power, cplx *bend, cplx *rate)
{
    const real inverse = 1 / eps;
    const cplx x = c_scale(w, eps);
    const real norm = c_norm(x);
    const mask near = needs_series(eps, norm);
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
    f.w = w, f.turn = turn;
    f.z = c_scale(turn, pick(e->lift > 0, 0, root * root));
    f.power = c_scale(c_turn(e->alpha * w.im), MAD(size, fma(e->alpha, w.re, -high), size));
    f.near = bend_at(e->eps, w, f.z, f.power, &f.bend, &f.rate);
    const cplx d = c_scale(e->c, e->eps);
    f.q = c_mul(d, f.power);
    f.p = c_pick(f.near, c_mul_add(c_sub(e->c0, c_real(e->x0)), f.z, c_mul(d, f.bend)),
                 c_scale_add(turn, -(e->x1 * root) * root, c_mul(e->c, f.power)));
    return f;
}

/* How E changes with a parameter: by p Z + q B + r dB/d eps. */
typedef struct {
    cplx p, q, r;
} change;

/* For a parameter that moves C0 at the rate `c0`, eps C at `d`, C at `c`, x1 - x0 at `shift`, and
 * alpha at `alpha`. It holds x1 still for a pinned law, and else x0. */
FUNCTION change change_of(const exponent *e, const frame *f, cplx c0, cplx d, cplx c, real shift,
                          double alpha)
{
    const cplx own_d = c_scale(e->c, e->eps * alpha), own_c = c_scale(e->c, splat(alpha));
    const cplx at_x0 = c_mul_add(c0, f->z, c_mul_add(d, f->bend, c_mul(own_d, f->rate)));
    const cplx at_x1 = c_mul(c_mul_add(own_c, f->w, c), f->power);
    const mask hold_x1 = e->alpha < ALPHA_PINNED;
    const change by = {c_pick(f->near, c_pick(hold_x1, c_scale_add(f->z, shift, at_x0), at_x0),
                              c_pick(hold_x1, at_x1, c_scale_add(f->z, -shift, at_x1))),
                       c_mul(c_mul_add(own_d, f->w, d), f->power), c_scale(f->q, splat(alpha))};
    return by;
}

FUNCTION change change_with_beta(const exponent *e, const frame *f)
{
    const cplx unit = c_make(-e->cosine, e->sine), c = c_add(unit, c_real(1 / e->cosine));
    const cplx c0 = c_add(unit, c_real(e->cosine / (1 + e->sine)));
    return change_of(e, f, c0, c_scale(c, e->eps), c, e->sine / e->cosine, 0);
}

FUNCTION change change_with_alpha(const exponent *e, const frame *f)
{
    const real sine = e->sine, cosine = e->cosine, beta = e->beta, eps = e->eps;
    /* The derivative of eps / cos a loses 3e-16 / y^2 of itself, and its series y^4 / 25: they
     * cross near 0.003, at 1e-11. */
    const real y = HALF_PI * eps, tangent_rate = HALF_PI / (cosine * cosine);
    const real ratio_rate = pick(fabs(y) < 0.003, -y * MAD(y * y, splat(7.0 / 90), splat(1.0 / 3)),
                                 (cosine + y * sine) / (cosine * cosine));
    const cplx spin = c_scale(c_make(sine, cosine), HALF_PI * (1 + beta));
    const cplx c0 = c_sub(spin, c_real(HALF_PI * beta / (1 + sine)));
    const cplx d = c_scale_add(
        spin, eps, c_scale_add(c_make(-cosine, sine), 1 + beta, c_real(beta * ratio_rate)));
    const cplx c = c_add(spin, c_real(beta * sine * tangent_rate));
    return change_of(e, f, c0, d, c, beta * tangent_rate, 1);
}
