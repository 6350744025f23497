/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Host arrays pass through pinned memory in chunks. A copy on the host is slower than the bus, so
 * several threads copy; each has two lanes, and fills or empties one while the other is in flight.
 *
 * A chunk is laid out as params, x, weights, the count of misses, y. So one transfer takes the
 * inputs and a zeroed count to the device, and one brings back the count and the results. */
#include "config.h"

#include "pipeline.h"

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
    CHUNK_BYTES = 4 << 20, /* the most in a lane */
    LEAST_CHUNK = 1 << 16, /* points that outweigh the cost of a chunk's commands */
    MAX_WORKERS = 12,      /* more only contend for the driver */
    LANES = 2,             /* of a worker */
    ROUND_CHUNKS = 256,    /* whose sums are held, to be added in order */
    MAX_SUMS = 5
};

typedef struct {
    scl_cl_device *device;
    scl_cl_job job;
    const scl_cl_shape *shape;
    size_t chunk; /* points */
    size_t end_chunk;
    atomic_size_t next_chunk;
    double sums[ROUND_CHUNKS][MAX_SUMS];
    _Atomic(stable_status) status; /* the first failure */
    char message[SCL_MESSAGE_SIZE];
} pipeline;

/* A chunk on its way through a lane. */
typedef struct {
    scl_cl_lane *lane;
    scl_cl_job job;
    size_t chunk;
    cl_event arrival; /* NULL while the lane is empty */
} flight;

/* The doubles of a point's inputs and outputs. */
static size_t point_size(const pipeline *p)
{
    return p->shape->params + p->shape->x + (p->job.task.weights != NULL) + p->shape->y;
}

/* Sums are reproducible because this depends on the task and the device alone. */
static size_t chunk_points(const pipeline *p)
{
    uint64_t bytes = CHUNK_BYTES;
    while (bytes > 4096 && (bytes > p->device->max_buffer || bytes > p->device->memory / 128))
        bytes /= 2;
    const size_t most = ((size_t)bytes / sizeof(double) - 64) / point_size(p) / 32 * 32;
    size_t points = LEAST_CHUNK;
    while (points < most && points < p->job.task.n / 4)
        points *= 2;
    return points < most ? points : most;
}

static size_t result_bytes(const pipeline *p, const flight *f)
{
    return (1 + p->shape->y * f->job.task.n + p->shape->sums) * sizeof(double);
}

static stable_status fetch(const pipeline *p, flight *f)
{
    const size_t at = (size_t)f->job.miss_count.offset;
    SCL_TRY(scl_cl_job_fold(f->lane, &f->job));
    return SCL_CL(clEnqueueReadBuffer, f->lane->stream.queue, f->lane->data.buffer, CL_FALSE,
                  at * sizeof(double), result_bytes(p, f), f->lane->host + at, 0, NULL,
                  &f->arrival);
}

/* Copies `size` doubles from `from` doubles into `source` to the lane's next free place. */
static scl_cl_array pack(scl_cl_lane *lane, size_t *used, const void *source, size_t from,
                         size_t size)
{
    if (!source || size == 0)
        return (scl_cl_array){NULL, 0};
    scl_cl_copy(lane->host + *used, (const double *)source + from, size * sizeof(double));
    *used += size;
    return (scl_cl_array){lane->data.buffer, *used - size};
}

static stable_status depart(const pipeline *p, flight *f, size_t chunk)
{
    const scl_task *task = &p->job.task;
    const scl_cl_shape *shape = p->shape;
    const size_t first = chunk * p->chunk;
    const size_t n = task->n - first < p->chunk ? task->n - first : p->chunk;
    if (!f->lane)
        SCL_TRY(scl_cl_lane_take(p->device, 0, &f->lane));
    scl_cl_lane *lane = f->lane;
    SCL_TRY(scl_cl_lane_stage(lane, (n * point_size(p) + 2 + shape->sums) * sizeof(double)));

    size_t used = 0;
    const double zero = 0;
    f->chunk = chunk;
    f->job = p->job;
    f->job.task.n = n;
    f->job.task.offset += first;
    f->job.params = pack(lane, &used, task->params, first * shape->params, n * shape->params);
    f->job.x = pack(lane, &used, task->x, first, n * shape->x);
    f->job.weights = pack(lane, &used, task->weights, first, n);
    if (used % 2 == 0) /* aligns y for wide stores */
        lane->host[used++] = 0;
    f->job.miss_count = pack(lane, &used, &zero, 0, 1);
    f->job.y = (scl_cl_array){lane->data.buffer, used};

    SCL_TRY(scl_cl_job_reserve(lane, &f->job));
    SCL_TRY(scl_cl_send(&lane->stream, lane->data.buffer, 0, used * sizeof(double), lane->host));
    SCL_TRY(scl_cl_job_start(lane, &f->job));
    SCL_TRY(fetch(p, f));
    return SCL_CL(clFlush, lane->stream.queue);
}

static stable_status arrive(pipeline *p, flight *f)
{
    if (!f->arrival)
        return STABLE_OK;
    SCL_TRY(scl_cl_await(&f->arrival));
    cl_uint misses;
    memcpy(&misses, f->lane->host + f->job.miss_count.offset, sizeof misses);
    if (misses > 0) {
        SCL_TRY(scl_cl_job_mend(f->lane, &f->job, misses));
        SCL_TRY(fetch(p, f));
        SCL_TRY(scl_cl_await(&f->arrival));
    }
    double *to = p->shape->sums ? p->sums[f->chunk % ROUND_CHUNKS]
                                : p->job.task.y + f->chunk * p->chunk * p->shape->y;
    scl_cl_copy(to, f->lane->host + f->job.y.offset, result_bytes(p, f) - sizeof(double));
    return STABLE_OK;
}

static stable_status carry_chunks(pipeline *p, flight flights[LANES])
{
    size_t turn = 0;
    for (size_t chunk; p->status == STABLE_OK && (chunk = p->next_chunk++) < p->end_chunk; turn++) {
        SCL_TRY(arrive(p, &flights[turn % LANES]));
        SCL_TRY(depart(p, &flights[turn % LANES], chunk));
    }
    for (size_t i = 0; i < LANES; i++)
        SCL_TRY(arrive(p, &flights[(turn + i) % LANES]));
    return STABLE_OK;
}

static void work(void *state, size_t item, unsigned worker)
{
    (void)item, (void)worker;
    pipeline *p = state;
    flight flights[LANES] = {{0}};
    const stable_status status = carry_chunks(p, flights);
    stable_status none = STABLE_OK;
    if (status != STABLE_OK && atomic_compare_exchange_strong(&p->status, &none, status))
        memcpy(p->message, stable_last_error(), strlen(stable_last_error()) + 1);
    for (size_t i = LANES; i-- > 0;) {
        if (flights[i].arrival)
            (void)clReleaseEvent(flights[i].arrival);
        scl_cl_lane_give(flights[i].lane, status);
    }
}

stable_status scl_cl_run(scl_backend *backend, unsigned threads, const scl_task *task)
{
    SCL_GUARD();
    SCL_TRY(scl_cl_enter());
    pipeline p; /* too large to clear on every call */
    p.device = (scl_cl_device *)backend;
    p.job = (scl_cl_job){.task = *task};
    p.shape = &scl_cl_shapes[task->kind];
    p.chunk = chunk_points(&p);
    atomic_init(&p.status, STABLE_OK);
    SCL_TRY(scl_cl_job_prepare(p.device, &p.job));

    total totals[MAX_SUMS] = {{0, 0}};
    const size_t chunks = (task->n - 1) / p.chunk + 1;
    const size_t round = p.shape->sums ? ROUND_CHUNKS : chunks;
    for (size_t first = 0; first < chunks; first += round) {
        const size_t count = chunks - first < round ? chunks - first : round;
        atomic_init(&p.next_chunk, first);
        p.end_chunk = first + count;
        scl_parallel(threads, count < MAX_WORKERS ? count : MAX_WORKERS, work, &p);
        if (p.status != STABLE_OK)
            return scl_fail(p.status, "%s", p.message);
        for (size_t k = 0; k < p.shape->sums; k++) {
            for (size_t i = 0; i < count; i++)
                add_term(&totals[k], p.sums[i][k]);
        }
    }
    for (size_t k = 0; k < p.shape->sums; k++)
        task->y[k] = total_value(totals[k]);
    return STABLE_OK;
}
