/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "coarse.h"

#include "../error.h"

#include <stdlib.h>

static stable_status refuse(size_t i, double lower, double upper, const char *fault)
{
    if (lower == upper)
        return scl_fail(STABLE_ERR_DATA, "the value at index %zu, %.10g, %s", i, lower, fault);
    return scl_fail(STABLE_ERR_DATA, "the interval at index %zu, from %.10g to %.10g, %s", i, lower,
                    upper, fault);
}

stable_status scl_coarse_read(const scl_coarse *coarse, const scl_points *points, size_t i,
                              scl_interval *interval, bool *plain)
{
    const double x = points->x[i], end = points->upper ? points->upper[i] : x;
    const double *clip = coarse->clip, *kept = coarse->truncation, half = coarse->tick / 2;
    *interval = (scl_interval){0, 0, points->weights ? points->weights[i] : 1};
    *plain = false;
    if (interval->weight == 0)
        return STABLE_OK;
    if (isnan(x) || isnan(end))
        return scl_fail(STABLE_ERR_DATA, "the value at index %zu is NaN; a fit needs numbers", i);
    if (x > end)
        return refuse(i, x, end, "is reversed: its lower end must come first");
    const double lower = x <= clip[0] ? -HUGE_VAL : fmin(x, clip[1]) - half;
    const double upper = end >= clip[1] ? HUGE_VAL : fmax(end, clip[0]) + half;
    if (lower == upper && isinf(lower))
        return refuse(i, x, end, "is empty: it lies beyond all finite numbers");
    interval->lower = fmax(lower, kept[0]);
    interval->upper = fmin(upper, kept[1]);
    if (lower < upper ? interval->lower >= interval->upper : interval->lower > interval->upper)
        return refuse(i, x, end, "is outside the truncation, so it could not have been recorded");
    if (lower < upper && interval->lower == kept[0] && interval->upper == kept[1])
        interval->weight = 0;
    *plain = x == end && interval->lower == x - half && interval->upper == x + half;
    return STABLE_OK;
}

static int compare_intervals(const void *first, const void *second)
{
    const scl_interval *a = first, *b = second;
    if (a->lower != b->lower)
        return a->lower < b->lower ? -1 : 1;
    if (a->upper != b->upper)
        return a->upper < b->upper ? -1 : 1;
    return (a->weight > b->weight) - (a->weight < b->weight); /* so that any qsort sums alike */
}

size_t scl_intervals_merge(size_t n, scl_interval *intervals)
{
    qsort(intervals, n, sizeof *intervals, compare_intervals);
    size_t count = 0;
    for (size_t i = 0; i < n; i++) {
        if (count > 0 && intervals[count - 1].lower == intervals[i].lower &&
            intervals[count - 1].upper == intervals[i].upper)
            intervals[count - 1].weight += intervals[i].weight;
        else
            intervals[count++] = intervals[i];
    }
    return count;
}

/* Ticks such as 1/3 are printed with few digits. So a gap need only be within 1% of a tick from a
 * whole number of them, and gaps too long to tell are passed over. */
double scl_find_tick(size_t n, const double *sorted)
{
    enum { LONGEST = 30, FEWEST_GAPS = 4 };
    double least = HUGE_VAL, length = 0, ticks = 0;
    size_t ties = 0, gaps = 0;
    for (size_t i = 1; i < n; i++) {
        const double gap = sorted[i] - sorted[i - 1];
        ties += gap == 0;
        least = gap > 0 && gap < least ? gap : least;
    }
    for (size_t i = 1; ties > 0 && i < n; i++) {
        const double gap = sorted[i] - sorted[i - 1], count = round(gap / least);
        if (gap == 0 || count > LONGEST)
            continue;
        if (fabs(gap / least - count) > 0.01)
            return 0;
        length += gap, ticks += count, gaps++;
    }
    return gaps >= FEWEST_GAPS ? length / ticks : 0;
}
