/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the kernels of lib/opencl/job.c share. GRADIENT is 0 or 1; EXACT is 0, or 1 or 2 for
 * a program with the exact evaluator of values or of quantiles. */

/* clang-format off */
#include "kernels/core/real.cl"
#include "kernels/core/layout.cl"
#include "kernels/core/total.cl"
#include "kernels/opencl/layout.cl"
#include "kernels/stable/common.cl"
#include "kernels/stable/integral.cl"
/* clang-format on */

#define TASK_ARGUMENTS                                                                             \
    ulong first, ulong end, const device_task task, global const double *params,                   \
        global const double *x, global const double *weights, global double *y,                    \
        global const double *restrict table, global uint *count, global uint *misses

#define MISS_COUNT (count + 2 * task.count_at)
#define NOTE_MISS(item) (misses[atomic_inc(MISS_COUNT)] = (uint)(item))

FUNCTION law task_law(const device_task *task)
{
    const law_constants constants = task->constants;
    return law_from_constants(&constants);
}

/* The law of point i: its own if there are `params`, and else the task's. */
FUNCTION law point_law(const device_task *task, global const double *params, ulong i, mask *valid)
{
    *valid = 1;
    if (!params)
        return task_law(task);
    global const double *p = params + task->params_at + 5 * i;
    return checked_law(p[0], p[1], p[2], p[3], *(global const int *)(p + 4), valid);
}

/* A point's outputs: a value, or the members of stable_gradient. */
enum { OUTPUTS = GRADIENT ? 6 : 1 };

typedef union {
    double member[OUTPUTS];
#if GRADIENT
    double2 pair[OUTPUTS / 2];
#endif
} outcome;

#if GRADIENT
FUNCTION outcome outcome_of(gradient g)
{
    const outcome o = {{g.log_pdf, g.alpha, g.beta, g.scale, g.loc, g.x}};
    return o;
}
#else
FUNCTION outcome outcome_of(double value)
{
    const outcome o = {{value}};
    return o;
}
#endif

FUNCTION void store_outcome(global double *y, ulong i, const outcome *o)
{
    global double *to = y + OUTPUTS * i;
#if GRADIENT
    if ((uintptr_t)y % sizeof(double2) == 0) { /* wide stores halve the traffic to the cache */
        UNROLL
        for (int k = 0; k < OUTPUTS / 2; k++)
            ((global double2 *)to)[k] = o->pair[k];
        return;
    }
#endif
    UNROLL
    for (int k = 0; k < OUTPUTS; k++)
        to[k] = o->member[k];
}

enum { ROWS = GRADIENT ? GRADIENT_ROWS : 1 };

/* The first member is NaN for a miss. */
FUNCTION outcome from_table(const device_task *task, const law *l, int fn,
                            global const double *restrict table, double x)
{
    const lookup at = locate(fn, l, task->origin, x);
    const uint panel = ((global const ushort *)table)[at.slot];
    global const double *column = table + PANEL_AT(panel, ROWS * ROW_SIZE);
    double value[ROWS];
    UNROLL
    for (uint r = 0; r < ROWS; r++) {
        double row[ROW_SIZE];
        UNROLL
        for (uint k = 0; k < ROW_SIZE; k++)
            row[k] = column[(r * ROW_SIZE + k) * TILE_PANELS];
        value[r] = row_value(row, at.argument);
    }
#if GRADIENT
    return outcome_of(table_gradient(fn, l, &at, value));
#else
    return outcome_of(table_value(fn, l, &at, value[0]));
#endif
}

/* The exact evaluator, in the programs that have it. */
#if EXACT
FUNCTION outcome from_integral(const law *l, mask valid, int fn, double x)
{
#if GRADIENT
    return outcome_of(direct_gradient(fn, l, valid, x));
#elif EXACT == 2
    return outcome_of(direct_quantile(fn, l, valid, x));
#else
    return outcome_of(direct_value(fn, l, valid, x));
#endif
}
#endif
