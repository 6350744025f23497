/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Log-likelihoods. Sums form a tree whose shape depends on n alone, and each node is compensated.
 * They use no local memory, so the size of a work-group does not matter. */

#include "kernels/opencl/task.cl"

enum { SUMS = GRADIENT ? 5 : 1 };

/* Stores the sums over the points item, item + items, ..., and returns whether any missed. */
FUNCTION int sum_points(const device_task *task, uint item, global const double *x,
                        global const double *weights, global const double *restrict table,
                        global double *y)
{
    const law l = task_law(task);
    total totals[SUMS] = {{0, 0}};
    int missed = 0;
    for (uint i = item; i < (uint)task->n; i += (uint)task->items) {
        const double argument = x[task->x_at + i];
        const double weight = weights ? weights[task->weights_at + i] : 1;
        if (weight == 0)
            continue;
        outcome o = from_table(task, &l, FN_LOGPDF, table, argument);
        missed |= isnan(o.member[0]);
#if EXACT
        if (isnan(o.member[0]))
            o = from_integral(&l, 1, FN_LOGPDF, argument);
#endif
        UNROLL
        for (int k = 0; k < SUMS; k++)
            add_term(&totals[k], weight * o.member[k]);
    }
    UNROLL
    for (uint k = 0; k < SUMS; k++)
        y[item * SUMS + k] = total_value(totals[k]);
    return missed;
}

#if !EXACT
kernel void sum_up(TASK_ARGUMENTS)
{
    const ulong item = first + get_global_id(0);
    if (item < end && sum_points(&task, (uint)item, x, weights, table, y))
        NOTE_MISS(item);
}

/* Sets to[i] to the sum of from[i], from[i + step], ... below `size`, and of itself if `adds`. */
kernel void fold(ulong first, ulong end, global const double *from, ulong from_at, ulong size,
                 ulong step, global double *to, ulong to_at, int adds)
{
    const ulong i = first + get_global_id(0);
    if (i >= end)
        return;
    total t = {adds ? to[to_at + i] : 0, 0};
    UNROLL
    for (int k = 0; k < FOLD_TERMS; k++)
        add_term(&t, i + k * step < size ? from[from_at + i + k * step] : 0);
    to[to_at + i] = total_value(t);
}
#else
/* Repeats the partial sums that had a miss. */
kernel void mend_sums(TASK_ARGUMENTS)
{
    end = min(end, (ulong)*MISS_COUNT);
    for (ulong k = first + get_global_id(0); k < end; k += get_global_size(0))
        sum_points(&task, misses[k], x, weights, table, y);
}
#endif
