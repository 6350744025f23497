/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "job.h"

#include "tables.h"

enum { PARAMS = sizeof(stable_params) / sizeof(double) };
enum { GRADIENT = sizeof(stable_gradient) / sizeof(double) };
_Static_assert(PARAMS == 5 && GRADIENT == 6, "the kernels know these sizes");

const scl_cl_shape scl_cl_shapes[] = {
    [SCL_EVAL] = {.x = 1, .y = 1, .tabled = 1},
    [SCL_EVAL_EACH] = {.params = PARAMS, .x = 1, .y = 1},
    [SCL_SAMPLE] = {.y = 1},
    [SCL_GRAD] = {.x = 1, .y = GRADIENT, .tabled = 1},
    [SCL_GRAD_EACH] = {.params = PARAMS, .x = 1, .y = GRADIENT},
    [SCL_LOGLIK] = {.x = 1, .sums = 1, .tabled = 1},
    [SCL_LOGLIK_GRAD] = {.x = 1, .sums = 5, .tabled = 1},
};

/*** Programs. Each copy of the exact evaluator has its own, since it takes long to compile. */

#define TASK_FILES "core/total.cl", "opencl/layout.cl", "opencl/task.cl"

static const char *const table_files[] = {SCL_CL_BASE_FILES, TASK_FILES, "opencl/values.cl",
                                          "opencl/sums.cl", NULL};
static const char *const exact_files[] = {SCL_CL_BASE_FILES, SCL_CL_EXACT_FILES, TASK_FILES,
                                          "opencl/values.cl", NULL};
static const char *const exact_sum_files[] = {SCL_CL_BASE_FILES, SCL_CL_EXACT_FILES, TASK_FILES,
                                              "opencl/sums.cl", NULL};
static const char *const sample_files[] = {SCL_CL_BASE_FILES, "stable/sample.cl", TASK_FILES,
                                           "opencl/sample.cl", NULL};

#define OPTIONS(gradient, exact) "-DGRADIENT=" #gradient " -DEXACT=" #exact

static const scl_cl_program tables[] = {{table_files, OPTIONS(0, 0)}, {table_files, OPTIONS(1, 0)}};
static const scl_cl_program exact[] = {
    {exact_files, OPTIONS(0, 1)}, {exact_files, OPTIONS(1, 1)}, {exact_files, OPTIONS(0, 2)}};
static const scl_cl_program exact_sums[] = {{exact_sum_files, OPTIONS(0, 1)},
                                            {exact_sum_files, OPTIONS(1, 1)}};
static const scl_cl_program sampler = {sample_files, OPTIONS(0, 0)};

/*** Kernels, for each kind of outcome */

typedef struct {
    scl_cl_kernel look_up, each, mend, sum_up, mend_sums, fold;
    double lookup_cost, exact_cost; /* operations for a point */
} kernel_set;

#define VALUE_KERNELS(lookups, integrals)                                                          \
    .look_up = {&tables[lookups], "look_up", 128, 128},                                            \
    .each = {&exact[integrals], "integrate", 128, 0},                                              \
    .mend = {&exact[integrals], "integrate", 64, 8}
#define SUM_KERNELS(k)                                                                             \
    .sum_up = {&tables[k], "sum_up", 128, 0}, .mend_sums = {&exact_sums[k], "mend_sums", 64, 8},   \
    .fold = {&tables[k], "fold", 128, 0}

static const kernel_set values = {VALUE_KERNELS(0, 0), SUM_KERNELS(0), 200, 2e4};
static const kernel_set gradients = {VALUE_KERNELS(1, 1), SUM_KERNELS(1), 300,
                                     SCL_CL_GRADIENT_COST};
static const kernel_set quantiles = {VALUE_KERNELS(0, 2), .lookup_cost = 200, .exact_cost = 1.5e5};
static const scl_cl_kernel draw = {&sampler, "draw", 128, 64};
#define DRAW_COST 500

static int table_for(const scl_task *task)
{
    if (task->kind == SCL_GRAD || task->kind == SCL_GRAD_EACH || task->kind == SCL_LOGLIK_GRAD)
        return TABLE_GRADIENT;
    if (task->kind == SCL_LOGLIK || task->fn <= STABLE_LOGPDF)
        return TABLE_DENSITY;
    return task->fn <= STABLE_LOGSF ? TABLE_TAILS : TABLE_QUANTILE;
}

static const kernel_set *kernels_for(const scl_task *task)
{
    const int table = table_for(task);
    return table == TABLE_GRADIENT ? &gradients : table == TABLE_QUANTILE ? &quantiles : &values;
}

/*** Steps */

static size_t folded(size_t terms)
{
    return (terms + FOLD_TERMS - 1) / FOLD_TERMS;
}

/* The work-items of the first step. Sums share points out only once a device has enough to do. */
static size_t items_of(const scl_task *task)
{
    const size_t plenty = 1 << 15;
    if (!scl_cl_shapes[task->kind].sums || task->n <= plenty)
        return task->n;
    return folded(task->n) > plenty ? folded(task->n) : plenty;
}

static double points_per_item(const scl_task *task)
{
    return (double)task->n / (double)items_of(task);
}

stable_status scl_cl_job_prepare(const scl_cl_device *device, scl_cl_job *job)
{
    if (!scl_cl_shapes[job->task.kind].tabled)
        return STABLE_OK;
    return scl_cl_table_get(device, job->task.dist, table_for(&job->task), &job->table);
}

stable_status scl_cl_job_reserve(scl_cl_lane *lane, const scl_cl_job *job)
{
    const scl_cl_shape *shape = &scl_cl_shapes[job->task.kind];
    const size_t items = items_of(&job->task);
    /* Each level of the tree of sums follows the one that it folds. */
    size_t partials = 0;
    for (size_t level = items; shape->sums && level > 0; level = level > 1 ? folded(level) : 0)
        partials += level * shape->sums;
    if (partials > 0)
        SCL_TRY(scl_cl_room_reserve(lane->stream.device, &lane->sums, partials * sizeof(double)));
    if (!shape->tabled)
        return STABLE_OK;
    return scl_cl_room_reserve(lane->stream.device, &lane->misses, items * sizeof(cl_uint));
}

/* Launches a kernel that takes TASK_ARGUMENTS. */
static stable_status launch(scl_cl_lane *lane, const scl_cl_job *job, const scl_cl_kernel *kernel,
                            size_t items, double cost)
{
    device_task task = {.fn = job->task.fn,
                        .seed = job->task.seed,
                        .offset = job->task.offset,
                        .n = job->task.n,
                        .items = items_of(&job->task),
                        .params_at = job->params.offset,
                        .x_at = job->x.offset,
                        .weights_at = job->weights.offset,
                        .y_at = job->y.offset,
                        .count_at = job->miss_count.offset};
    if (job->task.dist)
        task.constants = job->task.dist->law->constants;
    cl_mem table = NULL;
    if (job->table) {
        table = job->table->buffer;
        task.origin = job->table->origin;
    }
    cl_mem y = scl_cl_shapes[job->task.kind].sums ? lane->sums.buffer : job->y.buffer;
    const scl_cl_arg args[] = {SCL_CL_ARG(task),
                               SCL_CL_ARG(job->params.buffer),
                               SCL_CL_ARG(job->x.buffer),
                               SCL_CL_ARG(job->weights.buffer),
                               SCL_CL_ARG(y),
                               SCL_CL_ARG(table),
                               SCL_CL_ARG(job->miss_count.buffer),
                               SCL_CL_ARG(lane->misses.buffer)};
    return scl_cl_launch(&lane->stream, kernel, items, cost, args, SCL_CL_COUNT(args));
}

stable_status scl_cl_job_start(scl_cl_lane *lane, const scl_cl_job *job)
{
    const scl_task *task = &job->task;
    const kernel_set *set = kernels_for(task);
    if (task->kind == SCL_SAMPLE)
        return launch(lane, job, &draw, task->n, DRAW_COST);
    if (!scl_cl_shapes[task->kind].tabled)
        return launch(lane, job, &set->each, task->n, set->exact_cost);
    return launch(lane, job, scl_cl_shapes[task->kind].sums ? &set->sum_up : &set->look_up,
                  items_of(task), points_per_item(task) * set->lookup_cost);
}

stable_status scl_cl_job_mend(scl_cl_lane *lane, const scl_cl_job *job, size_t misses)
{
    const scl_task *task = &job->task;
    const kernel_set *set = kernels_for(task);
    return launch(lane, job, scl_cl_shapes[task->kind].sums ? &set->mend_sums : &set->mend,
                  misses < items_of(task) ? misses : items_of(task),
                  points_per_item(task) * set->exact_cost);
}

stable_status scl_cl_job_fold(scl_cl_lane *lane, const scl_cl_job *job)
{
    const size_t width = scl_cl_shapes[job->task.kind].sums;
    cl_ulong from_at = 0;
    for (size_t terms = items_of(&job->task), last = width == 0; !last; terms = folded(terms)) {
        const cl_ulong size = terms * width, step = folded(terms) * width;
        last = folded(terms) == 1;
        const scl_cl_array to = last ? job->y : (scl_cl_array){lane->sums.buffer, from_at + size};
        const cl_int adds = last && job->adds;
        const scl_cl_arg args[] = {SCL_CL_ARG(lane->sums.buffer),
                                   SCL_CL_ARG(from_at),
                                   SCL_CL_ARG(size),
                                   SCL_CL_ARG(step),
                                   SCL_CL_ARG(to.buffer),
                                   SCL_CL_ARG(to.offset),
                                   SCL_CL_ARG(adds)};
        SCL_TRY(scl_cl_launch(&lane->stream, &kernels_for(&job->task)->fold, (size_t)step,
                              7 * FOLD_TERMS, args, SCL_CL_COUNT(args)));
        from_at += size;
    }
    return STABLE_OK;
}
