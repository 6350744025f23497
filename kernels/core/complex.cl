/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Complex arithmetic. A small imaginary part keeps its relative accuracy in all of these. */

#define PI 0x1.921fb54442d18p+1
#define HALF_PI 0x1.921fb54442d18p+0
#define LOG_PI 0x1.250d048e7a1bdp+0
#define LOG_2 0x1.62e42fefa39efp-1
#define INF ((double)INFINITY)

typedef struct {
    real re, im;
} cplx;

FUNCTION cplx c_make(real re, real im)
{
    const cplx z = {re, im};
    return z;
}

FUNCTION cplx c_real(real re)
{
    return c_make(re, splat(0));
}

FUNCTION cplx c_add(cplx a, cplx b)
{
    return c_make(a.re + b.re, a.im + b.im);
}

FUNCTION cplx c_sub(cplx a, cplx b)
{
    return c_make(a.re - b.re, a.im - b.im);
}

FUNCTION cplx c_scale(cplx a, real k)
{
    return c_make(a.re * k, a.im * k);
}

/* a k + b */
FUNCTION cplx c_scale_add(cplx a, real k, cplx b)
{
    return c_make(MAD(a.re, k, b.re), MAD(a.im, k, b.im));
}

FUNCTION cplx c_mul(cplx a, cplx b)
{
    return c_make(MAD(a.re, b.re, -(a.im * b.im)), MAD(a.re, b.im, a.im * b.re));
}

/* a b + c */
FUNCTION cplx c_mul_add(cplx a, cplx b, cplx c)
{
    return c_make(MAD(a.re, b.re, MAD(-a.im, b.im, c.re)), MAD(a.re, b.im, MAD(a.im, b.re, c.im)));
}

FUNCTION real c_norm(cplx a)
{
    return MAD(a.re, a.re, a.im * a.im);
}

FUNCTION cplx c_div(cplx a, cplx b)
{
    return c_scale(c_mul(a, c_make(b.re, -b.im)), 1 / c_norm(b));
}

FUNCTION cplx c_pick(mask condition, cplx a, cplx b)
{
    return c_make(pick(condition, a.re, b.re), pick(condition, a.im, b.im));
}

/* exp(i angle) */
FUNCTION cplx c_turn(real angle)
{
    cplx z;
    z.im = sin_cos(angle, &z.re);
    return z;
}

FUNCTION cplx c_exp(cplx a)
{
    return c_scale(c_turn(a.im), exp(a.re));
}
