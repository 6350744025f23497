/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Points that a quick method left as NaN, gathered into whole vectors for a slower one.
 * Part of loops.h. */

/* Points go through each stage a block at a time, so that many short chains of work overlap. */
enum { BLOCK = 128, BLOCK_VECTORS = BLOCK / LANES };

typedef struct {
    size_t count;
    double x[2 * BLOCK]; /* copies, since the task's y may be its x */
    size_t place[2 * BLOCK];
} misses;

/* Notes the NaN lanes of `value`, which came from `count` or more points from the ith on. */
FUNCTION void note_misses(misses *m, size_t i, size_t count, real x, real value)
{
    if (!any_lane(is_nan(value)))
        return;
    double xs[LANES], values[LANES];
    store(xs, LANES, x);
    store(values, LANES, value);
    size_t kept = m->count;
    for (size_t lane = 0; lane < LANES && lane < count; lane++) {
        m->x[kept] = xs[lane], m->place[kept] = i + lane;
        kept += isnan(values[lane]) ? 1 : 0;
    }
    m->count = kept;
}

/* Stores the results of the misses from the ith on: a vector for each of the task's outputs. Those
 * that are NaN again are moved down to follow the `kept` before them, and the new number returned.
 */
FUNCTION size_t settle(misses *m, const scl_task *task, size_t i, const void *results, size_t kept)
{
    const double *y = results;
    const size_t outputs = outputs_of(task), count = m->count - i < LANES ? m->count - i : LANES;
    for (size_t lane = 0; lane < count; lane++) {
        const size_t place = m->place[i + lane];
        for (size_t k = 0; k < outputs; k++)
            put_result(task, place * outputs + k, y[k * LANES + lane]);
        m->x[kept] = m->x[i + lane], m->place[kept] = place;
        kept += isnan(y[lane]) ? 1 : 0;
    }
    return kept;
}

/* The last resort. */
static NOINLINE void integrate_misses(misses *m, const scl_task *task)
{
    const size_t outputs = outputs_of(task);
    double y[LANES * GRADIENT_SIZE];
    scl_task part = *task;
    for (size_t i = 0; i < m->count; i += LANES) {
        part.n = m->count - i < LANES ? m->count - i : LANES, part.x = m->x + i, part.y = y;
        task->law->tables->shape.family->integrate(&part);
        for (size_t k = 0; k < part.n; k++)
            for (size_t j = 0; j < outputs; j++)
                put_result(task, m->place[i + k] * outputs + j, y[k * outputs + j]);
    }
    m->count = 0;
}
