/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The Chebyshev moments of a fit's data: see lib/fit/bins.h. Part of loops.h. */

enum { MOMENT_CHAINS = 4 }; /* vectors at a time, to hide the latency of the recurrence */

FUNCTION void sum_moments(size_t n, const double *x, const double *weights, scl_frame frame,
                          size_t count, double *moment)
{
    static const double lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const bool logarithmic = frame.middle != 0;
    const double per_half = 1 / frame.half_width, per_middle = logarithmic ? 1 / frame.middle : 0;
    real sums[SCL_MOST_MOMENTS];
    for (size_t k = 0; k < count; k++)
        sums[k] = splat(0.0);
    for (size_t first = 0; first < n; first += MOMENT_CHAINS * LANES) {
        real twice[MOMENT_CHAINS], older[MOMENT_CHAINS], newer[MOMENT_CHAINS];
        UNROLL
        for (size_t c = 0; c < MOMENT_CHAINS; c++) {
            const size_t start = first + c * LANES, i = start < n ? start : 0;
            const real offset = load(x + i, n - i) - frame.anchor;
            const real t = (logarithmic ? log(offset * per_middle) : offset) * per_half;
            older[c] = pick(lanes_from(lane_numbers) + (double)start < (double)n,
                            weights ? load(weights + i, n - i) : splat(1.0), 0.0);
            newer[c] = older[c] * t;
            twice[c] = t + t;
        }
        UNROLL
        for (size_t k = 0; k < count; k++) {
            sums[k] += (older[0] + older[1]) + (older[2] + older[3]);
            UNROLL
            for (size_t c = 0; c < MOMENT_CHAINS; c++) {
                const real next = MAD(twice[c], newer[c], -older[c]);
                older[c] = newer[c];
                newer[c] = next;
            }
        }
    }
    for (size_t k = 0; k < count; k++) {
        double lanes[LANES], sum = 0;
        store(lanes, LANES, sums[k]);
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            sum += lanes[lane];
        moment[k] += sum;
    }
}

/* Each count is compiled apart, so that its sums stay in registers. */
static void add_moments(size_t n, const double *x, const double *weights, scl_frame frame,
                        size_t count, double *moment)
{
    if (count == SCL_MOMENTS)
        sum_moments(n, x, weights, frame, SCL_MOMENTS, moment);
    else
        sum_moments(n, x, weights, frame, SCL_MOST_MOMENTS, moment);
}
