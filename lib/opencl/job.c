/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "job.h"

#include "elliptical.h"
#include "floats.h"
#include "tables.h"

_Static_assert(SCL_PARAMS_SIZE == 5 && SCL_GRADIENT_SIZE == 6, "the kernels know these sizes");

/*** Programs. Each copy of the exact evaluator has its own, since it takes long to compile. */

#define PROGRAM(name, gradient, exact)                                                             \
    {                                                                                              \
        .file = "opencl/" name ".cl", .options = "-DGRADIENT=" #gradient " -DEXACT=" #exact        \
    }

static const scl_cl_program tables[] = {PROGRAM("values", 0, 0), PROGRAM("values", 1, 0)};
static const scl_cl_program exact[] = {PROGRAM("values", 0, 1), PROGRAM("values", 1, 1),
                                       PROGRAM("values", 0, 2)};
static const scl_cl_program sums[] = {PROGRAM("sums", 0, 0), PROGRAM("sums", 1, 0)};
static const scl_cl_program exact_sums[] = {PROGRAM("sums", 0, 1), PROGRAM("sums", 1, 1)};
static const scl_cl_program formulas = PROGRAM("formulas", 0, 0);

/*** Kernels, for each kind of outcome */

typedef struct {
    scl_cl_kernel look_up, line_up, each, mend, sum_up, mend_sums, fold;
    double exact_cost; /* operations for a point */
} kernel_set;

#define VALUE_KERNELS(lookups, integrals)                                                          \
    .look_up = {&tables[lookups], "look_up", 128, 128},                                            \
    .line_up = {&exact[integrals], "line_up", 128, 0},                                             \
    .each = {&exact[integrals], "integrate", 128, 0},                                              \
    .mend = {&exact[integrals], "integrate", 64, 8}
#define SUM_KERNELS(k)                                                                             \
    .sum_up = {&sums[k], "sum_up", 128, 0}, .mend_sums = {&exact_sums[k], "mend_sums", 64, 8},     \
    .fold = {&sums[k], "fold", 128, 0}

static const kernel_set values = {VALUE_KERNELS(0, 0), SUM_KERNELS(0), SCL_INTEGRAL_COST};
static const kernel_set gradients = {VALUE_KERNELS(1, 1), SUM_KERNELS(1), SCL_GRADIENT_COST};
static const kernel_set quantiles = {VALUE_KERNELS(0, 2), .exact_cost = SCL_INVERSE_COST};
static const scl_cl_kernel formula_kernels[] = {
    [SCL_SAMPLE] = {&formulas, "draw", 128, 64},
    [SCL_SAMPLE_EACH] = {&formulas, "draw_each", 128, 0},
    [SCL_CF] = {&formulas, "characterize", 128, 0},
    [SCL_CF_EACH] = {&formulas, "characterize", 128, 0},
};

#define LINE_UP_COST 1e3

static const kernel_set *kernels_for(const scl_task *task)
{
    if (scl_row_of(task)->gradient)
        return &gradients;
    return scl_task_table(task) == TABLE_QUANTILE ? &quantiles : &values;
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
    if (!scl_row_of(task)->sums || task->n <= plenty)
        return task->n;
    return folded(task->n) > plenty ? folded(task->n) : plenty;
}

static double points_per_item(const scl_task *task)
{
    return (double)task->n / (double)items_of(task);
}

stable_status scl_cl_job_prepare(scl_cl_device *device, scl_cl_job *job)
{
    if (job->task.joint)
        SCL_TRY(scl_cl_affine_get(device, job->task.joint, &job->affine));
    if (scl_row_of(&job->task)->type == STABLE_FLOAT)
        return scl_cl_floats_prepare(device, job);
    if (scl_row_of(&job->task)->method != SCL_BY_TABLE)
        return STABLE_OK;
    return scl_cl_table_get(device, &job->task, &job->table);
}

void scl_cl_job_end(scl_cl_job *job)
{
    scl_cl_release(&job->cells.buffer);
}

stable_status scl_cl_job_reserve(scl_cl_queue *queue, const scl_cl_job *job)
{
    const scl_task_row *row = scl_row_of(&job->task);
    const size_t items = items_of(&job->task);
    /* Each level of the tree of sums follows the one that it folds. */
    size_t partials = 0;
    for (size_t level = items; row->sums && level > 0; level = level > 1 ? folded(level) : 0)
        partials += level * row->sums;
    if (partials > 0)
        SCL_TRY(scl_cl_room_reserve(queue->stream.device, &queue->sums, partials * sizeof(double)));
    if (row->method == SCL_BY_FORMULA)
        return STABLE_OK;
    return scl_cl_room_reserve(queue->stream.device, &queue->misses, items * sizeof(cl_uint));
}

/* Launches a kernel that takes TASK_ARGUMENTS. */
static stable_status launch(scl_cl_queue *queue, const scl_cl_job *job, const scl_cl_kernel *kernel,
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
    if (job->task.law)
        task.constants = job->task.law->constants;
    cl_mem table = NULL;
    if (job->table) {
        table = job->table->buffer;
        task.origin = job->table->origin;
    }
    cl_mem y = scl_row_of(&job->task)->sums ? queue->sums.buffer : job->y.buffer;
    cl_mem params = job->affine ? job->affine : job->params.buffer;
    const scl_cl_arg args[] = {SCL_CL_ARG(task),
                               SCL_CL_ARG(params),
                               SCL_CL_ARG(job->x.buffer),
                               SCL_CL_ARG(job->weights.buffer),
                               SCL_CL_ARG(y),
                               SCL_CL_ARG(table),
                               SCL_CL_ARG(job->miss_count.buffer),
                               SCL_CL_ARG(queue->misses.buffer)};
    return scl_cl_launch(&queue->stream, kernel, items, cost, args, SCL_CL_COUNT(args));
}

stable_status scl_cl_job_start(scl_cl_queue *queue, const scl_cl_job *job)
{
    const scl_task *task = &job->task;
    const kernel_set *set = kernels_for(task);
    const scl_task_row *row = scl_row_of(task);
    if (task->joint && scl_cl_joint_start(task))
        return launch(queue, job, scl_cl_joint_start(task), task->n, row->cost);
    if (row->type == STABLE_FLOAT)
        return scl_cl_floats_start(&queue->stream, job);
    if (row->method == SCL_BY_FORMULA)
        return launch(queue, job, &formula_kernels[task->kind], task->n, row->cost);
    if (row->method == SCL_BY_INTEGRAL) {
        SCL_TRY(launch(queue, job, &set->line_up, task->n, LINE_UP_COST));
        return launch(queue, job, &set->each, task->n, set->exact_cost);
    }
    return launch(queue, job, row->sums ? &set->sum_up : &set->look_up, items_of(task),
                  points_per_item(task) * row->cost);
}

stable_status scl_cl_job_mend(scl_cl_queue *queue, const scl_cl_job *job, size_t misses)
{
    const scl_task *task = &job->task;
    const kernel_set *set = kernels_for(task);
    double cost = points_per_item(task) * set->exact_cost;
    const scl_cl_kernel *kernel = task->joint              ? scl_cl_joint_mend(task, &cost)
                                  : scl_row_of(task)->sums ? &set->mend_sums
                                                           : &set->mend;
    return launch(queue, job, kernel, misses < items_of(task) ? misses : items_of(task), cost);
}

stable_status scl_cl_job_fold(scl_cl_queue *queue, const scl_cl_job *job)
{
    const size_t width = scl_row_of(&job->task)->sums;
    cl_ulong from_at = 0;
    for (size_t terms = items_of(&job->task), last = width == 0; !last; terms = folded(terms)) {
        const cl_ulong size = terms * width, step = folded(terms) * width;
        last = folded(terms) == 1;
        const scl_cl_array to = last ? job->y : (scl_cl_array){queue->sums.buffer, from_at + size};
        const cl_int adds = last && job->adds;
        const scl_cl_arg args[] = {SCL_CL_ARG(queue->sums.buffer),
                                   SCL_CL_ARG(from_at),
                                   SCL_CL_ARG(size),
                                   SCL_CL_ARG(step),
                                   SCL_CL_ARG(to.buffer),
                                   SCL_CL_ARG(to.offset),
                                   SCL_CL_ARG(adds)};
        SCL_TRY(scl_cl_launch(&queue->stream, &kernels_for(&job->task)->fold, (size_t)step,
                              7 * FOLD_TERMS, args, SCL_CL_COUNT(args)));
        from_at += size;
    }
    return STABLE_OK;
}
