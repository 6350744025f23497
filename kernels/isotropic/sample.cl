/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An elliptical sample: a Gaussian point of covariance 2 shape, times the root of a positive stable
 * variable A with E exp(-t A) = exp(-t^(alpha / 2)). It follows stable/sample.cl and affine.cl. */

/* Two uniform numbers. A point's parts count from 1, since 0 is the stream of one dimension. */
FUNCTION void uniform_pair(word seed, word index, unsigned part, real u[2])
{
    word counter[4] = {index, index >> 32, (index & 0) + part, index & 0};
    philox(counter, seed, seed >> 32);
    UNROLL
    for (int k = 0; k < 2; k++)
        u[k] = uniform((counter[2 * k] << 32) | (counter[2 * k + 1] & 0xffffffffU));
}

/* The root of A, for the index a = alpha / 2, by Kanter's (1975) formula. */
FUNCTION real mixing_root(real a, word seed, word index)
{
    real u[2];
    uniform_pair(seed, index, 1, u);
    const real angle = PI * u[0], per_sine = 1 / c_turn(angle).im;
    const real ratio = c_turn((1 - a) * angle).im * per_sine / -quick_log(u[1]);
    const real rest = exp((1 - a) / (2 * a) * quick_log(pick(a < 1, ratio, 1)));
    return sqrt(c_turn(a * angle).im * per_sine) * rest;
}

/* The Gaussians come in pairs, by the method of Box and Muller (1958). */
FUNCTION void sample_point(const affine *map, real a, word seed, word index, GLOBAL real *y)
{
    for (unsigned k = 0; k < map->d; k += 2) {
        real u[2];
        uniform_pair(seed, index, 2 + k / 2, u);
        const cplx pair = c_scale(c_turn(2 * PI * u[0]), sqrt(-4 * quick_log(u[1])));
        y[k] = pair.re;
        if (k + 1 < map->d)
            y[k + 1] = pair.im;
    }
    shape_point(map, mixing_root(a, seed, index), y);
}
