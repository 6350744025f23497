/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The elementary functions of the inner loops, inline. Part of vector.h.
 *
 * A call into SLEEF spills every vector register and keeps neighbouring nodes from overlapping, and
 * distributions do not package its inline form. No result here depends on another lane.
 * tests/tables/elementary.c holds each to the error given. */
#include "elementary_terms.h"

/* Adding this rounds to an integer, which is then in the low bits. */
#define ROUNDER 0x1.8p52
#define LOG_2_HIGH 0x1.62e42fefa39efp-1
#define LOG_2_LOW 0x1.abc9e3b39803fp-56

/* Of an even count of terms. Even and odd ones apart halve the latency. */
FUNCTION real polynomial(const double *terms, int count, real x)
{
    const real square = x * x;
    real even = splat(terms[count - 2]), odd = splat(terms[count - 1]);
    UNROLL
    for (int k = count - 4; k >= 0; k -= 2) {
        even = MAD(even, square, splat(terms[k]));
        odd = MAD(odd, square, splat(terms[k + 1]));
    }
    return MAD(odd, x, even);
}

/* x 2^k, for an integer |k| < 2000. */
FUNCTION real times_power_of_two(real x, real k)
{
#ifdef NATIVE_SCALE
    return (real)NATIVE_SCALE((NATIVE)x, (NATIVE)k);
#else
    const word biased = bits_of(k + (ROUNDER + 2046)), half = biased >> 1;
    return x * from_bits(half << 52) * from_bits((biased - half) << 52);
#endif
}

/* Returns p and sets k, where exp(x) = 2^k (1 + p). Past its clamp exp(x) is 0 or infinite. */
FUNCTION real exp_parts(real x, real *k)
{
    const real held = (real)NATIVE_CLAMP((NATIVE)x, (NATIVE)splat(-800.0), (NATIVE)splat(710.0));
    *k = MAD(held, splat(1 / LOG_2_HIGH), splat(ROUNDER)) - ROUNDER;
    const real r = MAD(*k, splat(-LOG_2_LOW), MAD(*k, splat(-LOG_2_HIGH), held));
    return MAD(polynomial(exp_terms, 10, r), r * r, r);
}

/* To 1.5 ulp, for any x. */
FUNCTION real vector_exp(real x)
{
    real k;
    const real p = exp_parts(x, &k);
    return times_power_of_two(p + 1, k);
}

/* To 3 ulp, for any normal x. Halving keeps 2^k finite. */
FUNCTION real quick_expm1(real x)
{
    real k;
    const real p = exp_parts(x, &k), half = times_power_of_two(splat(0.5), k);
    return 2 * MAD(p, half, half - 0.5);
}

/* To 2 ulp, for any x. */
FUNCTION real quick_log(real x)
{
    /* x = 2^k (1 + f), with 1 + f between 3/4 and 3/2; log(1 + f) = 2 atanh(r). */
    const word biased = (bits_of(x) + (bits_of(splat(1.0)) - bits_of(splat(0.75)))) >> 52;
    const real f = from_bits(bits_of(x) - ((biased - 1023) << 52)) - 1;
    const real k = from_bits(biased | bits_of(splat(ROUNDER))) - (ROUNDER + 1023);
    const real r = f / (2 + f), square = r * r;
    const real rest = MAD(r, MAD(polynomial(log_terms, 8, square), square, -f), k * LOG_2_LOW);
    const real y = MAD(k, splat(LOG_2_HIGH), f + rest);
    const mask odd = invert((x >= DBL_MIN) & (x <= DBL_MAX));
    if (__builtin_expect(any_lane(odd), 0))
        return pick(odd, (real)SLEEF(log, u10)((NATIVE)x), y);
    return y;
}

/* To 2 ulp each, for |angle| <= pi / 4. */
FUNCTION real small_sin_cos(real angle, real *cosine)
{
    const real square = angle * angle;
    *cosine = MAD(MAD(polynomial(cos_terms, 6, square), square, splat(-0.5)), square, splat(1.0));
    return MAD(polynomial(sin_terms, 6, square), square * angle, angle);
}

/* The same for |angle| < 1e9. */
FUNCTION real sin_cos(real angle, real *cosine)
{
    const real shifted = MAD(angle, splat(0x1.45f306dc9c883p-1), splat(ROUNDER));
    const real k = shifted - ROUNDER; /* quarter turns */
    const real r =
        MAD(k, splat(-0x1.1a62633145c07p-54), MAD(k, splat(-0x1.921fb54442d18p+0), angle));
    real small_cosine;
    const word s = bits_of(small_sin_cos(r, &small_cosine)), c = bits_of(small_cosine);
    const word quarter = bits_of(shifted), swap = (s ^ c) & -(quarter & 1);
    *cosine = from_bits(c ^ swap ^ (((quarter + 1) << 62) & SIGN_BIT));
    return from_bits(s ^ swap ^ ((quarter << 62) & SIGN_BIT));
}

/* To 3 ulp, for y and x under 1e307. */
FUNCTION real vector_atan2(real y, real x)
{
    /* The angle from the nearer axis, or past tan(pi / 8) from the diagonal. */
    const mask steep = fabs(y) > fabs(x);
    const real low = pick(steep, fabs(x), fabs(y));
    const real high = fmax(pick(steep, fabs(y), fabs(x)), DBL_TRUE_MIN);
    const mask wide = low > 0x1.a827999fcef32p-2 * high;
    const real r = pick(wide, low - high, low) / pick(wide, low + high, high), square = r * r;
    const real eighth = MAD(polynomial(atan_terms, 12, square), square * r, r) +
                        pick(wide, 0x1.921fb54442d18p-1, 0);
    const real quarter = pick(steep, 0x1.921fb54442d18p+0 - eighth, eighth);
    return copysign(pick(x < 0, 0x1.921fb54442d18p+1 - quarter, quarter), y);
}
