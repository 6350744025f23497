/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A task is cut into chunks of a fixed size, so no result depends on the number of threads. */
#include "config.h"

#include "error.h"
#include "isa.h"
#include "parallel.h"
#include "run.h"

#include <math.h>

#include "kernels/core/total.cl"

enum {
    GRADIENT_SIZE = sizeof(stable_gradient) / sizeof(double),
    SUMS = 5,          /* the log-likelihood and its gradient */
    SUM_TERMS = 3072,  /* outputs at a time: added plainly, and their sums with compensation */
    ROUND_CHUNKS = 512 /* partial sums held at once */
};

/* Each chunk takes some tens of microseconds, about twice the start of a thread. */
static const size_t chunk_size[] = {
    [SCL_EVAL] = 1 << 15,       [SCL_EVAL_EACH] = 1 << 8, [SCL_SAMPLE] = 1 << 14,
    [SCL_GRAD] = 1 << 13,       [SCL_GRAD_EACH] = 1 << 8, [SCL_LOGLIK] = 1 << 15,
    [SCL_LOGLIK_GRAD] = 1 << 13};

typedef struct {
    const scl_isa *isa;
    const scl_task *task;
    size_t first_chunk;
    double (*partial)[SUMS];
    atomic_int failed;
} job;

static scl_task slice(const scl_task *task, size_t first, size_t most)
{
    scl_task part = *task;
    part.n = task->n - first < most ? task->n - first : most;
    part.offset += first;
    part.params = task->params ? task->params + first : NULL;
    part.x = task->x ? task->x + first : NULL;
    part.weights = task->weights ? task->weights + first : NULL;
    if (task->kind < SCL_LOGLIK)
        part.y += first * (task->kind >= SCL_GRAD ? GRADIENT_SIZE : 1);
    return part;
}

static void map_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    job *j = state;
    const size_t size = chunk_size[j->task->kind];
    const scl_task part = slice(j->task, chunk * size, size);
    if (!j->isa->run(&part))
        j->failed = 1;
}

/* Adds a block's `width` outputs a point. GRADIENT_SIZE running sums hide the adder's latency. */
static void add_block(const scl_task *block, size_t width, total totals[SUMS])
{
    double *terms = block->y, sums[GRADIENT_SIZE] = {0};
    for (size_t i = 0; block->weights && i < block->n; i++)
        for (size_t k = i * width; k < (i + 1) * width; k++)
            terms[k] = block->weights[i] == 0 ? 0 : block->weights[i] * terms[k];
    size_t count = block->n * width;
    while (count % GRADIENT_SIZE)
        terms[count++] = 0;
    for (size_t i = 0; i < count; i += GRADIENT_SIZE)
#pragma GCC unroll 6
        for (size_t k = 0; k < GRADIENT_SIZE; k++)
            sums[k] += terms[i + k];
    for (size_t k = 0; k < (width > 1 ? SUMS : GRADIENT_SIZE); k++)
        add_term(&totals[k % width], sums[k]);
}

static void sum_chunk(void *state, size_t chunk, unsigned worker)
{
    (void)worker;
    job *j = state;
    const size_t size = chunk_size[j->task->kind];
    const scl_task part = slice(j->task, (j->first_chunk + chunk) * size, size);
    const int with_gradient = part.kind == SCL_LOGLIK_GRAD;
    const size_t width = with_gradient ? GRADIENT_SIZE : 1;
    double terms[SUM_TERMS];
    total totals[SUMS] = {{0}};
    for (size_t first = 0; first < part.n; first += SUM_TERMS / width) {
        scl_task block = slice(&part, first, SUM_TERMS / width);
        block.kind = with_gradient ? SCL_GRAD : SCL_EVAL, block.fn = STABLE_LOGPDF, block.y = terms;
        if (j->isa->run(&block))
            add_block(&block, width, totals);
        else
            j->failed = 1;
    }
    for (size_t k = 0; k < SUMS; k++)
        j->partial[chunk][k] = total_value(totals[k]);
}

/* Threads start one after another, so beyond the root of the work more of them only cost time. */
static void spread(unsigned threads, size_t chunks, scl_work *work, job *j)
{
    const double whole = (double)j->task->n / (double)chunk_size[j->task->kind];
    const double useful = sqrt(2 * fmin(whole, (double)chunks));
    threads = useful < 2 ? 1 : scl_thread_count(threads);
    scl_parallel(useful < threads ? (unsigned)useful : threads, chunks, work, j);
}

static void sum_chunks(unsigned threads, size_t chunks, job *j)
{
    double partial[ROUND_CHUNKS][SUMS];
    total totals[SUMS] = {{0}};
    j->partial = partial;
    for (j->first_chunk = 0; j->first_chunk < chunks; j->first_chunk += ROUND_CHUNKS) {
        const size_t left = chunks - j->first_chunk,
                     count = left < ROUND_CHUNKS ? left : ROUND_CHUNKS;
        spread(threads, count, sum_chunk, j);
        for (size_t chunk = 0; chunk < count; chunk++)
            for (size_t k = 0; k < SUMS; k++)
                add_term(&totals[k], partial[chunk][k]);
    }
    j->partial = NULL;
    for (size_t k = 0; k < (j->task->kind == SCL_LOGLIK_GRAD ? SUMS : 1); k++)
        j->task->y[k] = total_value(totals[k]);
}

static __attribute__((noinline)) int run_chunks(const scl_isa *isa, unsigned threads,
                                                const scl_task *task)
{
    job j = {isa, task, 0, NULL, 0};
    const size_t chunks = (task->n - 1) / chunk_size[task->kind] + 1;
    if (task->kind >= SCL_LOGLIK)
        sum_chunks(threads, chunks, &j);
    else
        spread(threads, chunks, map_chunk, &j);
    return !j.failed;
}

stable_status scl_cpu_run(scl_backend *backend, unsigned threads, const scl_task *task)
{
    const int small = task->n <= chunk_size[task->kind] && task->kind < SCL_LOGLIK;
    const int done = small ? backend->isa->run(task) : run_chunks(backend->isa, threads, task);
    return done ? STABLE_OK : scl_fail_memory("a law's tables");
}
