/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Kernels that give an outcome for each point. */

#include "kernels/opencl/task.cl"

#if !EXACT
/* A point that misses is noted and not stored, since y may be x. */
FUNCTION void look_up_as(int fn, TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    const uint step = (uint)get_global_size(0), last = (uint)end - 1;
    x += task.x_at;
    uint i = (uint)(first + get_global_id(0));
    for (double next = i <= last ? x[i] : 0; i <= last; i += step) {
        const double argument = next;
        if (i + step <= last) /* on its way from memory while this point is worked */
            next = x[i + step];
        const outcome o = from_table(&task, &l, fn, table, argument);
        if (isnan(o.member[0]))
            NOTE_MISS(i);
        else
            store_outcome(y + task.y_at, i, &o);
    }
}

#define LOOK_UP_AS(fn) look_up_as(fn, first, end, task, params, x, weights, y, table, count, misses)

/* The commonest functions are compiled apart, without the others' steps. */
kernel void look_up(TASK_ARGUMENTS)
{
    if (task.fn == FN_LOGPDF)
        LOOK_UP_AS(FN_LOGPDF);
    else if (!GRADIENT && task.fn == FN_PDF)
        LOOK_UP_AS(FN_PDF);
    else if (!GRADIENT && task.fn == FN_CDF)
        LOOK_UP_AS(FN_CDF);
    else if (!GRADIENT && task.fn == FN_QUANTILE)
        LOOK_UP_AS(FN_QUANTILE);
    else
        LOOK_UP_AS((int)task.fn);
}
#else
/* Lists the points that have laws of their own, with the long integrals first: those past a saddle,
 * or by a finer rule. Work-items run in step, so one such point would hold up its neighbours. */
kernel void line_up(TASK_ARGUMENTS)
{
    const ulong i = first + get_global_id(0);
    if (i >= end)
        return;
    mask valid;
    const law l = point_law(&task, params, i, &valid);
    const double given = x[task.x_at + i];
    const point p =
        point_at_x(&l, EXACT == 2 ? l.loc + l.scale * logit_of((int)task.fn, given) : given);
    const exponent e = make_exponent(&l, p, 0, p.x0 < 0);
    double radius, log_depth;
    if (!in_class(&e, 0) || find_saddle(&e, &radius, &log_depth))
        NOTE_MISS(i);
    else
        misses[task.n - 1 - atomic_inc(MISS_COUNT + 1)] = (uint)i;
}

/* Takes the listed points: all, each under its own law, if there are `params`, or else the misses.
 */
kernel void integrate(TASK_ARGUMENTS)
{
    if (!params)
        end = min(end, (ulong)*MISS_COUNT);
    for (ulong item = first + get_global_id(0); item < end; item += get_global_size(0)) {
        const ulong i = misses[item];
        mask valid;
        const law l = point_law(&task, params, i, &valid);
        const outcome o = from_integral(&l, valid, (int)task.fn, x[task.x_at + i]);
        store_outcome(y + task.y_at, i, &o);
    }
}
#endif
