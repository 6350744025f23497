/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels on floats. They use no double. */

/* clang-format off */
#include "kernels/core/single.cl"
#include "kernels/core/layout.cl"
#include "kernels/core/complex.cl"
#include "kernels/core/cell.cl"
#include "kernels/core/random.cl"
#include "kernels/stable/transform.cl"
#include "kernels/opencl/float_layout.cl"
/* clang-format on */

/*** Values */

/* The argument takes no arithmetic, so it is exact, subnormal or not. */
FUNCTION float float_value(global const uint *restrict entries, global const float *restrict cells,
                           uint bits)
{
    uint entry = entries[bits >> BELOW_ROOT];
    for (int left = BELOW_ROOT - NODE_BITS; left >= 0 && entry >= ENTRY_IS_NODE; left -= NODE_BITS)
        entry = entries[entry - ENTRY_IS_NODE + (bits >> left) % (1 << NODE_BITS)];
    const uint k = (entry >> ENTRY_K_SHIFT) & ENTRY_K_MASK;
    const float t = as_float(((bits << (23 - k)) & 0x7fffffU) | as_uint(1.0f)) - 1.5f;
    global const float *column = cells + CELL_AT(entry % MOST_FLOAT_CELLS);
    float term[CELL_TERMS];
    UNROLL
    for (int j = 0; j < CELL_TERMS; j++)
        term[j] = column[j * TILE_CELLS];
    return cell_value(term, t) * as_float(entry & ENTRY_EXPONENT);
}

enum { AHEAD = 4 }; /* points that a work-item has on their way from memory at once */

/* `most` caps a probability, which may round to just above 1. */
kernel void look_up(ulong first, ulong end, global const uint *x, ulong x_at, global float *y,
                    ulong y_at, global const uint *restrict entries, uint cells_at, float most)
{
    global const float *cells = (global const float *)entries + cells_at;
    const uint step = (uint)get_global_size(0), count = (uint)(end - first);
    x += x_at + first, y += y_at + first;
    for (uint i = (uint)get_global_id(0); i < count; i += AHEAD * step) {
        uint bits[AHEAD];
        UNROLL
        for (uint j = 0; j < AHEAD; j++)
            bits[j] = i + j * step < count ? x[i + j * step] : 0;
        UNROLL
        for (uint j = 0; j < AHEAD; j++) {
            const float value = float_value(entries, cells, bits[j]);
            if (i + j * step < count)
                y[i + j * step] = value > most ? most : value;
        }
    }
}

/*** Samples. They take the same random bits as sample.cl, and keep each small quantity's digits. */

/* The uniform (k + 1/2) / 2^52 of the leading 52 bits k, times 2^53. */
FUNCTION long odd_part(word bits)
{
    return (long)(bits >> 11 | 1);
}

FUNCTION float exponential(word bits)
{
    const int high = (long)bits < 0;
    const float least = (float)odd_part(high ? ~bits : bits) * 0x1p-53f;
    return high ? -log1p(-least) : -log(least);
}

/* The sample whose standard value is factor exp(power), which may itself be past a float's range.
 */
FUNCTION float place(const float_sampler *s, float factor, float power)
{
    const float k = rint(power * M_LOG2E_F);
    const float rest = (power - k * 0.693359375f) + k * 2.12194440e-4f; /* log 2 in two parts */
    return ldexp(ldexp(factor * s->scale * exp(rest), (int)k + s->exponent) + s->loc, s->unit);
}

FUNCTION float float_sample(const float_sampler *s, word seed, word index)
{
    word bits[2];
    random_words(seed, index, bits);
    const float sign = bits[0] & 1 ? -1 : 1, angle_unit = HALF_PI * 0x1p-53f;
    const float_side side = bits[0] & 1 ? s->side[1] : s->side[0];
    const long angle = odd_part(bits[0]);
    const variate r = transform(c_make(side.re, side.im), s->eps, s->sample_power,
                                (float)angle * angle_unit, exponential(bits[1]));
    if (s->near_one)
        return place(s, sign * centred(&r, side.centre), 0);
    /* Where the factor passes 0 its terms cancel, and a small alpha then magnifies it. */
    const float gap = s->alpha * (float)(angle - side.zero) * angle_unit;
    return place(s, sign * (fabs(gap) < 1 ? side.amplitude * sin(gap) / r.sine : r.factor),
                 r.power);
}

kernel void draw(ulong first, ulong end, global float *y, ulong y_at, const float_sampler sampler,
                 ulong seed, ulong offset)
{
    for (ulong i = first + get_global_id(0); i < end; i += get_global_size(0))
        y[y_at + i] = float_sample(&sampler, seed, offset + i);
}
