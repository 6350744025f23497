/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Kernels that need no table and no integral. */

#include "kernels/opencl/task.cl"
#include "kernels/stable/sample.cl"

kernel void draw(TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    for (ulong i = first + get_global_id(0); i < end; i += get_global_size(0))
        y[task.y_at + i] = sample(&l, task.seed, task.offset + i);
}
