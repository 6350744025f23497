/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The isotropic law at one radius, from its Mellin-Barnes integral. See docs/elliptical.md.
 *
 * With x = r / 2, the density of log R at log r is g = int M(s) ds / (2 pi i), where
 *     M(s) = x^-s Gamma((d + s) / 2) Gamma(1 - s / alpha) / (Gamma(d / 2) Gamma(1 - s / 2)),
 * on a path that rises through -d < s < alpha. M / s gives sf right of 0, and -cdf left of it.
 * The path is a hyperbola through the saddle, s = c + width (i sinh t + lean (cosh t - 1)), and the
 * rule is the trapezoid in t. It follows gamma.cl. */

/* The integrand is analytic, and does not grow, within pi / 8 of the path's direction, so the error
 * is exp(-2 pi (pi / 8) / step). Over 30,000 points this left rounding alone; 0.09 failed. */
#define BARNES_STEP 0.0625
#define BARNES_END 1e-38 /* the squared size of a node that no longer counts, beside the first */
enum { BARNES_NODES = 200 }; /* no path needs 120 */

/* Above this the pole at alpha nearly meets the zero at 2, which would cost a digit or more past
 * the Gaussian's bulk. There its part is taken out of M, and added in closed form. */
#define NEARLY_GAUSSIAN 1.75

enum { RADIAL_DENSITY, RADIAL_TAILS, RADIAL_GRADIENT };

/* A radius, which may overflow or underflow where its logarithm does not. */
typedef struct {
    real alpha, d, r, log_r;
} radial_point;

typedef struct {
    real c, width, lean;
} hyperbola;

/* Rough, but enough to place a path. */
FUNCTION real rough_digamma(real z)
{
    return quick_log(z + 0.5) - 1 / z;
}

FUNCTION real rough_trigamma(real z)
{
    return 1 / (z + 0.5) + 1 / (z * z);
}

/* The slope of log M at c + i height, without its three nearest poles and zeros. */
FUNCTION cplx far_slope(const radial_point *p, real c, real height)
{
    const cplx left = c_make(0.5 * (p->d + c + 1), 0.5 * height);
    const cplx zero = c_make(1.5 - 0.5 * c, -0.5 * height);
    const cplx right = c_log(c_make(1.5 - c / p->alpha, -height / p->alpha));
    const cplx rest = c_scale_add(right, -1 / p->alpha, c_real(LOG_2 - p->log_r));
    return c_scale_add(c_log(c_mul(left, zero)), splat(0.5), rest);
}

/* The path through the saddle between `low` and `high`, of M / s if `tail` is 1. The zero at 2 is
 * left out, so that the path keeps clear of the pole at alpha however weak it is. */
FUNCTION hyperbola find_path(const radial_point *p, real low, real high, double tail)
{
    const real a = p->alpha;
    real place = splat(0), c = place; /* on a logistic scale, as the saddle may hug a pole */
    for (int i = 0; i < 14; i++) {
        const double move = 9.0 / (1 << i);
        c = low + (high - low) / (1 + exp(-place));
        const real slope = 0.5 * (rough_digamma(0.5 * (p->d + c)) + rough_digamma(2 - 0.5 * c)) -
                           rough_digamma(1 - c / a) / a - (tail > 0 ? 1 / c : splat(0));
        place += pick(slope > p->log_r - LOG_2, -move, move);
    }
    hyperbola path;
    path.c = c = (c + 0x1.8p16) - 0x1.8p16; /* so that d + c is exact */
    const real bend = 0.25 * (rough_trigamma(0.5 * (p->d + c)) - rough_trigamma(2 - 0.5 * c)) +
                      rough_trigamma(1 - c / a) / (a * a) + (tail > 0 ? 1 / (c * c) : splat(0));
    path.width = 1.5 / sqrt(bend);

    /* Lean half-way to the steepest descent, as it is where M has fallen by about exp(-50). */
    real height = 8 * path.width;
    cplx slope = far_slope(p, c, height);
    for (int i = 0; i < 3; i++) {
        height = sqrt(50 * height / sqrt(c_norm(slope)));
        slope = far_slope(p, c, height);
    }
    const real lean = -slope.re / (sqrt(c_norm(slope)) + fabs(slope.im));
    path.lean = fmin(fmax(lean, -0.4), 0.4); /* tan(pi / 8) */
    return path;
}

/* Integrals of M / M(c), times powers of s - c; of M / (s M(c)); and of the derivative in alpha. */
typedef struct {
    real power[3], tail, by_alpha[2];
} barnes_sums;

/* `mixing` is the log of Gamma(1 - c / alpha) / Gamma(1 - c / 2). Lanes in `apart` leave out the
 * Gaussian's M, which has 1 for that ratio. */
FUNCTION barnes_sums follow_path(const radial_point *p, hyperbola path, real mixing, mask apart,
                                 int want)
{
    const real start = 0.5 * (p->d + path.c), log_x = p->log_r - LOG_2;
    const real drift = (p->alpha - 2) / (2 * p->alpha), zero = splat(0);
    const cplx log_start = c_real(log(start + GAMMA_SHIFT));
    barnes_sums sums = {{zero, zero, zero}, zero, {zero, zero}};
    mask active = zero < 1;
    for (int k = 0; k < BARNES_NODES && any_lane(active); k++) {
        const real rise = exp(splat(k * BARNES_STEP)), sink = 1 / rise;
        const real odd = 0.5 * path.width * (rise - sink), even = 0.5 * path.width * (rise + sink);
        const cplx step = c_make(path.lean * (even - path.width), odd);
        const cplx s = c_make(path.c + step.re, step.im);
        const cplx ds = c_scale(c_make(path.lean * odd, even), splat(k ? 1 : 0.5));

        const cplx base = c_make(1 - 0.5 * s.re, -0.5 * s.im);
        const gamma_ratio gauss =
            gamma_ratio_at(c_real(start), log_start, c_scale(step, splat(0.5)));
        const gamma_ratio mix =
            gamma_ratio_at(base, c_log(c_plus(base, GAMMA_SHIFT)), c_scale(s, drift));
        const cplx power = c_scale_add(step, -log_x, c_sub(gauss.power, c_real(mixing)));
        const cplx weight = c_mul(gauss.factor, ds);
        const cplx whole = c_mul(c_exp(c_add(power, mix.power)), c_mul(mix.factor, weight));
        cplx term = whole;
        if (any_lane(apart)) {
            const cplx excess = c_mul_add(c_expm1(mix.power), mix.factor, mix.factor_less_one);
            term = c_pick(apart, c_mul(c_exp(power), c_mul(excess, weight)), whole);
        }
        const real size = c_norm(whole) + c_norm(term);
        active &= size > BARNES_END * path.width * path.width;

        term = c_pick(active, term, c_real(zero));
        const cplx first = c_mul(term, step);
        sums.power[0] += term.im;
        sums.power[1] += pick(active, first.im, 0);
        sums.power[2] += pick(active, c_mul(first, step).im, 0);
        if (want == RADIAL_TAILS)
            sums.tail += c_div(term, s).im;
        if (want == RADIAL_GRADIENT) {
            const cplx change = c_mul(whole, c_mul(mix.digamma, s));
            sums.by_alpha[0] += pick(active, change.im, 0);
            sums.by_alpha[1] += pick(active, c_mul(change, step).im, 0);
        }
    }
    return sums;
}

/* Derivatives are in log r. Those of log g have d more in the first, and the same second. */
typedef struct {
    real log_pdf, slope, bend; /* of the point */
    real log_g;
    real by_alpha, by_alpha_slope; /* of log_pdf, for RADIAL_GRADIENT */
    logit_curve tails;             /* of the radius, for RADIAL_TAILS */
} radial_values;

/* The logit, from the log of the `upper` or lower tail and from g over that tail. */
FUNCTION logit_curve radial_logit(mask upper, real log_tail, real hazard, real g_slope)
{
    const real tail = exp(log_tail), sign = pick(upper, -1, 1), rate = hazard / (1 - tail);
    const logit_curve at = {sign * (log_tail - log1p(-tail)), rate,
                            g_slope - sign * rate * (1 - 2 * tail)};
    return at;
}

OUTLINED radial_values radial_evaluate(const radial_point *p, int want)
{
    const real a = p->alpha, d = p->d, n = 0.5 * d, zero = splat(0);
    const real log_x = p->log_r - LOG_2, square = 0.25 * p->r * p->r;
    const mask apart = (a > NEARLY_GAUSSIAN) & (square > n + 1);
    /* The smaller tail, nearly: the mean of log(R / 2) has Euler's constant in it. */
    const mask upper = apart | (log_x > 0.5 * rough_digamma(n) + 0.5772 * (1 / a - 0.5));
    const hyperbola path = want == RADIAL_TAILS
                               ? find_path(p, pick(upper, 0, -d), pick(upper, a, 0), 1)
                               : find_path(p, -d, a, 0);
    const real c = path.c, start = 0.5 * (d + c);
    const real mixing = log_gamma_ratio(1 - 0.5 * c, c * ((a - 2) / (2 * a)));
    const barnes_sums sums = follow_path(p, path, mixing, apart, want);

    /* g = exp(top) (share of the sums + share of the Gaussian). */
    const double unit = BARNES_STEP / PI;
    const real log_m = MAD(-c, log_x, mixing) - log_gamma_ratio(start, -0.5 * c);
    real top = log_m, share = splat(unit), gauss = zero, gauss_tail = zero, gauss_mean = zero;
    if (any_lane(apart)) {
        const real log_gauss = pick(apart, LOG_2 + log_gamma_kernel(n, square), -INF);
        top = pick(apart, pick(a == 2, log_gauss, fmax(log_gauss, log_m)), log_m);
        share = pick(apart & (a == 2), 0, unit * exp(log_m - top));
        gauss = pick(log_gauss == top, 1, exp(log_gauss - top));
        gauss_mean = pick(gauss > 0, 2 * (square - start), 0);
        if (want == RADIAL_TAILS)
            gauss_tail = pick(gauss > 0, 0.5 * gauss / gamma_hazard(n, fmin(square, 1e300)), 0);
    }
    const real g = MAD(share, sums.power[0], gauss), log_sum = log(g);
    const real mean = MAD(share, sums.power[1], gauss * gauss_mean) / g, off = gauss_mean - mean;
    const real spread = sums.power[2] - mean * (2 * sums.power[1] - mean * sums.power[0]);

    radial_values v;
    v.log_g = top + log_sum;
    v.slope = -(d + c) - mean;
    v.bend = MAD(share, spread, pick(gauss > 0, gauss * (off * off - 4 * square), 0)) / g;
    /* Near the origin g and r^d would cancel, so the powers of x are joined first. */
    const real joined = MAD(-(d + c), log_x, mixing) - d * LOG_2 + log_sum;
    v.log_pdf = pick(apart, MAD(-d, p->log_r, v.log_g), joined) + log_gamma(pick(apart, n, start)) -
                MAD(n, splat(LOG_PI), splat(LOG_2));

    const real per_alpha = unit * exp(log_m - v.log_g) / (a * a);
    const real plain = pick(apart, per_alpha, share / (g * a * a));
    v.by_alpha = plain * sums.by_alpha[0];
    v.by_alpha_slope = plain * (mean * sums.by_alpha[0] - sums.by_alpha[1]);

    const real tail = MAD(share, pick(upper, sums.tail, -sums.tail), gauss_tail);
    v.tails = radial_logit(upper, top + log(tail), g / tail, -c - mean);
    return v;
}
