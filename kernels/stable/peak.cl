/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The slope of the log density atop a sharp peak.
 *
 * At small alpha the peak is so narrow, 1e-33 at 0.05, that a rounding in contour.cl's integral is
 * a great slope; and at a tiny beta the mode is a tiny distance. With t in units of rho, the
 * characteristic function is exp(-(t exp(-i theta))^alpha), where
 *     exp(i alpha theta) / rho^alpha = 1 + i beta tan(pi alpha / 2).
 * The slope at x1 = 0 is then known, and the rest is small in proportion to x1:
 *     pi pdf' / rho^2 = sin(2 theta) Gamma(2 / alpha) / alpha + Im Int t (exp(-i x1 t) - 1) cf dt.
 * Both terms are summed by the trapezoid rule in log |t|, the second on the ray arg t = -pi / 4. */

/* Above 1/4 the peak's slopes are under 1,000, so that only a tiny beta needs this. Next to
 * beta = 1 the first term cancels, but there the peak is the saddle's. */
FUNCTION mask sharp_peak(const law *l)
{
    const real lean = fabs(l->beta);
    return ((l->alpha < 0.25) & (lean < 1 - 1e-5)) |
           ((l->alpha < 0.9) & (lean > 0) & (lean < 1e-3));
}

/* Returns `slope` where the point is not atop such a peak. */
OUTLINED real slope_atop_peak(const law *l, real x1, real log_pdf, real slope)
{
    const real m = 1 / l->alpha, sign = copysign(splat(1), x1), lean = sign * l->beta * l->tangent;
    const real log_rho = -0.5 * m * log1p(lean * lean);
    /* Further out, exp(-i x1 t) cuts the integrand off before its peak, and nothing cancels. */
    const real log_x = quick_log(fabs(x1)) + log_rho;
    const mask atop = sharp_peak(l) & (log_x < -m * quick_log(2 * m));
    if (!any_lane(atop))
        return slope;

    /* In g = |t|^alpha the integrands are g^k exp(-g), for k from 2 m to 3 m, and all but
     * exp(-DEPTH) of each lies between these ends. A step is at most 0.2, which leaves 2e-11. */
    enum { DEPTH = 30, STEPS = 512 };
    const real theta = m * atan(lean);
    const cplx tilt = c_turn(-l->alpha * (theta + PI / 4));
    const real high = quick_log((3 * m + DEPTH + sqrt(6 * DEPTH * m)) / tilt.re);
    const real low = quick_log(2 * m) - DEPTH / (2 * m) - sqrt(DEPTH / m);
    const real step = (high - low) / STEPS, reach = pick(atop, exp(MAD(m, high, log_x)), 0);
    real gamma = splat(0), rest = splat(0);
    for (int i = 0; i <= STEPS; i++) {
        const real t = exp(-m * (i * step)), g = exp(high - i * step); /* t over its last value */
        const real a = fmin(reach * t * 0x1.6a09e667f3bcdp-1, 50);     /* i x1 t = a + i a */
        const cplx midway = c_turn(0.5 * a);
        const real drop = expm1(-a), twice = 2 * (1 + drop) * midway.im;
        const cplx change = c_make(MAD(-twice, midway.im, drop), -twice * midway.re);
        rest -= t * t * c_mul(change, c_exp(c_scale(tilt, -g))).re; /* t dt has the factor -i */
        gamma += t * t * exp(-g);
    }
    const real unit = exp(2 * MAD(m, high, log_rho) - log_pdf) * (m * step / PI);
    return pick(atop, sign * MAD(c_turn(2 * theta).im, gamma, rest) * unit, slope);
}
