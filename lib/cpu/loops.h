/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The loops over the kernels. Each instruction set's file includes this once, after defining ISA,
 * LANES, the vocabulary of kernels/core/real.cl and transpose(). */
#include "arrays.h"
#include "table/table.h"

#include <float.h>
#include <string.h>

/* clang-format off */
#include "kernels/core/cell.cl"
#include "kernels/stable/common.cl"
#include "kernels/stable/integral.cl"

#include "lanes.h"
#include "misses.h"
#include "direct_loops.h"
#include "tabulate.h"
#include "table_loops.h"
#include "strip_weights.h"
#include "strip.h"
#include "cell_loops.h"
#include "formula_loops.h"
#include "block_loops.h"
#include "isotropic_tables.h"
#include "isotropic_loops.h"
#include "bin_loops.h"
/* clang-format on */

static void prepare(const stable_params *p, law_constants *constants)
{
    const law l = law_with_axis(make_law(splat(p->alpha), splat(p->beta), splat(p->scale),
                                         splat(p->loc), splat((double)p->form)));
#define STORE_MEMBER(name) store(&constants->name, 1, l.name);
    LAW_MEMBERS(STORE_MEMBER)
}

static int run(const scl_task *task)
{
    if (task->joint)
        return run_joint(task);
    if (task->kind == SCL_EVAL && task->n == 1 && read_one_cell(task))
        return 1;
    const scl_method method = scl_row_of(task)->method;
    return method == SCL_BY_TABLE      ? run_tables(task)
           : method == SCL_BY_INTEGRAL ? run_each(task)
                                       : run_formula(task);
}

const scl_isa ISA = {prepare,
                     {tabulate, run_direct},
                     {tabulate_point, integrate_point},
                     {tabulate_radius, integrate_radius},
                     run,
                     run_arrays,
                     scatter,
                     add_moments};
