/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Ratios of gamma functions, and the radius's law at alpha = 2. It follows core/complex.cl. */

/* Stirling's series is taken at z + 8, where 8 terms leave 3e-16 for any |arg z| < 5 pi / 8. */
enum { GAMMA_SHIFT = 8, STIRLING_TERMS = 8 };

/* B_2k / (2k (2k - 1)) */
CONSTANT double stirling[STIRLING_TERMS] = {1.0 / 12,    -1.0 / 360,        1.0 / 1260,
                                            -1.0 / 1680, 1.0 / 1188,        -691.0 / 360360,
                                            1.0 / 156,   -3617.0 / 122400.0};

FUNCTION cplx c_plus(cplx a, double b)
{
    return c_make(a.re + b, a.im);
}

FUNCTION cplx c_inverse(cplx a)
{
    return c_scale(c_make(a.re, -a.im), 1 / c_norm(a));
}

FUNCTION cplx c_log(cplx a)
{
    return c_make(0.5 * quick_log(c_norm(a)), atan2(a.im, a.re));
}

FUNCTION cplx c_log1p(cplx a)
{
    return c_make(0.5 * log1p(MAD(a.re, a.re + 2, a.im * a.im)), atan2(a.im, 1 + a.re));
}

FUNCTION cplx c_expm1(cplx a)
{
    const cplx half_turn = c_turn(0.5 * a.im);
    const real rise = expm1(a.re), twice = 2 * half_turn.im * (1 + rise);
    return c_make(MAD(-twice, half_turn.im, rise), twice * half_turn.re);
}

/* Gamma(z + w) / Gamma(z) = exp(power) factor. Both keep their relative digits as w goes to 0. */
typedef struct {
    cplx power, factor, factor_less_one;
    cplx digamma; /* at z + w */
} gamma_ratio;

/* `log_base` is log(z + GAMMA_SHIFT). */
FUNCTION gamma_ratio gamma_ratio_at(cplx z, cplx log_base, cplx w)
{
    /* The rising products of z and z + w, their difference, and the second's derivative. */
    const cplx end = c_add(z, w);
    cplx under = z, over = end, gap = w, rate = c_real(splat(1));
    UNROLL
    for (int k = 1; k < GAMMA_SHIFT; k++) {
        gap = c_mul_add(gap, c_plus(end, k), c_mul(w, under));
        rate = c_mul_add(rate, c_plus(end, k), over);
        under = c_mul(under, c_plus(z, k)), over = c_mul(over, c_plus(end, k));
    }
    /* The series is v P(v^2), with v = 1 / z. `chord` is P's divided difference. */
    const cplx v0 = c_inverse(c_plus(z, GAMMA_SHIFT)), v1 = c_inverse(c_plus(end, GAMMA_SHIFT));
    const cplx square0 = c_mul(v0, v0), square1 = c_mul(v1, v1);
    cplx series = c_real(splat(0)), chord = series, slope = series;
    UNROLL
    for (int k = STIRLING_TERMS - 1; k >= 0; k--) {
        chord = c_mul_add(chord, square0, series);
        series = c_plus(c_mul(series, square1), stirling[k]);
        slope = c_mul(c_plus(slope, (2 * k + 1) * stirling[k]), square1);
    }
    const cplx part = c_mul(w, v0), growth = c_log1p(part), per_over = c_inverse(over);
    const cplx fall = c_mul(c_mul(part, v1), c_mul_add(c_mul(v0, c_add(v0, v1)), chord, series));
    gamma_ratio g;
    g.power = c_mul_add(c_plus(end, GAMMA_SHIFT - 0.5), growth,
                        c_sub(c_mul(w, c_plus(log_base, -1)), fall));
    g.factor = c_mul(under, per_over);
    g.factor_less_one = c_scale(c_mul(gap, per_over), splat(-1));
    g.digamma = c_sub(c_add(log_base, growth),
                      c_mul_add(rate, per_over, c_scale_add(v1, splat(0.5), slope)));
    return g;
}

/* log Gamma(z + w) - log Gamma(z), for z > 0 and w > -min(z, 2). */
OUTLINED real log_gamma_ratio(real z, real w)
{
    const gamma_ratio g = gamma_ratio_at(c_real(z), c_real(log(z + GAMMA_SHIFT)), c_real(w));
    return g.power.re + log(g.factor.re);
}

FUNCTION real log_gamma(real z)
{
    return log_gamma_ratio(splat(1), z - 1);
}

/* log(y^n exp(-y) / Gamma(n)) for y > n, without the cancellation of its three terms. */
FUNCTION real log_gamma_kernel(real n, real y)
{
    const real v = 1 / (n + GAMMA_SHIFT), excess = (y - n) / n;
    real series = splat(0), product = sqrt(n / (2 * PI));
    for (int k = STIRLING_TERMS - 1; k >= 0; k--)
        series = MAD(series, v * v, splat(stirling[k]));
    for (int k = 1; k < GAMMA_SHIFT; k++)
        product *= 1 + (double)k / n;
    const real peak = GAMMA_SHIFT - (n + (GAMMA_SHIFT - 0.5)) * log1p(GAMMA_SHIFT / n);
    return peak + log(product) - v * series - MAD(-n, log1p(fmin(excess, 1e300)), y - n);
}

/* That kernel over the regularized upper incomplete gamma function, for y > n + 1: Legendre's
 * continued fraction. It is slowest at y = n + 1, and there 90 terms leave 1e-17 for n <= 500. */
FUNCTION real gamma_hazard(real n, real y)
{
    real rest = splat(0);
    for (int k = 90; k > 0; k--)
        rest = (double)k * ((double)k - n) / (y - n + (2.0 * k + 1) - rest);
    return y - n + 1 - rest;
}
