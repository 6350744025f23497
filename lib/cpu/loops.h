/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The loops over the kernels. Each instruction set's file includes this once, after defining ISA,
 * LANES, the vocabulary of kernels/core/real.cl and transpose().
 * A dist's point goes to its cell; if that gives NaN, to its panel; then to the exact evaluator. */
#include "dist.h"
#include "panel.h"

#include <float.h>
#include <string.h>

/* clang-format off */
#include "kernels/core/complex.cl"
#include "kernels/stable/law.cl"
#include "kernels/stable/functions.cl"
#include "kernels/core/table.cl"
#include "kernels/stable/sample.cl"
#include "kernels/stable/rules.cl"
#include "kernels/stable/contour.cl"
#include "kernels/stable/exact.cl"
#include "kernels/stable/quantile.cl"
#include "kernels/stable/direct.cl"

#include "lanes.h"
#include "misses.h"
#include "direct_loops.h"
#include "table_loops.h"
#include "strip.h"
#include "cell_loops.h"
/* clang-format on */

static void prepare(const stable_params *p, law_constants *constants)
{
    enum { MEMBERS = sizeof *constants / sizeof(double) };
    _Static_assert(sizeof(law) == MEMBERS * sizeof(real), "law mirrors law_constants");
    const law l = law_with_axis(make_law(splat(p->alpha), splat(p->beta), splat(p->scale),
                                         splat(p->loc), splat((double)p->form)));
    for (size_t k = 0; k < MEMBERS; k++)
        memcpy((char *)constants + k * sizeof(double), (const char *)&l + k * sizeof(real),
               sizeof(double));
}

static void tabulate(const law_constants *constants, int kind, double sign,
                     const double argument[ROW_SIZE], double value[][ROW_SIZE])
{
    const law l = law_from_constants(constants);
    for (int k = 0; k < ROW_SIZE; k += LANES) {
        const real u = load(argument + k, LANES);
        if (kind == TABLE_QUANTILE) {
            store(value[0] + k, LANES, solve_logit(&l, u, all_lanes()));
            continue;
        }
        const exact r = evaluate(&l, point_at_u(&l, u, splat(sign)),
                                 kind == TABLE_GRADIENT ? WANT_GRADIENT : WANT_VALUES);
        store(value[0] + k, LANES, kind == TABLE_TAILS ? r.logit : r.log_pdf);
        if (kind == TABLE_GRADIENT) {
            store(value[1] + k, LANES, r.d_alpha);
            store(value[2] + k, LANES, r.d_beta);
            store(value[3] + k, LANES, slope_in_v(&r, u, splat(sign)));
        }
    }
}

static NOINLINE int run_sample(const scl_task *task)
{
    const law l = law_from_constants(&task->dist->law->constants);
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

static int run(const scl_task *task)
{
    if (task->kind == SCL_EVAL && task->n == 1 && read_one_cell(task))
        return 1;
    return task->kind == SCL_SAMPLE ? run_sample(task)
           : task->dist             ? run_cells(task)
                                    : run_each(task);
}

const scl_isa ISA = {prepare, tabulate, run};
