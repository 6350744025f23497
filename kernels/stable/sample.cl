/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Samples: Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011) into the transform of Chambers,
 * Mallows and Stuck (1976). */

/* Each 32-bit value is the low half of a word, whose high half is ignored. */
FUNCTION void philox(word counter[4], word key0, word key1)
{
    UNROLL
    for (int i = 0; i < 10; i++) {
        const word first = mul_wide(counter[0], 0xD2511F53U);
        const word second = mul_wide(counter[2], 0xCD9E8D57U);
        counter[0] = (second >> 32) ^ counter[1] ^ key0;
        counter[1] = second;
        counter[2] = (first >> 32) ^ counter[3] ^ key1;
        counter[3] = first;
        key0 += 0x9E3779B9U;
        key1 += 0xBB67AE85U;
    }
}

/* (k + 1/2) / 2^52 for the leading 52 bits k: never 0 or 1. */
FUNCTION real uniform(word bits)
{
    return from_bits((bits >> 12) | 0x3ff0000000000000U) - (1 - 0x1p-53);
}

/* Sample `index` of stream `seed`. The counter is (index, 0) and the key is `seed`, low words
 * first.
 *
 * The angle is v = pi / 2 - |theta|, with the law reflected when theta < 0, so that nothing cancels
 * in either tail. With C as in contour.cl and C exp(i eps v) = M + i N, and W exponential,
 *     x1 = (M + N cot v) (N / (W sin v))^(-eps / alpha). */
FUNCTION real sample(const law *l, word seed, word index)
{
    word bits[4] = {index, index >> 32, index & 0, index & 0};
    philox(bits, seed, seed >> 32);
    const word angle_bits = (bits[0] << 32) | (bits[1] & 0xffffffffU);
    const real sign = copysign(splat(1), from_bits(angle_bits << 63)), beta = sign * l->beta;
    const real v = HALF_PI * uniform(angle_bits);
    const real w = -quick_log(uniform((bits[2] << 32) | (bits[3] & 0xffffffffU)));

    const cplx c = power_factor(l, beta, l->secant);
    const cplx turn = c_turn(v), part = c_turn(0.5 * l->eps * v);
    const cplx change = c_mul(c, c_scale(c_make(-part.im, part.re), part.im + part.im));
    const real ratio = (c.im + change.im) / (w * turn.im);
    const real rest = MAD(ratio * w, turn.re, change.re), factor = c.re + rest;
    const real power = l->sample_power * quick_log(ratio);

    const mask near_one = fabs(l->eps) < 1 - ALPHA_PINNED; /* x1 - beta tan a would cancel */
    real x = splat(0);
    if (any_lane(near_one)) {
        const real centre = power_factor(l, beta, l->secant_less_tangent).re + rest;
        const real x0 = sign * MAD(factor, expm1(power), centre);
        x = MAD(x0 + l->form * form_shift(l), l->scale, l->loc);
    }
    if (any_lane(invert(near_one))) {
        const real root = exp(0.5 * power); /* overflows only if the sample does */
        const real loc = MAD((l->form - 1) * form_shift(l), l->scale, l->loc);
        x = pick(near_one, x, MAD(sign * factor * root * l->scale, root, loc));
    }
    return x;
}
