/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The calls of stable_opencl.h. */
#include "config.h"

#include <stable-cl/stable_opencl.h>

#include "../arrays.h"
#include "../ctx.h"
#include "../dist.h"
#include "../elliptical/law.h"
#include "../error.h"
#include "../host.h"
#include "job.h"
#include "open.h"

stable_status stable_ctx_create_on_queue(cl_command_queue queue, stable_ctx **ctx)
{
    SCL_GUARD();
    if (!ctx)
        return scl_fail_null("ctx");
    *ctx = NULL;
    if (!queue)
        return scl_fail_null("queue");
    SCL_TRY(scl_cl_enter());
    cl_device_id id;
    stable_device_info info = {.id = "queue"};
    SCL_TRY(SCL_CL(clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &id, NULL));
    SCL_TRY(scl_cl_describe(id, &info));
    scl_cl_device *device;
    const stable_status status = scl_cl_device_open(id, &info, queue, &device);
    if (status != STABLE_OK)
        return scl_fail(status, "cannot use the queue's device, %s: %s", info.name,
                        stable_last_error());
    return scl_ctx_adopt(&device->backend, ctx);
}

/* A call as the caller made it. */
typedef struct {
    cl_mem buffer;
    size_t offset; /* in elements */
} argument;

typedef struct {
    scl_task task;
    stable_ctx *ctx; /* for a task without a dist */
    const stable_dist *dist;
    scl_backend *backend; /* for a task that comes with its law */
    argument params, x, weights, y;
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event;
} request;

/*** Checks */

/* Where an array lies, in bytes, in the buffer that its own may be a part of. */
typedef struct {
    cl_mem whole;
    size_t start, end;
    size_t buffer_start, buffer_end; /* of its own buffer */
} span;

#define BUFFER_INFO(buffer, name, variable)                                                        \
    SCL_CL(clGetMemObjectInfo, buffer, name, sizeof(__typeof__(variable)), &(variable), NULL)

/* Checks an array of `n` elements of `size` numbers, whose buffer must lack the flag `barred`. */
static stable_status locate(const scl_cl_device *device, const char *name, argument given, size_t n,
                            size_t size, stable_type type, cl_mem_flags barred, scl_cl_array *array,
                            span *where)
{
    *where = (span){0};
    if (n == 0 || size == 0)
        return STABLE_OK;
    if (!given.buffer)
        return scl_fail_null(name);
    cl_context context;
    cl_mem_flags flags;
    size_t bytes, origin;
    cl_mem parent;
    SCL_TRY(BUFFER_INFO(given.buffer, CL_MEM_CONTEXT, context));
    SCL_TRY(BUFFER_INFO(given.buffer, CL_MEM_FLAGS, flags));
    SCL_TRY(BUFFER_INFO(given.buffer, CL_MEM_SIZE, bytes));
    SCL_TRY(BUFFER_INFO(given.buffer, CL_MEM_OFFSET, origin));
    SCL_TRY(BUFFER_INFO(given.buffer, CL_MEM_ASSOCIATED_MEMOBJECT, parent));
    const size_t element = size * scl_type_size(type), room = bytes / element;
    if (context != device->context)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "%s belongs to another OpenCL context; it must be of the queue's", name);
    if (flags & barred)
        return scl_fail(STABLE_ERR_ARGUMENT, "%s was created with %s, which bars this use", name,
                        barred == CL_MEM_READ_ONLY ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY");
    if (given.offset > room || n > room - given.offset)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "%s has room for %zu elements of %zu bytes, not for %zu at offset %zu",
                        name, room, element, n, given.offset);
    *array = (scl_cl_array){given.buffer, given.offset * size};
    where->whole = parent ? parent : given.buffer;
    where->start = origin + given.offset * element;
    where->buffer_start = origin, where->buffer_end = origin + bytes;
    where->end = where->start + n * element;
    return STABLE_OK;
}

static stable_status locate_arrays(const scl_cl_device *device, const request *r, scl_cl_job *job)
{
    const scl_task_row *row = scl_row_of(&r->task);
    const size_t n = r->task.n;
    const struct {
        const char *name;
        argument given;
        size_t size;
        scl_cl_array *array;
    } inputs[] = {{"params", r->params, row->params, &job->params},
                  {"x", r->x, row->x, &job->x},
                  {"weights", r->weights, r->weights.buffer != NULL, &job->weights}};
    const bool one_to_one = row->x == 1 && row->y == 1;
    span y, input;
    SCL_TRY(locate(device, "y", r->y, row->sums ? row->sums : n, row->sums ? 1 : row->y, row->type,
                   CL_MEM_READ_ONLY, &job->y, &y));
    for (size_t i = 0; i < SCL_CL_COUNT(inputs); i++) {
        SCL_TRY(locate(device, inputs[i].name, inputs[i].given, n, inputs[i].size, row->type,
                       CL_MEM_WRITE_ONLY, inputs[i].array, &input));
        const int in_place = inputs[i].array == &job->x && one_to_one &&
                             r->x.buffer == r->y.buffer && input.start == y.start;
        if (input.whole == y.whole && input.start < y.end && y.start < input.end && !in_place)
            return scl_fail(STABLE_ERR_ARGUMENT, "y overlaps %s; they must lie apart%s",
                            inputs[i].name, one_to_one ? ", unless y is x" : "");
        if (input.whole == y.whole && inputs[i].given.buffer != r->y.buffer &&
            input.buffer_start < y.buffer_end && y.buffer_start < input.buffer_end)
            return scl_fail(STABLE_ERR_ARGUMENT,
                            "the buffers of y and %s share memory, which OpenCL leaves undefined; "
                            "give both in one buffer, or in sub-buffers that lie apart",
                            inputs[i].name);
    }
    return STABLE_OK;
}

/*** Commands */

/* The most points between two mendings, which bounds the list of misses. */
static size_t segment_points(const scl_cl_device *device)
{
    size_t points = (size_t)1 << 24;
    while (points > 1024 && (points > device->max_buffer / 8 || points > device->memory / 256))
        points /= 2;
    return points;
}

static stable_status enqueue_segment(scl_cl_queue *queue, scl_cl_job *job)
{
    const scl_method method = scl_row_of(&job->task)->method;
    if (method == SCL_BY_FORMULA)
        return scl_cl_job_start(queue, job);
    SCL_TRY(scl_cl_job_reserve(queue, job));
    SCL_TRY(scl_cl_room_reserve(queue->stream.device, &queue->miss_count, sizeof(double)));
    job->miss_count = (scl_cl_array){queue->miss_count.buffer, 0};
    SCL_TRY(scl_cl_zero(&queue->stream, queue->miss_count.buffer, 0, sizeof(double)));
    SCL_TRY(scl_cl_job_start(queue, job));
    if (method == SCL_BY_TABLE)
        SCL_TRY(scl_cl_job_mend(queue, job, SIZE_MAX));
    return scl_cl_job_fold(queue, job);
}

static stable_status enqueue_job(scl_cl_queue *queue, const request *r, scl_cl_job *job)
{
    const scl_task_row *row = scl_row_of(&r->task);
    if (r->wait_count > 0 || r->task.n == 0)
        SCL_TRY(SCL_CL(clEnqueueMarkerWithWaitList, queue->stream.queue, r->wait_count,
                       r->wait_list, &queue->stream.last));
    if (r->task.n == 0 && row->sums)
        return scl_cl_zero(&queue->stream, job->y.buffer, (size_t)job->y.offset * sizeof(double),
                           row->sums * sizeof(double));
    const size_t most =
        row->method != SCL_BY_FORMULA ? segment_points(queue->stream.device) : SIZE_MAX;
    for (size_t left = r->task.n, n; left > 0; left -= n) {
        job->task.n = n = left < most ? left : most;
        SCL_TRY(enqueue_segment(queue, job));
        job->x.offset += n * row->x;
        job->weights.offset += n;
        job->params.offset += n * row->params;
        job->y.offset += n * row->y;
        job->adds = 1;
    }
    return STABLE_OK;
}

static stable_status enqueue(const request *r)
{
    SCL_GUARD();
    if (r->event)
        *r->event = NULL;
    const int each = scl_row_of(&r->task)->params > 0;
    if (!r->backend && (each ? !r->ctx : !r->dist))
        return scl_fail_null(each ? "ctx" : "dist");
    SCL_TRY(scl_check_fn(&r->task));
    if (!r->wait_list != (r->wait_count == 0))
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "wait_count is %u; wait_list must be NULL if it is 0, and only then",
                        (unsigned)r->wait_count);
    scl_backend *backend = r->backend ? r->backend : each ? r->ctx->backend : r->dist->backend;
    scl_cl_device *device = (scl_cl_device *)backend;
    if (backend->ops != &scl_cl_ops || !device->callers_queue)
        return scl_fail(STABLE_ERR_ARGUMENT,
                        "%s is on %s, without a queue; buffers need a context from "
                        "stable_ctx_create_on_queue()",
                        r->backend ? "law"
                        : each     ? "ctx"
                                   : "dist",
                        backend->name);
    SCL_TRY(scl_cl_enter());

    scl_cl_job job = {.task = r->task};
    if (r->dist)
        job.task.law = &r->dist->law;
    SCL_TRY(locate_arrays(device, r, &job));
    if (r->task.n > 0)
        SCL_TRY(scl_cl_job_prepare(device, &job));
    scl_cl_queue *queue;
    stable_status status = scl_cl_queue_take(device, 1, &queue);
    if (status == STABLE_OK)
        status = enqueue_job(queue, r, &job);
    if (status == STABLE_OK && r->event) {
        status = SCL_CL(clRetainEvent, queue->stream.last);
        *r->event = status == STABLE_OK ? queue->stream.last : NULL;
    }
    scl_cl_queue_give(queue, status);
    scl_cl_job_end(&job);
    return status;
}

#define EVENTS .wait_count = wait_count, .wait_list = wait_list, .event = event

stable_status stable_enqueue_eval(const stable_dist *dist, stable_fn fn, size_t n, cl_mem x,
                                  size_t x_offset, cl_mem y, size_t y_offset, cl_uint wait_count,
                                  const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_EVAL, .fn = fn, .n = n};
    return enqueue(&(request){task, .dist = dist, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_eval_each(stable_ctx *ctx, stable_fn fn, size_t n, cl_mem params,
                                       size_t params_offset, cl_mem x, size_t x_offset, cl_mem y,
                                       size_t y_offset, cl_uint wait_count,
                                       const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_EVAL_EACH, .fn = fn, .n = n};
    return enqueue(&(request){task, ctx, .params = {params, params_offset}, .x = {x, x_offset},
                              .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_sample(const stable_dist *dist, uint64_t seed, uint64_t offset,
                                    size_t n, cl_mem y, size_t y_offset, cl_uint wait_count,
                                    const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_SAMPLE, .n = n, .seed = seed, .offset = offset};
    return enqueue(&(request){task, .dist = dist, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_sample_each(stable_ctx *ctx, uint64_t seed, uint64_t offset, size_t n,
                                         cl_mem params, size_t params_offset, cl_mem y,
                                         size_t y_offset, cl_uint wait_count,
                                         const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_SAMPLE_EACH, .n = n, .seed = seed, .offset = offset};
    return enqueue(
        &(request){task, ctx, .params = {params, params_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_evalf(const stable_dist *dist, stable_fn fn, size_t n, cl_mem x,
                                   size_t x_offset, cl_mem y, size_t y_offset, cl_uint wait_count,
                                   const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_EVAL_FLOATS, .fn = fn, .n = n};
    return enqueue(&(request){task, .dist = dist, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_samplef(const stable_dist *dist, uint64_t seed, uint64_t offset,
                                     size_t n, cl_mem y, size_t y_offset, cl_uint wait_count,
                                     const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_SAMPLE_FLOATS, .n = n, .seed = seed, .offset = offset};
    return enqueue(&(request){task, .dist = dist, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_grad_of(const stable_dist *dist, stable_fn fn, size_t n, cl_mem x,
                                     size_t x_offset, cl_mem y, size_t y_offset, cl_uint wait_count,
                                     const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_GRAD, .fn = fn, .n = n};
    return enqueue(&(request){task, .dist = dist, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_grad_of_each(stable_ctx *ctx, stable_fn fn, size_t n, cl_mem params,
                                          size_t params_offset, cl_mem x, size_t x_offset, cl_mem y,
                                          size_t y_offset, cl_uint wait_count,
                                          const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {.kind = SCL_GRAD_EACH, .fn = fn, .n = n};
    return enqueue(&(request){task, ctx, .params = {params, params_offset}, .x = {x, x_offset},
                              .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_grad(const stable_dist *dist, size_t n, cl_mem x, size_t x_offset,
                                  cl_mem y, size_t y_offset, cl_uint wait_count,
                                  const cl_event *wait_list, cl_event *event)
{
    return stable_enqueue_grad_of(dist, STABLE_LOGPDF, n, x, x_offset, y, y_offset, wait_count,
                                  wait_list, event);
}

stable_status stable_enqueue_grad_each(stable_ctx *ctx, size_t n, cl_mem params,
                                       size_t params_offset, cl_mem x, size_t x_offset, cl_mem y,
                                       size_t y_offset, cl_uint wait_count,
                                       const cl_event *wait_list, cl_event *event)
{
    return stable_enqueue_grad_of_each(ctx, STABLE_LOGPDF, n, params, params_offset, x, x_offset, y,
                                       y_offset, wait_count, wait_list, event);
}

stable_status stable_enqueue_loglik(const stable_dist *dist, int with_gradient, size_t n, cl_mem x,
                                    size_t x_offset, cl_mem weights, size_t weights_offset,
                                    cl_mem y, size_t y_offset, cl_uint wait_count,
                                    const cl_event *wait_list, cl_event *event)
{
    const scl_task task = {
        .kind = with_gradient ? SCL_LOGLIK_GRAD : SCL_LOGLIK, .fn = STABLE_LOGPDF, .n = n};
    return enqueue(&(request){task, .dist = dist, .x = {x, x_offset},
                              .weights = {weights, weights_offset}, .y = {y, y_offset}, EVENTS});
}

static stable_status enqueue_joint(const stable_elliptical *law, scl_joint_work work, request r)
{
    if (!law) {
        if (r.event)
            *r.event = NULL;
        return scl_fail_null("law");
    }
    r.task = scl_elliptical_task(law, work, r.task);
    r.backend = law->backend;
    return enqueue(&r);
}

stable_status stable_enqueue_elliptical_logpdf(const stable_elliptical *law, size_t n, cl_mem x,
                                               size_t x_offset, cl_mem y, size_t y_offset,
                                               cl_uint wait_count, const cl_event *wait_list,
                                               cl_event *event)
{
    const scl_task task = {.fn = STABLE_LOGPDF, .n = n};
    return enqueue_joint(law, SCL_POINT_DENSITY,
                         (request){task, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_elliptical_grad(const stable_elliptical *law, size_t n, cl_mem x,
                                             size_t x_offset, cl_mem y, size_t y_offset,
                                             cl_uint wait_count, const cl_event *wait_list,
                                             cl_event *event)
{
    const scl_task task = {.fn = STABLE_LOGPDF, .n = n};
    return enqueue_joint(law, SCL_POINT_GRADIENT,
                         (request){task, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_elliptical_distance(const stable_elliptical *law, size_t n, cl_mem x,
                                                 size_t x_offset, cl_mem y, size_t y_offset,
                                                 cl_uint wait_count, const cl_event *wait_list,
                                                 cl_event *event)
{
    const scl_task task = {.n = n};
    return enqueue_joint(law, SCL_POINT_RADIUS,
                         (request){task, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_elliptical_radius(const stable_elliptical *law, stable_fn fn, size_t n,
                                               cl_mem x, size_t x_offset, cl_mem y, size_t y_offset,
                                               cl_uint wait_count, const cl_event *wait_list,
                                               cl_event *event)
{
    const scl_task task = {.fn = fn, .n = n};
    return enqueue_joint(law, SCL_RADIUS_LAW,
                         (request){task, .x = {x, x_offset}, .y = {y, y_offset}, EVENTS});
}

stable_status stable_enqueue_elliptical_sample(const stable_elliptical *law, uint64_t seed,
                                               uint64_t offset, size_t n, cl_mem y, size_t y_offset,
                                               cl_uint wait_count, const cl_event *wait_list,
                                               cl_event *event)
{
    const scl_task task = {.n = n, .seed = seed, .offset = offset};
    return enqueue_joint(law, SCL_POINT_SAMPLE, (request){task, .y = {y, y_offset}, EVENTS});
}
