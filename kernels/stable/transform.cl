/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The transform of Chambers, Mallows and Stuck (1976), in either precision. It follows complex.cl.
 *
 * The angle is v = pi / 2 - |theta|, with the law reflected when theta < 0, so that nothing cancels
 * in either tail. With C as in contour.cl and C exp(i eps v) = M + i N, and W exponential,
 *     x1 = (M + N cot v) (N / (W sin v))^(-eps / alpha). */

/* Within this of alpha = 1, x1 - beta tan a would cancel, and centred() gives x0 instead. */
#define NEAR_ONE (1 - ALPHA_PINNED)

/* x1 = factor exp(power), and factor = Re C + rest. */
typedef struct {
    real factor, rest, power;
    real sine; /* of v */
} variate;

/* exp(i angle) - 1, for |angle| <= pi / 2. */
FUNCTION cplx turn_less_one(real angle)
{
    real cosine;
    const real sine = small_sin_cos(0.5 * angle, &cosine);
    return c_scale(c_make(-sine, cosine), sine + sine);
}

FUNCTION variate transform(cplx c, real eps, real sample_power, real v, real w)
{
    const cplx turn = turn_less_one(v), change = c_mul(c, turn_less_one(eps * v));
    const real ratio = (c.im + change.im) / (w * turn.im);
    const real rest = MAD(ratio * w, 1 + turn.re, change.re);
    const variate r = {c.re + rest, rest, sample_power * quick_log(ratio), turn.im};
    return r;
}

/* x0, where `centre` is Re C - beta tan a. */
FUNCTION real centred(const variate *r, real centre)
{
    return MAD(r->factor, quick_expm1(r->power), centre + r->rest);
}
