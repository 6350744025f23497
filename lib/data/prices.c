/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tells a wandering level from a sample by the rank correlation of neighbours (Bartels, 1982),
 * which heavy tails do not disturb. Ranks are counted against a few pivots, so nothing is sorted.
 */
#include "config.h"

#include "signs.h"

#include <math.h>

/* These give a correlation near 0.9 to about 0.01, in a few microseconds. */
enum { PIVOTS = 32, PAIRS = 256 };

/* The kth of `count` places that are spread evenly over n. */
static size_t spread(size_t k, size_t count, size_t n)
{
    return (size_t)((uint64_t)k * n / count);
}

static double rank(double x, const double *pivots, size_t count)
{
    int sum = 0;
    for (size_t k = 0; k < count; k++)
        sum += (x > pivots[k]) - (x < pivots[k]);
    return sum;
}

static double neighbours_correlation(size_t n, const double *x)
{
    const size_t count = n < PIVOTS ? n : PIVOTS, pairs = n - 1 < PAIRS ? n - 1 : PAIRS;
    double pivots[PIVOTS], sum = 0, squares = 0, steps = 0;
    for (size_t k = 0; k < count; k++)
        pivots[k] = x[spread(k, count, n)];
    for (size_t k = 0; k < pairs; k++) {
        const double *pair = x + spread(k, pairs, n - 1);
        const double a = rank(pair[0], pivots, count), b = rank(pair[1], pivots, count);
        sum += a + b;
        squares += a * a + b * b;
        steps += (a - b) * (a - b);
    }
    const double scatter = squares - sum * sum / (2 * (double)pairs);
    return scatter > 0 ? 1 - steps / scatter : 0;
}

static double least_correlation(double n)
{
    /* In a sample the correlation has a standard deviation of 1/sqrt(n), and in one with clusters
     * of volatility up to a third more. */
    const double beyond_chance = 4.35 / sqrt(n + 18);
    /* A random walk falls short of 1 by 5/n, and very seldom by 40/n. A long autoregression with
     * a coefficient up to 0.9 is left to its user. */
    return fmax(beyond_chance, fmin(1 - 40 / n, 0.92));
}

/* Sorted data never turns. Sorted as text it seldom does, and sorted in groups it goes one way at
 * nearly every step. Prices turn at every other step. */
static bool is_sorted(size_t n, const double *x)
{
    size_t rises = 0, falls = 0, turns = 0;
    int heading = 0;
    for (size_t i = 1; i < n; i++) {
        const int step = (x[i] > x[i - 1]) - (x[i] < x[i - 1]);
        rises += step > 0;
        falls += step < 0;
        turns += step * heading < 0;
        heading = step ? step : heading;
    }
    const size_t moves = rises + falls;
    return turns <= 2 + moves / 100 || (rises < falls ? rises : falls) <= moves / 16;
}

bool scl_follow_like_prices(size_t n, const double *x, double *correlation)
{
    *correlation = neighbours_correlation(n, x);
    return *correlation > least_correlation((double)n) && !is_sorted(n, x);
}
