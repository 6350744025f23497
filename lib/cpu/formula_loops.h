/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tasks that need no table and no integral. Part of loops.h. */

#include "kernels/stable/characteristic.cl"
#include "kernels/stable/sample.cl"

/* The law of the points from the ith on, if they have their own; else it stays. */
FUNCTION void next_laws(const scl_task *task, size_t i, bool each, law *l, mask *valid)
{
    if (each)
        *l = load_laws(task, i, valid);
    else if (i == 0)
        *l = law_from_constants(&task->law->constants), *valid = all_lanes();
}

FUNCTION void draw_samples(const scl_task *task, bool each)
{
    uint64_t first[LANES];
    for (unsigned k = 0; k < LANES; k++)
        first[k] = task->offset + k;
    word index;
    memcpy(&index, first, sizeof index);
    const word seed = (index & 0) + task->seed;
    law l;
    mask valid;
    for (size_t i = 0; i < task->n; i += LANES, index += LANES) {
        next_laws(task, i, each, &l, &valid);
        store(task->y + i, task->n - i, pick(valid, sample(&l, seed, index), NOT_A_NUMBER));
    }
}

static NOINLINE void run_characteristic(const scl_task *task)
{
    law l;
    mask valid;
    for (size_t i = 0; i < task->n; i += LANES) {
        next_laws(task, i, task->params, &l, &valid);
        const cplx value = characteristic(&l, valid, load(task->x + i, task->n - i));
        double re[LANES], im[LANES];
        store(re, LANES, value.re);
        store(im, LANES, value.im);
        for (size_t lane = 0; lane < LANES && i + lane < task->n; lane++)
            task->y[2 * (i + lane)] = re[lane], task->y[2 * (i + lane) + 1] = im[lane];
    }
}

static NOINLINE int run_formula(const scl_task *task)
{
    if (scl_row_of(task)->base == SCL_CF)
        run_characteristic(task);
    else if (task->params)
        draw_samples(task, true);
    else
        draw_samples(task, false);
    return 1;
}
