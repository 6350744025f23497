/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Host arrays pass through pinned memory in chunks. A copy on the host is slower than the bus, so
 * several threads copy; each has two queues, and fills or empties one while the other is in flight.
 *
 * A chunk is laid out as params, x, weights, the count of misses, y. So one transfer takes the
 * inputs and a zeroed count to the device, and one brings back the count and the results. */
#include "config.h"

#include "pipeline.h"

#include "../arrays.h"
#include "../error.h"
#include "../host.h"
#include "../parallel.h"
#include "copy.h"
#include "job.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "kernels/core/total.cl"

enum {
    CHUNK_BYTES = 4 << 20, /* the most in a queue */
    LEAST_CHUNK = 1 << 16, /* points that outweigh the cost of a chunk's commands */
    MAX_WORKERS = 12,      /* more only contend for the driver */
    QUEUES = 2,            /* of a worker */
    ROUND_CHUNKS = 256     /* whose sums are held, to be added in order */
};

typedef struct {
    scl_cl_device *device;
    scl_cl_job job;
    const scl_task_row *row;
    size_t chunk; /* points */
    size_t end_chunk;
    atomic_size_t next_chunk;
    double sums[ROUND_CHUNKS][SCL_MAX_SUMS];
    _Atomic(stable_status) status; /* the first failure */
    char message[SCL_MESSAGE_SIZE];
} pipeline;

/* A chunk on its way through a queue. */
typedef struct {
    scl_cl_queue *queue;
    scl_cl_job job;
    size_t chunk;
    cl_event arrival; /* NULL while the queue is empty */
} flight;

/* Sizes and places here count the task's own numbers, doubles or floats. */
static size_t in_bytes(const pipeline *p, size_t numbers)
{
    return numbers * scl_type_size(p->row->type);
}

static void *host_at(const pipeline *p, const flight *f, cl_ulong place)
{
    return (char *)f->queue->host + in_bytes(p, (size_t)place);
}

/* The numbers of a point's inputs and outputs. */
static size_t point_size(const pipeline *p)
{
    return p->row->params + p->row->x + (p->job.task.weights != NULL) + p->row->y;
}

/* Sums are reproducible because this depends on the task and the device alone. */
static size_t chunk_points(const pipeline *p)
{
    uint64_t bytes = CHUNK_BYTES;
    while (bytes > 4096 && (bytes > p->device->max_buffer || bytes > p->device->memory / 128))
        bytes /= 2;
    const size_t most = ((size_t)bytes / in_bytes(p, 1) - 64) / point_size(p) / 32 * 32;
    size_t points = LEAST_CHUNK;
    while (points < most && points < p->job.task.n / 4)
        points *= 2;
    return points < most ? points : most > 0 ? most : 1;
}

static size_t result_size(const pipeline *p, const flight *f)
{
    return p->row->y * f->job.task.n + p->row->sums;
}

static stable_status fetch(const pipeline *p, flight *f)
{
    const size_t at = (size_t)f->job.miss_count.offset;
    SCL_TRY(scl_cl_job_fold(f->queue, &f->job));
    return SCL_CL(clEnqueueReadBuffer, f->queue->stream.queue, f->queue->data.buffer, CL_FALSE,
                  in_bytes(p, at), in_bytes(p, 1 + result_size(p, f)), host_at(p, f, at), 0, NULL,
                  &f->arrival);
}

/* Takes room for `size` numbers at the next free place, and fills it from `source`, if any. */
static scl_cl_array pack(const pipeline *p, const flight *f, size_t *used, const void *source,
                         size_t size)
{
    if (source)
        scl_cl_copy(host_at(p, f, *used), source, in_bytes(p, size));
    *used += size;
    return (scl_cl_array){size > 0 ? f->queue->data.buffer : NULL, *used - size};
}

static stable_status depart(const pipeline *p, flight *f, size_t chunk)
{
    const scl_task_row *row = p->row;
    f->chunk = chunk;
    f->job = p->job;
    f->job.task = scl_task_slice(&p->job.task, chunk * p->chunk, p->chunk);
    const scl_task *task = &f->job.task;
    const size_t n = task->n;
    if (!f->queue)
        SCL_TRY(scl_cl_queue_take(p->device, 0, &f->queue));
    scl_cl_queue *queue = f->queue;
    SCL_TRY(scl_cl_queue_stage(queue, in_bytes(p, n * point_size(p) + 2 + row->sums)));

    size_t used = 0;
    const double zero = 0;
    f->job.params = pack(p, f, &used, task->params, n * row->params);
    f->job.x = pack(p, f, &used, task->x, n * row->x);
    f->job.weights = pack(p, f, &used, task->weights, task->weights ? n : 0);
    if (task->arrays && row->params)
        scl_gather_params(task, (stable_params *)queue->host);
    if (task->arrays)
        scl_gather_x(task, host_at(p, f, f->job.x.offset), row->type);
    if (used % 2 == 0) /* aligns y for wide stores */
        (void)pack(p, f, &used, &zero, 1);
    f->job.miss_count = pack(p, f, &used, &zero, 1);
    f->job.y = (scl_cl_array){queue->data.buffer, used};

    SCL_TRY(scl_cl_job_reserve(queue, &f->job));
    SCL_TRY(scl_cl_send(&queue->stream, queue->data.buffer, 0, in_bytes(p, used), queue->host));
    SCL_TRY(scl_cl_job_start(queue, &f->job));
    SCL_TRY(fetch(p, f));
    return SCL_CL(clFlush, queue->stream.queue);
}

static stable_status arrive(pipeline *p, flight *f)
{
    if (!f->arrival)
        return STABLE_OK;
    SCL_TRY(scl_cl_await(&f->arrival));
    cl_uint misses;
    memcpy(&misses, host_at(p, f, f->job.miss_count.offset), sizeof misses);
    if (misses > 0 && p->row->method == SCL_BY_TABLE) {
        SCL_TRY(scl_cl_job_mend(f->queue, &f->job, misses));
        SCL_TRY(fetch(p, f));
        SCL_TRY(scl_cl_await(&f->arrival));
    }
    const void *y = host_at(p, f, f->job.y.offset);
    if (f->job.task.arrays)
        scl_scatter_y(&f->job.task, y, p->row->type);
    else
        scl_cl_copy(p->row->sums ? p->sums[f->chunk % ROUND_CHUNKS] : f->job.task.y, y,
                    in_bytes(p, result_size(p, f)));
    return STABLE_OK;
}

static stable_status carry_chunks(pipeline *p, flight flights[QUEUES])
{
    size_t turn = 0;
    for (size_t chunk; p->status == STABLE_OK && (chunk = p->next_chunk++) < p->end_chunk; turn++) {
        SCL_TRY(arrive(p, &flights[turn % QUEUES]));
        SCL_TRY(depart(p, &flights[turn % QUEUES], chunk));
    }
    for (size_t i = 0; i < QUEUES; i++)
        SCL_TRY(arrive(p, &flights[(turn + i) % QUEUES]));
    return STABLE_OK;
}

static void work(void *state, size_t item, unsigned worker)
{
    (void)item, (void)worker;
    pipeline *p = state;
    flight flights[QUEUES] = {{0}};
    const stable_status status = carry_chunks(p, flights);
    stable_status none = STABLE_OK;
    if (status != STABLE_OK && atomic_compare_exchange_strong(&p->status, &none, status))
        memcpy(p->message, stable_last_error(), strlen(stable_last_error()) + 1);
    for (size_t i = QUEUES; i-- > 0;) {
        if (flights[i].arrival)
            (void)clReleaseEvent(flights[i].arrival);
        scl_cl_queue_give(flights[i].queue, status);
    }
}

static stable_status run_rounds(pipeline *p, unsigned threads)
{
    const scl_task *task = &p->job.task;
    total totals[SCL_MAX_SUMS] = {{0, 0}};
    const size_t chunks = (task->n - 1) / p->chunk + 1;
    const size_t round = p->row->sums ? ROUND_CHUNKS : chunks;
    for (size_t first = 0; first < chunks; first += round) {
        const size_t count = chunks - first < round ? chunks - first : round;
        atomic_init(&p->next_chunk, first);
        p->end_chunk = first + count;
        scl_parallel(threads, count < MAX_WORKERS ? count : MAX_WORKERS, work, p);
        if (p->status != STABLE_OK)
            return scl_fail(p->status, "%s", p->message);
        for (size_t k = 0; k < p->row->sums; k++) {
            for (size_t i = 0; i < count; i++)
                add_term(&totals[k], p->sums[i][k]);
        }
    }
    for (size_t k = 0; k < p->row->sums; k++)
        task->y[k] = total_value(totals[k]);
    return STABLE_OK;
}

stable_status scl_cl_run(scl_backend *backend, unsigned threads, const scl_task *task)
{
    SCL_GUARD();
    SCL_TRY(scl_cl_enter());
    pipeline p; /* too large to clear on every call */
    p.device = (scl_cl_device *)backend;
    p.job = (scl_cl_job){.task = *task};
    p.row = scl_row_of(task);
    p.chunk = chunk_points(&p);
    atomic_init(&p.status, STABLE_OK);
    SCL_TRY(scl_cl_job_prepare(p.device, &p.job));
    const stable_status status = run_rounds(&p, threads);
    scl_cl_job_end(&p.job);
    return status;
}
