/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "recording.h"

#include "../error.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

static stable_status learn_groups(scl_recording *recording, const scl_points *points)
{
    scl_interval *groups = recording->groups = calloc(points->n + 1, sizeof *groups);
    if (!groups)
        return scl_fail_memory("a test");
    size_t count = 0;
    for (size_t i = 0; i < points->n; i++)
        if (points->x[i] <= points->upper[i]) /* the fit will refuse any other */
            groups[count++] = (scl_interval){points->x[i], points->upper[i], 1};
    count = scl_intervals_merge(count, groups);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && groups[i].upper > groups[i + 1].lower)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the interval from %g to %g overlaps the next, so a test cannot tell "
                            "how its replicates would be recorded",
                            groups[i].lower, groups[i].upper);
        if (groups[i].lower < groups[i].upper)
            groups[recording->group_count++] = groups[i];
        else
            recording->exact = true;
    }
    return STABLE_OK;
}

stable_status scl_recording_learn(scl_recording *recording, const scl_coarse *known,
                                  const scl_points *points)
{
    *recording = (scl_recording){.coarse = *known};
    double *sorted = calloc(points->n + 1, sizeof *sorted);
    if (!sorted)
        return scl_fail_memory("a test");
    size_t count = 0;
    for (size_t i = 0; i < points->n; i++)
        if (points->x[i] > known->clip[0] && points->x[i] < known->clip[1])
            sorted[count++] = points->x[i];
    gsl_sort(sorted, 1, count);
    recording->origin = sorted[count / 2];
    if (known->tick == 0 && !points->upper)
        recording->coarse.tick = scl_find_tick(count, sorted);
    free(sorted);
    return points->upper ? learn_groups(recording, points) : STABLE_OK;
}

stable_status scl_truncated_tail(const stable_dist *dist, const double truncation[2], stable_fn *fn,
                                 double limits[2])
{
    const stable_status status = stable_eval(dist, *fn = STABLE_CDF, 2, truncation, limits);
    if (status != STABLE_OK || limits[0] < 0.5)
        return status;
    return stable_eval(dist, *fn = STABLE_SF, 2, truncation, limits);
}

/* Moves each sample to the same quantile of the truncated law. */
static stable_status truncate_samples(const stable_dist *dist, const double kept[2], size_t n,
                                      double *x)
{
    stable_fn fn;
    double limits[2];
    stable_status status = scl_truncated_tail(dist, kept, &fn, limits);
    if (status == STABLE_OK)
        status = stable_eval(dist, STABLE_CDF, n, x, x);
    if (status != STABLE_OK)
        return status;
    for (size_t i = 0; i < n; i++)
        x[i] = limits[0] + x[i] * (limits[1] - limits[0]);
    status = stable_eval(dist, fn == STABLE_CDF ? STABLE_QUANTILE : STABLE_ISF, n, x, x);
    for (size_t i = 0; i < n; i++)
        x[i] = fmin(fmax(x[i], kept[0]), kept[1]);
    return status;
}

/* A value in no group stays exact, or else stands for the gap that it is in. */
static void group(const scl_recording *recording, double *x, double *upper)
{
    const scl_interval *groups = recording->groups;
    size_t next = 0; /* the first group that reaches x */
    for (size_t end = recording->group_count; next < end;) {
        const size_t middle = next + (end - next) / 2;
        if (groups[middle].upper < *x)
            next = middle + 1;
        else
            end = middle;
    }
    const bool last = next == recording->group_count;
    if (!last && groups[next].lower <= *x) {
        *x = groups[next].lower, *upper = groups[next].upper;
    } else if (recording->exact) {
        *upper = *x;
    } else {
        *x = next > 0 ? groups[next - 1].upper : -HUGE_VAL;
        *upper = last ? HUGE_VAL : groups[next].lower;
    }
}

stable_status scl_recording_draw(const scl_recording *recording, const stable_dist *dist,
                                 uint64_t seed, uint64_t offset, size_t n, double *x, double *upper)
{
    const scl_coarse *coarse = &recording->coarse;
    stable_status status = stable_sample(dist, seed, offset, n, x);
    if (status == STABLE_OK && scl_has_limit(coarse->truncation))
        status = truncate_samples(dist, coarse->truncation, n, x);
    for (size_t i = 0; status == STABLE_OK && coarse->tick > 0 && i < n; i++)
        x[i] = recording->origin + coarse->tick * rint((x[i] - recording->origin) / coarse->tick);
    for (size_t i = 0; status == STABLE_OK && recording->groups && i < n; i++)
        group(recording, &x[i], &upper[i]);
    return status;
}
