/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Strided arrays reach the other loops a block at a time, as contiguous doubles.
 * Part of loops.h. */

#include <stdlib.h>

static int run(const scl_task *task);

/* Fetching the next block starts while this one is worked. */
static NOINLINE void gather(const scl_task *block, const stable_array *array, double *to)
{
    const size_t n = block->n;
    const stable_array from = scl_array_from(*array, scl_task_first(block));
    const bool narrow = scl_is_packed(&from, STABLE_FLOAT);
    if (from.stride == 0) {
        const real same = splat(scl_array_element(from, 0));
        for (size_t i = 0; i < n; i += LANES)
            store(to + i, n - i, same);
    } else if (narrow || scl_is_packed(&from, STABLE_DOUBLE)) {
        for (size_t i = 0; i < n; i += LANES) {
            const void *place = scl_array_from(from, i).data;
            __builtin_prefetch(scl_array_from(from, i + n).data);
            store(to + i, n - i, narrow ? load_floats(place, n - i) : load(place, n - i));
        }
    } else {
        scl_array_copy(n, from, scl_packed(to, STABLE_DOUBLE));
    }
}

static NOINLINE void deliver(const scl_task *block, const double *y)
{
    const bool narrow = scl_is_packed(block->arrays->y, STABLE_FLOAT);
    if (scl_row_of(block)->y > 1 || !(narrow || scl_is_packed(block->arrays->y, STABLE_DOUBLE))) {
        scl_scatter_y(block, y, STABLE_DOUBLE);
        return;
    }
    const stable_array to = scl_array_from(*block->arrays->y, scl_task_first(block));
    for (size_t i = 0, n = block->n; i < n; i += LANES) {
        __builtin_prefetch(scl_array_from(to, i + n).data, 1);
        if (narrow)
            store_floats(scl_array_from(to, i).data, n - i, load(y + i, n - i));
        else
            store(scl_array_from(to, i).data, n - i, load(y + i, n - i));
    }
}

/* `room` holds the block's inputs and outputs. A value takes its argument's place. */
static int run_block(const scl_task *block, double *room)
{
    const scl_task_row *row = scl_row_of(block);
    scl_task plain = *block;
    double *x = room + row->params * block->n;
    plain.arrays = NULL, plain.x = x, plain.y = row->y == 1 ? x : x + block->n;
    if (row->params) {
        plain.params = (stable_params *)room;
        scl_gather_params(block, (stable_params *)room);
    } else {
        plain.kind = row->base; /* floats are worked as doubles */
    }
    if (row->x)
        gather(block, block->arrays->x, x);
    if (!run(&plain))
        return 0;
    deliver(block, plain.y);
    return 1;
}

/*** Laws that differ in scale and location alone take the standard law's results, and stretch them.
 * A point that would overflow or underflow on the way is left to its own law: its scale becomes
 * NaN. */

typedef struct {
    size_t n;
    double *scale, *loc, *x, *y;
} stretched;

FUNCTION void leave_apart(const stretched *s, size_t i, mask apart)
{
    store(s->scale + i, s->n - i, pick(apart, NOT_A_NUMBER, load(s->scale + i, s->n - i)));
}

FUNCTION void standardize_points(const stretched *s, bool takes_points)
{
    for (size_t i = 0; i < s->n; i += LANES) {
        const size_t left = s->n - i;
        const real scale = load(s->scale + i, left), loc = load(s->loc + i, left);
        mask apart = invert(valid_params(splat(1), splat(0), scale, loc, splat(0)));
        if (takes_points) {
            const real x = load(s->x + i, left), z = (x - loc) / scale;
            apart |= (fabs(z) > 1e300) & (fabs(x) < INF);
            store(s->x + i, left, z);
        }
        leave_apart(s, i, apart);
    }
}

/* A quantile's fn serves for samples too. A density under 1e-300 is allowed to lose its digits. */
FUNCTION void stretch_values(const stretched *s, int fn)
{
    for (size_t i = 0; i < s->n; i += LANES) {
        const size_t left = s->n - i;
        const real scale = load(s->scale + i, left);
        real y = load(s->y + i, left);
        if (fn >= FN_QUANTILE) {
            y = MAD(y, scale, load(s->loc + i, left));
            leave_apart(s, i, fabs(y) == INF);
        } else if (fn == FN_PDF) {
            leave_apart(s, i, (y < DBL_MIN) & (scale < 1e-8));
            y /= scale;
        } else if (fn == FN_LOGPDF) {
            y -= quick_log(scale);
        }
        store(s->y + i, left, y);
    }
}

FUNCTION void stretch_gradients(const stretched *s, int fn)
{
    stable_gradient *g = (stable_gradient *)s->y;
    double *log_scale = s->loc;
    for (size_t i = 0; i < s->n; i += LANES)
        store(log_scale + i, s->n - i,
              fn == FN_LOGPDF ? quick_log(load(s->scale + i, s->n - i)) : splat(0));
    for (size_t i = 0; i < s->n; i++) {
        g[i].logpdf -= log_scale[i];
        g[i].scale /= s->scale[i];
        g[i].x /= s->scale[i];
        g[i].loc = -g[i].x;
    }
}

static int run_apart(const scl_task *block, size_t i, double *y)
{
    scl_task point = scl_task_slice(block, i, 1);
    stable_params params;
    double x = 0;
    scl_gather_params(&point, &params);
    scl_gather_x(&point, &x, STABLE_DOUBLE);
    point.arrays = NULL, point.params = &params, point.x = &x, point.y = y;
    return run(&point);
}

static NOINLINE int run_stretched(const scl_task *block, double *room)
{
    const scl_task_row *row = scl_row_of(block);
    const size_t n = block->n;
    const int fn = row->x ? (int)block->fn : FN_QUANTILE;
    const stretched s = {n, room, room + n, room + 2 * n, room + 3 * n};
    gather(block, &block->arrays->laws->scale, s.scale);
    gather(block, &block->arrays->laws->loc, s.loc);
    if (row->x)
        gather(block, block->arrays->x, s.x);
    standardize_points(&s, fn < FN_QUANTILE);

    scl_task standard = *block;
    standard.kind = row->base, standard.arrays = NULL, standard.x = s.x, standard.y = s.y;
    if (!run(&standard))
        return 0;
    if (row->gradient)
        stretch_gradients(&s, fn);
    else
        stretch_values(&s, fn);
    for (size_t first = 0; first < n; first += LANES) {
        const bool any = any_lane(is_nan(load(s.scale + first, n - first)));
        for (size_t i = first; any && i < n && i < first + LANES; i++)
            if (isnan(s.scale[i]) && !run_apart(block, i, s.y + i * row->y))
                return 0;
    }
    deliver(block, s.y);
    return 1;
}

static int run_arrays(const scl_task *task)
{
    if (task->kind == SCL_EVAL_FLOATS && task->n > 1 &&
        scl_is_packed(task->arrays->x, STABLE_FLOAT) &&
        scl_is_packed(task->arrays->y, STABLE_FLOAT))
        return run_tables(task);
    const scl_task_row *row = scl_row_of(task);
    const size_t width = row->params + row->x + row->y,
                 most = SCL_BLOCK_ROOM / width / LANES * LANES;
    real few[2 * SCL_MAX_OUTPUTS]; /* spares a short call the allocation */
    const bool is_short = task->n <= sizeof few / (width * sizeof(double));
    void *room = is_short ? few : aligned_alloc(sizeof(real), SCL_BLOCK_ROOM * sizeof(double));
    int done = room != NULL;
    for (size_t first = 0; done && first < task->n; first += most) {
        const scl_task block = scl_task_slice(task, first, most);
        done = (row->params && task->law ? run_stretched : run_block)(&block, room);
    }
    if (!is_short)
        free(room);
    return done;
}
