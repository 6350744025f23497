/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arrays.h"
#include "blocks.h"

#include <float.h>
#include <math.h>

enum { WIDEST_VECTOR = 8 };

/* `room` holds the block's inputs and outputs. */
static int run_block(const scl_isa *isa, const scl_task *block, double *room)
{
    const scl_task_row *row = scl_row_of(block);
    scl_task plain = *block;
    double *x = room + row->params * block->n;
    plain.arrays = NULL, plain.x = x, plain.y = x + row->x * block->n;
    if (row->params) {
        plain.params = (stable_params *)room;
        scl_gather_params(block, (stable_params *)room);
    } else {
        plain.kind = row->base; /* floats are worked as doubles */
    }
    scl_gather_x(block, x, STABLE_DOUBLE);
    if (!isa->run(&plain))
        return 0;
    scl_scatter_y(block, plain.y, STABLE_DOUBLE);
    return 1;
}

/*** Laws that differ in scale and location alone take the standard law's results, and stretch them.
 * A point that would overflow or underflow on the way is left to its own law. */

typedef struct {
    size_t n;
    double *scale, *loc, *x, *y;
    bool *apart; /* the points that are left */
} stretched;

static void standardize(const stretched *s)
{
    for (size_t i = 0; i < s->n; i++) {
        const double z = (s->x[i] - s->loc[i]) / s->scale[i];
        s->apart[i] |= fabs(z) > 1e300 && fabs(s->x[i]) <= DBL_MAX;
        s->x[i] = z;
    }
}

/* For quantiles and samples. */
static void stretch_points(const stretched *s)
{
    for (size_t i = 0; i < s->n; i++) {
        s->y[i] = s->y[i] * s->scale[i] + s->loc[i];
        s->apart[i] |= fabs(s->y[i]) > DBL_MAX;
    }
}

/* A density under 1e-300 is allowed to lose its digits. */
static void stretch_densities(const stretched *s)
{
    for (size_t i = 0; i < s->n; i++) {
        s->apart[i] |= s->y[i] < DBL_MIN && s->scale[i] < 1e-8;
        s->y[i] /= s->scale[i];
    }
}

static void stretch_log_densities(const stretched *s, size_t outputs)
{
    double log_scale = 0;
    for (size_t i = 0; i < s->n; i++) {
        if (i == 0 || s->scale[i] != s->scale[i - 1])
            log_scale = log(s->scale[i]);
        s->y[i * outputs] -= log_scale;
    }
}

static void stretch_slopes(const stretched *s)
{
    stable_gradient *g = (stable_gradient *)s->y;
    for (size_t i = 0; i < s->n; i++) {
        g[i].scale /= s->scale[i];
        g[i].x /= s->scale[i];
        g[i].loc = -g[i].x;
    }
}

static int run_apart(const scl_isa *isa, const scl_task *block, size_t i, double *y)
{
    scl_task point = scl_task_slice(block, i, 1);
    stable_params params;
    double x = 0;
    scl_gather_params(&point, &params);
    scl_gather_x(&point, &x, STABLE_DOUBLE);
    point.arrays = NULL, point.params = &params, point.x = &x, point.y = y;
    return isa->run(&point);
}

static int run_stretched(const scl_isa *isa, const scl_task *block, double *room)
{
    const scl_task_row *row = scl_row_of(block);
    const size_t n = block->n, first = scl_task_first(block);
    bool apart[SCL_BLOCK_ROOM / SCL_PARAMS_SIZE];
    const stretched s = {n, room, room + n, room + 2 * n, room + 3 * n, apart};
    const stable_laws *laws = block->arrays->laws;
    scl_array_copy(n, scl_array_from(laws->scale, first), scl_packed(s.scale, STABLE_DOUBLE));
    scl_array_copy(n, scl_array_from(laws->loc, first), scl_packed(s.loc, STABLE_DOUBLE));
    scl_gather_x(block, s.x, STABLE_DOUBLE);
    for (size_t i = 0; i < n; i++)
        apart[i] = !(s.scale[i] > 0 && s.scale[i] <= DBL_MAX && fabs(s.loc[i]) <= DBL_MAX);

    const bool gives_points = !row->x || scl_task_table(block) == TABLE_QUANTILE;
    if (!gives_points)
        standardize(&s);
    scl_task standard = *block;
    standard.kind = row->base, standard.arrays = NULL, standard.x = s.x, standard.y = s.y;
    if (!isa->run(&standard))
        return 0;
    if (gives_points)
        stretch_points(&s);
    else if (block->fn == STABLE_PDF)
        stretch_densities(&s);
    else if (block->fn == STABLE_LOGPDF)
        stretch_log_densities(&s, row->y);
    if (row->gradient)
        stretch_slopes(&s);

    for (size_t i = 0; i < n; i++)
        if (apart[i] && !run_apart(isa, block, i, s.y + i * row->y))
            return 0;
    scl_scatter_y(block, s.y, STABLE_DOUBLE);
    return 1;
}

int scl_cpu_run_blocks(const scl_isa *isa, const scl_task *task)
{
    const scl_task_row *row = scl_row_of(task);
    const size_t most =
        SCL_BLOCK_ROOM / (row->params + row->x + row->y) / WIDEST_VECTOR * WIDEST_VECTOR;
    _Alignas(WIDEST_VECTOR * sizeof(double)) double room[SCL_BLOCK_ROOM];
    for (size_t first = 0; first < task->n; first += most) {
        const scl_task block = scl_task_slice(task, first, most);
        if (!(row->params && task->law ? run_stretched : run_block)(isa, &block, room))
            return 0;
    }
    return 1;
}
