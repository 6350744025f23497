/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A task is cut into chunks of a fixed size, so no result depends on the number of threads. */
#include "config.h"

#include "error.h"
#include "isa.h"
#include "parallel.h"
#include "run.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/core/total.cl"

/* A chunk's operations: some tens of microseconds, about twice the start of a thread. */
#define CHUNK_COST 8e6

enum { RUNNING_SUMS = SCL_MAX_OUTPUTS }; /* enough to hide the adder's latency */

typedef struct {
    const scl_isa *isa;
    const scl_task *task;
    size_t chunk_size, chunks;
    double (*partial)[SCL_MAX_SUMS]; /* for each chunk */
    atomic_int failed;
} job;

static inline int run_here(const scl_isa *isa, const scl_task *task)
{
    return task->arrays ? isa->run_arrays(task) : isa->run(task);
}

static void map_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    job *j = state;
    const scl_task part = scl_task_slice(j->task, chunk * j->chunk_size, j->chunk_size);
    if (!run_here(j->isa, &part))
        j->failed = 1;
}

/* Adds a block's outputs plainly, and their sums to the totals with compensation. */
static void add_block(const scl_task *block, total totals[SCL_MAX_OUTPUTS])
{
    const size_t width = scl_row_of(block)->y;
    double *terms = block->y, sums[RUNNING_SUMS] = {0};
    for (size_t i = 0; block->weights && i < block->n; i++)
        for (size_t k = i * width; k < (i + 1) * width; k++)
            terms[k] = block->weights[i] == 0 ? 0 : block->weights[i] * terms[k];
    size_t count = block->n * width;
    while (count % RUNNING_SUMS)
        terms[count++] = 0;
    for (size_t i = 0; i < count; i += RUNNING_SUMS)
#pragma GCC unroll 6
        for (size_t k = 0; k < RUNNING_SUMS; k++)
            sums[k] += terms[i + k];
    for (size_t k = 0; k < RUNNING_SUMS; k++)
        add_term(&totals[width > 1 ? k : 0], sums[k]);
}

static void sum_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    job *j = state;
    const scl_task part = scl_task_slice(j->task, chunk * j->chunk_size, j->chunk_size);
    const scl_task_kind kind = scl_row_of(&part)->base;
    const size_t most = SCL_BLOCK_ROOM / scl_task_rows[kind].y;
    double *terms = malloc(SCL_BLOCK_ROOM * sizeof *terms);
    total totals[SCL_MAX_OUTPUTS] = {{0}};
    for (size_t first = 0; first < part.n; first += most) {
        scl_task block = scl_task_slice(&part, first, most);
        block.kind = kind, block.y = terms;
        if (terms && j->isa->run(&block))
            add_block(&block, totals);
        else
            j->failed = 1;
    }
    free(terms);
    for (size_t k = 0; k < SCL_MAX_SUMS; k++)
        j->partial[chunk][k] = total_value(totals[k]);
}

/* Threads start one after another, so beyond the root of the work more of them only cost time. */
static void spread(unsigned threads, scl_work *work, job *j)
{
    const double useful = sqrt(2 * (double)j->task->n / (double)j->chunk_size);
    threads = useful < 2 ? 1 : scl_thread_count(threads);
    scl_parallel(useful < threads ? (unsigned)useful : threads, j->chunks, work, j);
}

static int sum_chunks(unsigned threads, job *j)
{
    j->partial = malloc(j->chunks * sizeof *j->partial);
    if (!j->partial)
        return 0;
    spread(threads, sum_chunk, j);
    for (size_t k = 0; k < scl_row_of(j->task)->sums; k++) {
        total sum = {0};
        for (size_t chunk = 0; chunk < j->chunks; chunk++)
            add_term(&sum, j->partial[chunk][k]);
        j->task->y[k] = total_value(sum);
    }
    free(j->partial);
    return !j->failed;
}

static __attribute__((noinline)) int run_chunks(const scl_isa *isa, unsigned threads,
                                                const scl_task *task)
{
    const scl_task_row *row = scl_row_of(task);
    const bool stretched = row->params && task->law; /* about thrice the work under one law */
    const double cost = stretched ? 3 * scl_task_rows[row->base].cost : row->cost;
    const size_t size = (size_t)1 << ilogb(CHUNK_COST / cost);
    job j = {isa, task, size, (task->n - 1) / size + 1, NULL, 0};
    if (row->sums)
        return sum_chunks(threads, &j);
    spread(threads, map_chunk, &j);
    return !j.failed;
}

stable_status scl_cpu_run(scl_backend *backend, unsigned threads, const scl_task *task)
{
    const scl_task_row *row = scl_row_of(task);
    const bool quick = !row->sums && (task->n == 1 || (double)task->n * row->cost <= CHUNK_COST);
    const int done = quick ? run_here(backend->isa, task) : run_chunks(backend->isa, threads, task);
    return done ? STABLE_OK : scl_fail_memory("a law's tables");
}
