/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "queue.h"

#include "tools/common/output.h"
#include "tools/common/progress.h"

#include <stdlib.h>
#include <string.h>

/* The first batches are small, so that the first rows appear at once; the largest fill a GPU.
 * Those of a stream stay small, and so does its memory. */
enum { BATCH_VALUES = 1 << 22, BATCH_JOBS = 1 << 14, FIRST_BATCH_JOBS = 64 };

struct queue {
    const model *m;
    job_sink *sink;
    void *user;
    uint64_t done, total;
    size_t count, limit, room; /* of jobs: in this batch, at most in it, and in any */
    job *jobs;
    size_t *starts, tag_size;
    char *results, *tags;
    risk_estimate *risks;
    double *values, *weights;
    size_t value_capacity, weight_capacity;
};

queue *queue_create(const model *m, uint64_t total, size_t tag_size, job_sink *sink, void *user)
{
    const size_t room = m->slow              ? 1
                        : total == 0         ? FIRST_BATCH_JOBS
                        : total < BATCH_JOBS ? (size_t)total
                                             : BATCH_JOBS;
    queue *q = allocate(1, sizeof *q);
    *q = (queue){.m = m,
                 .sink = sink,
                 .user = user,
                 .total = total,
                 .limit = room < FIRST_BATCH_JOBS ? room : FIRST_BATCH_JOBS,
                 .room = room,
                 .jobs = allocate(room, sizeof(job)),
                 .starts = allocate(room + 1, sizeof(size_t)),
                 .tag_size = tag_size,
                 .results = allocate(room, m->result_size),
                 .tags = allocate(room, tag_size + 1),
                 .risks = allocate(room * m->given->risk_count, sizeof(risk_estimate))};
    return q;
}

static job *start_job(queue *q, const subject *of, size_t count, const void *tag)
{
    const size_t k = q->count++;
    job *next = &q->jobs[k];
    *next = (job){.of = *of,
                  .count = count,
                  .result = memset(q->results + k * q->m->result_size, 0, q->m->result_size),
                  .risks = q->risks + k * q->m->given->risk_count};
    next->of.label = of->label ? copy_text(of->label) : NULL;
    risks_clear(q->m->given, next->risks);
    if (tag)
        memcpy(q->tags + k * q->tag_size, tag, q->tag_size);
    q->starts[k + 1] = q->starts[k] + count;
    return next;
}

static void hand_over(queue *q)
{
    progress_clear();
    for (size_t k = 0; k < q->count; k++) {
        q->sink(&q->jobs[k], q->tags + k * q->tag_size, q->user);
        free((char *)q->jobs[k].of.label);
    }
    output_flush(stdout, STANDARD_OUTPUT);
    q->done += q->count;
    q->count = 0;
}

static void run(queue *q, const double *values, const double *weights)
{
    for (size_t k = 0; k < q->count; k++) {
        q->jobs[k].values = values ? values + q->starts[k] : NULL;
        q->jobs[k].weights = weights ? weights + q->starts[k] : NULL;
    }
    q->m->fit(&(batch){q->count, q->jobs, q->starts, values, weights, q->done, q->total},
              q->m->user);
    hand_over(q);
    q->limit = 4 * q->limit < q->room ? 4 * q->limit : q->room;
}

void queue_flush(queue *q)
{
    if (q->count)
        run(q, q->values, q->weights);
}

static void append(double **array, size_t *capacity, size_t at, const double *values, size_t count)
{
    if (!values)
        return;
    *array = reserve(*array, capacity, at + count + 1, sizeof **array);
    memcpy(*array + at, values, count * sizeof *values);
}

void queue_add(queue *q, const subject *of, size_t count, const double *values,
               const double *weights, const void *tag)
{
    if (q->starts[q->count] + count > BATCH_VALUES)
        queue_flush(q);
    const size_t at = q->starts[q->count];
    start_job(q, of, count, tag);
    if (q->count == 1 && (q->limit == 1 || count > BATCH_VALUES / 2)) {
        run(q, values, weights); /* alone, so it needs no copy */
        return;
    }
    append(&q->values, &q->value_capacity, at, values, count);
    append(&q->weights, &q->weight_capacity, at, weights, count);
    if (q->count == q->limit)
        queue_flush(q);
}

void queue_add_series(queue *q, const data_file *file, const series *s)
{
    const subject of = source_subject(file, s);
    char refusal[REFUSAL_SIZE];
    if (source_is_sample(q->m->given, s, q->m->ignored_signs, refusal)) {
        queue_add(q, &of, s->count, s->values, s->weights, NULL);
        return;
    }
    queue_flush(q);
    memcpy(start_job(q, &of, 0, NULL)->error, refusal, sizeof refusal);
    hand_over(q);
}

void queue_destroy(queue *q)
{
    queue_flush(q);
    free(q->jobs);
    free(q->starts);
    free(q->results);
    free(q->tags);
    free(q->risks);
    free(q->values);
    free(q->weights);
    free(q);
}
