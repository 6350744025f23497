/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Kernels that need no table and no integral. */

#include "kernels/opencl/task.cl"
#include "kernels/stable/characteristic.cl"
#include "kernels/stable/sample.cl"

kernel void draw(TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    for (ulong i = first + get_global_id(0); i < end; i += get_global_size(0))
        y[task.y_at + i] = sample(&l, task.seed, task.offset + i);
}

kernel void draw_each(TASK_ARGUMENTS)
{
    const ulong i = first + get_global_id(0);
    if (i >= end)
        return;
    mask valid;
    const law l = point_law(&task, params, i, &valid);
    y[task.y_at + i] = valid ? sample(&l, task.seed, task.offset + i) : NOT_A_NUMBER;
}

kernel void characterize(TASK_ARGUMENTS)
{
    const ulong i = first + get_global_id(0);
    if (i >= end)
        return;
    mask valid;
    const law l = point_law(&task, params, i, &valid);
    const cplx value = characteristic(&l, valid, x[task.x_at + i]);
    vstore2((double2)(value.re, value.im), i, y + task.y_at);
}
