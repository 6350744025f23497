/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arrays through the exact evaluator. Part of loops.h. */

/* The task's function at up to LANES points from the ith on. */
static NOINLINE void run_vector(const scl_task *task, size_t i, const law *l, const mask *valid)
{
    const size_t count = task->n - i;
    const real x = load(task->x + i, count);
    const int fn = (int)task->fn;
    if (outputs_of(task) > 1) {
        const gradient g = direct_gradient(fn, l, *valid, x);
        store_gradients(task->y + i * GRADIENT_SIZE, count, &g);
    } else if (fn >= FN_QUANTILE) {
        store(task->y + i, count, direct_quantile(fn, l, *valid, x));
    } else {
        store(task->y + i, count, direct_value(fn, l, *valid, x));
    }
}

static void run_direct(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const mask valid = all_lanes();
    for (size_t i = 0; i < task->n; i += LANES)
        run_vector(task, i, &l, &valid);
}

/* The laws of up to LANES points from the ith on; spare lanes repeat the first. */
FUNCTION law load_laws(const scl_task *task, size_t i, mask *valid)
{
    double member[5][LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        const stable_params *p = &task->params[i + lane < task->n ? i + lane : i];
        member[0][lane] = p->alpha, member[1][lane] = p->beta, member[2][lane] = p->scale;
        member[3][lane] = p->loc, member[4][lane] = p->form;
    }
    return checked_law(load(member[0], LANES), load(member[1], LANES), load(member[2], LANES),
                       load(member[3], LANES), load(member[4], LANES), valid);
}

static NOINLINE int run_each(const scl_task *task)
{
    for (size_t i = 0; i < task->n; i += LANES) {
        mask valid;
        const law l = load_laws(task, i, &valid);
        run_vector(task, i, &l, &valid);
    }
    return 1;
}
