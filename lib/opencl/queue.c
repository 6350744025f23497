/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "queue.h"

#include "../error.h"

#include <stdlib.h>

/* Doubling keeps the number of allocations small when calls grow by degrees. */
static size_t with_slack(const scl_cl_device *device, size_t bytes)
{
    size_t size = 4096;
    while (size < bytes)
        size *= 2;
    return size <= device->max_buffer ? size : bytes;
}

stable_status scl_cl_room_reserve(const scl_cl_device *device, scl_cl_room *room, size_t bytes)
{
    if (room->buffer && room->bytes >= bytes)
        return STABLE_OK;
    scl_cl_release(&room->buffer);
    room->bytes = with_slack(device, bytes);
    return scl_cl_buffer(device, room->bytes, NULL, &room->buffer);
}

static void unpin(scl_cl_queue *queue)
{
    if (queue->host && !scl_cl_forked()) {
        (void)clEnqueueUnmapMemObject(queue->stream.queue, queue->pinned.buffer, queue->host, 0,
                                      NULL, NULL);
        (void)clFinish(queue->stream.queue);
    }
    queue->host = NULL;
    scl_cl_release(&queue->pinned.buffer);
}

stable_status scl_cl_queue_stage(scl_cl_queue *queue, size_t bytes)
{
    const scl_cl_device *device = queue->stream.device;
    SCL_TRY(scl_cl_room_reserve(device, &queue->data, bytes));
    if (queue->host && queue->pinned.bytes >= bytes)
        return STABLE_OK;
    unpin(queue);
    /* Drivers pin what this flag allocates, and copy it several times faster than other memory. */
    cl_int error;
    queue->pinned.bytes = queue->data.bytes;
    queue->pinned.buffer =
        clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                       queue->pinned.bytes, NULL, &error);
    SCL_TRY(scl_cl_check("clCreateBuffer", error));
    queue->host = clEnqueueMapBuffer(queue->stream.queue, queue->pinned.buffer, CL_TRUE,
                                     CL_MAP_READ | CL_MAP_WRITE, 0, queue->pinned.bytes, 0, NULL,
                                     NULL, &error);
    return scl_cl_check("clEnqueueMapBuffer", error);
}

static void queue_free(scl_cl_queue *queue)
{
    unpin(queue);
    if (!queue->stream.chained)
        scl_cl_stream_close(&queue->stream);
    else if (queue->stream.last && !scl_cl_forked())
        (void)clReleaseEvent(queue->stream.last);
    scl_cl_release(&queue->data.buffer);
    scl_cl_release(&queue->misses.buffer);
    scl_cl_release(&queue->miss_count.buffer);
    scl_cl_release(&queue->sums.buffer);
    scl_cl_release(&queue->store.buffer);
    scl_cl_release(&queue->values.buffer);
    free(queue);
}

/* On a queue that runs out of order, new work must not share buffers with pending work, nor wait
 * for it: the application may release that work only after this. */
static stable_status is_free(const scl_cl_queue *queue, int *answer)
{
    cl_int state = CL_COMPLETE;
    if (queue->stream.last && queue->stream.device->out_of_order)
        SCL_TRY(SCL_CL(clGetEventInfo, queue->stream.last, CL_EVENT_COMMAND_EXECUTION_STATUS,
                       sizeof state, &state, NULL));
    *answer = state <= CL_COMPLETE;
    return STABLE_OK;
}

static stable_status unlink_idle(scl_cl_device *device, int chained, scl_cl_queue **queue)
{
    for (scl_cl_queue **link = &device->idle_queues; *link; link = &(*link)->next) {
        int found = (*link)->stream.chained == chained;
        if (found)
            SCL_TRY(is_free(*link, &found));
        if (found) {
            *queue = *link;
            *link = (*queue)->next;
            break;
        }
    }
    return STABLE_OK;
}

stable_status scl_cl_queue_take(scl_cl_device *device, int chained, scl_cl_queue **queue)
{
    *queue = NULL;
    pthread_mutex_lock(&device->queue_lock);
    const stable_status status = unlink_idle(device, chained, queue);
    pthread_mutex_unlock(&device->queue_lock);
    if (*queue && (*queue)->stream.last) {
        (void)clReleaseEvent((*queue)->stream.last);
        (*queue)->stream.last = NULL;
    }
    if (*queue || status != STABLE_OK)
        return status;
    *queue = calloc(1, sizeof **queue);
    if (!*queue)
        return scl_fail_memory("an OpenCL queue");
    if (!chained)
        return scl_cl_stream_open(device, &(*queue)->stream);
    (*queue)->stream = (scl_cl_stream){device, device->callers_queue, 1, NULL};
    return STABLE_OK;
}

void scl_cl_queue_give(scl_cl_queue *queue, stable_status status)
{
    if (!queue)
        return;
    if (status != STABLE_OK) {
        queue_free(queue);
        return;
    }
    scl_cl_device *device = queue->stream.device;
    pthread_mutex_lock(&device->queue_lock);
    queue->next = device->idle_queues;
    device->idle_queues = queue;
    pthread_mutex_unlock(&device->queue_lock);
}

void scl_cl_queues_free(scl_cl_device *device)
{
    for (scl_cl_queue *queue = device->idle_queues, *next; queue; queue = next) {
        next = queue->next;
        queue_free(queue);
    }
}
