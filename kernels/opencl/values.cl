/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Kernels that give an outcome for each point. */

#include "kernels/opencl/task.cl"

#if !EXACT
/* A point that misses is noted and not stored, since y may be x. */
kernel void look_up(TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    const int fn = (int)task.fn;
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
#else
/* Takes each point under its own law if there are `params`, and otherwise the misses. */
kernel void integrate(TASK_ARGUMENTS)
{
    if (!params)
        end = min(end, (ulong)*MISS_COUNT);
    for (ulong item = first + get_global_id(0); item < end; item += get_global_size(0)) {
        const ulong i = params ? item : misses[item];
        mask valid;
        const law l = point_law(&task, params, i, &valid);
        const outcome o = from_integral(&l, valid, (int)task.fn, x[task.x_at + i]);
        store_outcome(y + task.y_at, i, &o);
    }
}
#endif
