/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Points that a quick method left as NaN, gathered into whole vectors for a slower one.
 * Part of loops.h. */

enum { BLOCK = 256, BLOCK_VECTORS = BLOCK / LANES };

typedef struct {
    size_t count;
    double x[BLOCK]; /* copies, since the task's y may be its x */
    size_t place[BLOCK];
} misses;

/* Notes the NaN lanes of `value`, which came from points i and on. */
FUNCTION void note_misses(misses *m, const scl_task *task, size_t i, real x, real value)
{
    if (!any_lane(is_nan(value)))
        return;
    double xs[LANES], values[LANES];
    store(xs, LANES, x);
    store(values, LANES, value);
    for (size_t lane = 0; lane < LANES && i + lane < task->n; lane++) {
        m->x[m->count] = xs[lane], m->place[m->count] = i + lane;
        m->count += isnan(values[lane]) ? 1 : 0;
    }
}

/* Stores a vector of results, and notes its misses. `value` is used if `g` is NULL. */
FUNCTION void deliver(misses *m, const scl_task *task, size_t i, real x, real value,
                      const gradient *g)
{
    if (g)
        store_gradients(task->y + i * GRADIENT_SIZE, task->n - i, g);
    else
        store(task->y + i, task->n - i, value);
    note_misses(m, task, i, x, g ? g->log_pdf : value);
}

static NOINLINE int mend(misses *m, const scl_task *task, int (*method)(const scl_task *))
{
    double y[BLOCK * GRADIENT_SIZE];
    scl_task part = *task;
    part.n = m->count, part.x = m->x, part.y = y;
    m->count = 0;
    if (!method(&part))
        return 0;
    for (size_t k = 0; k < part.n; k++) {
        if (outputs_of(task) > 1)
            memcpy(task->y + m->place[k] * GRADIENT_SIZE, y + k * GRADIENT_SIZE,
                   sizeof(stable_gradient));
        else
            task->y[m->place[k]] = y[k];
    }
    return 1;
}
