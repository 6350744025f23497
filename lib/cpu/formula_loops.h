/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tasks that need no table and no integral. Part of loops.h. */

#include "kernels/stable/sample.cl"

static NOINLINE int run_formula(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    uint64_t first[LANES];
    for (unsigned k = 0; k < LANES; k++)
        first[k] = task->offset + k;
    word index;
    memcpy(&index, first, sizeof index);
    const word seed = (index & 0) + task->seed;
    for (size_t i = 0; i < task->n; i += LANES, index += LANES)
        store(task->y + i, task->n - i, sample(&l, seed, index));
    return 1;
}
