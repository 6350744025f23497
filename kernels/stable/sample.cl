/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Samples in double precision. It follows common.cl. */

#include "kernels/core/random.cl"
#include "kernels/stable/transform.cl"

/* (k + 1/2) / 2^52 for the leading 52 bits k: never 0 or 1. */
FUNCTION real uniform(word bits)
{
    return from_bits((bits >> 12) | 0x3ff0000000000000U) - (1 - 0x1p-53);
}

/* A sample takes three steps, which a CPU runs over a block each, so that their chains overlap. */

typedef struct {
    real sign, v, w;
} sample_inputs;

/* The first word gives the angle, and its last bit the side; the second gives the exponential. */
FUNCTION sample_inputs inputs_at(word seed, word index)
{
    word bits[2];
    random_words(seed, index, bits);
    const sample_inputs in = {copysign(splat(1), from_bits(bits[0] << 63)),
                              HALF_PI * uniform(bits[0]), -quick_log(uniform(bits[1]))};
    return in;
}

FUNCTION variate variate_of(const law *l, const sample_inputs *in)
{
    return transform(power_factor(l, in->sign * l->beta, l->secant), l->eps, l->sample_power, in->v,
                     in->w);
}

FUNCTION real place_variate(const law *l, real sign, const variate *r)
{
    const mask near_one = fabs(l->eps) < NEAR_ONE;
    real x = splat(0);
    if (any_lane(near_one)) {
        const real x0 =
            sign * centred(r, power_factor(l, sign * l->beta, l->secant_less_tangent).re);
        x = MAD(x0 + l->form * form_shift(l), l->scale, l->loc);
    }
    if (any_lane(invert(near_one))) {
        const real root = exp(0.5 * r->power); /* overflows only if the sample does */
        const real loc = MAD((l->form - 1) * form_shift(l), l->scale, l->loc);
        x = pick(near_one, x, MAD(sign * r->factor * root * l->scale, root, loc));
    }
    return x;
}

/* Sample `index` of stream `seed`. */
FUNCTION real sample(const law *l, word seed, word index)
{
    const sample_inputs in = inputs_at(seed, index);
    const variate r = variate_of(l, &in);
    return place_variate(l, in.sign, &r);
}
