/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "distances.h"

#include "../dist.h"
#include "../error.h"
#include "ordered.h"
#include "recording.h"

#include <float.h>
#include <stdlib.h>

/* From the log probabilities of the sorted data: of the lower tail in its first half, and of the
 * upper in its second, so that neither end loses digits. */
static scl_distances compare(size_t n, const double *log_tail)
{
    const double size = (double)n;
    scl_distances out = {0, 0};
    for (size_t i = 0; i < n; i++) {
        const double beyond = (double)(i < n / 2 ? i : n - 1 - i), tail = exp(log_tail[i]);
        out.ks = fmax(out.ks, fmax(tail - beyond / size, (beyond + 1) / size - tail));
        out.ad -=
            ((2 * beyond + 1) * log_tail[i] + (2 * (size - beyond) - 1) * log1p(-tail)) / size;
        out.ad -= 1;
    }
    return out;
}

/* In place, and on this thread: the replicates have the others. */
static stable_status evaluate(const stable_dist *dist, stable_fn fn, size_t n, double *values)
{
    const scl_task task = {SCL_EVAL, fn, n, &dist->law, .x = values, .y = values};
    return dist->backend->ops->run(dist->backend, 1, &task);
}

static stable_status measure_exact(const stable_dist *dist, size_t n, const double *x,
                                   scl_distances *out)
{
    scl_ordered data;
    stable_status status = scl_ordered_open(&data, n, x, NULL, 1);
    for (size_t i = 0; status == STABLE_OK && i < n; i++)
        (void)scl_ordered_at(&data, i);
    if (status == STABLE_OK)
        status = evaluate(dist, STABLE_LOGCDF, n / 2, data.x);
    if (status == STABLE_OK)
        status = evaluate(dist, STABLE_LOGSF, n - n / 2, data.x + n / 2);
    if (status == STABLE_OK)
        *out = compare(n, data.x);
    scl_ordered_close(&data);
    return status;
}

/* `cells` has room for n intervals, and `room` for 3 n values. */
static stable_status measure_coarse(const stable_dist *dist, const scl_coarse *coarse,
                                    const scl_points *points, scl_interval *cells, double *room,
                                    scl_distances *out)
{
    const size_t n = points->n;
    double *log_tail = room, *ends = room + n, limits[2];
    stable_fn fn;
    stable_status status = scl_truncated_tail(dist, coarse->truncation, &fn, limits);
    bool plain;
    for (size_t i = 0; status == STABLE_OK && i < n; i++) {
        status = scl_coarse_read(coarse, points, i, &cells[i], &plain);
        cells[i].weight = 1;
    }
    if (status != STABLE_OK)
        return status;
    const size_t count = scl_intervals_merge(n, cells);
    for (size_t k = 0; k < count; k++)
        ends[2 * k] = cells[k].lower, ends[2 * k + 1] = cells[k].upper;
    status = evaluate(dist, fn, 2 * count, ends);
    for (size_t k = 0, i = 0; k < count; k++) {
        for (size_t j = 0; j < (size_t)cells[k].weight; j++, i++) {
            const double share = ((double)j + 0.5) / cells[k].weight;
            const double value = ends[2 * k] + share * (ends[2 * k + 1] - ends[2 * k]);
            const double tail =
                (i < n / 2 ? value - limits[0] : limits[1] - value) / (limits[1] - limits[0]);
            log_tail[i] = log(fmin(fmax(tail, DBL_EPSILON), 1 - DBL_EPSILON));
        }
    }
    *out = compare(n, log_tail);
    return status;
}

stable_status scl_measure(const stable_dist *dist, const scl_coarse *coarse,
                          const scl_points *points, scl_distances *out)
{
    if (coarse->tick == 0 && !scl_is_censored(coarse, points))
        return measure_exact(dist, points->n, points->x, out);
    scl_interval *cells = calloc(points->n, sizeof *cells);
    double *room = calloc(points->n, 3 * sizeof *room);
    const stable_status status = cells && room
                                     ? measure_coarse(dist, coarse, points, cells, room, out)
                                     : scl_fail_memory("a test");
    free(cells);
    free(room);
    return status;
}
