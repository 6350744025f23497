/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The loops over the kernels. Each instruction set's file includes this once, after defining ISA,
 * LANES, the vocabulary of kernels/core/real.cl and transpose().
 * A dist's point goes to its cell; if that gives NaN, to its panel; then to the exact evaluator. */
#include "panel.h"

#include <float.h>
#include <string.h>

/* clang-format off */
#include "kernels/stable/common.cl"
#include "kernels/stable/integral.cl"

#include "lanes.h"
#include "misses.h"
#include "direct_loops.h"
#include "table_loops.h"
#include "strip.h"
#include "cell_loops.h"
#include "formula_loops.h"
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

static int run(const scl_task *task)
{
    if (task->kind == SCL_EVAL && task->n == 1 && read_one_cell(task))
        return 1;
    const scl_method method = scl_row_of(task)->method;
    return method == SCL_BY_TABLE      ? run_cells(task)
           : method == SCL_BY_INTEGRAL ? run_each(task)
                                       : run_formula(task);
}

const scl_isa ISA = {prepare, tabulate, run};
