/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "lane.h"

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

static void unpin(scl_cl_lane *lane)
{
    if (lane->host && !scl_cl_forked()) {
        (void)clEnqueueUnmapMemObject(lane->stream.queue, lane->pinned.buffer, lane->host, 0, NULL,
                                      NULL);
        (void)clFinish(lane->stream.queue);
    }
    lane->host = NULL;
    scl_cl_release(&lane->pinned.buffer);
}

stable_status scl_cl_lane_stage(scl_cl_lane *lane, size_t bytes)
{
    const scl_cl_device *device = lane->stream.device;
    SCL_TRY(scl_cl_room_reserve(device, &lane->data, bytes));
    if (lane->host && lane->pinned.bytes >= bytes)
        return STABLE_OK;
    unpin(lane);
    /* Drivers pin what this flag allocates, and copy it several times faster than other memory. */
    cl_int error;
    lane->pinned.bytes = lane->data.bytes;
    lane->pinned.buffer = clCreateBuffer(device->context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                                         lane->pinned.bytes, NULL, &error);
    SCL_TRY(scl_cl_check("clCreateBuffer", error));
    lane->host = clEnqueueMapBuffer(lane->stream.queue, lane->pinned.buffer, CL_TRUE,
                                    CL_MAP_READ | CL_MAP_WRITE, 0, lane->pinned.bytes, 0, NULL,
                                    NULL, &error);
    return scl_cl_check("clEnqueueMapBuffer", error);
}

static void lane_free(scl_cl_lane *lane)
{
    unpin(lane);
    if (!lane->stream.chained)
        scl_cl_stream_close(&lane->stream);
    else if (lane->stream.last && !scl_cl_forked())
        (void)clReleaseEvent(lane->stream.last);
    scl_cl_release(&lane->data.buffer);
    scl_cl_release(&lane->misses.buffer);
    scl_cl_release(&lane->miss_count.buffer);
    scl_cl_release(&lane->sums.buffer);
    scl_cl_release(&lane->store.buffer);
    scl_cl_release(&lane->values.buffer);
    free(lane);
}

/* On a queue that runs out of order, new work must not share buffers with pending work, nor wait
 * for it: the application may release that work only after this. */
static stable_status is_free(const scl_cl_lane *lane, int *answer)
{
    cl_int state = CL_COMPLETE;
    if (lane->stream.last && lane->stream.device->out_of_order)
        SCL_TRY(SCL_CL(clGetEventInfo, lane->stream.last, CL_EVENT_COMMAND_EXECUTION_STATUS,
                       sizeof state, &state, NULL));
    *answer = state <= CL_COMPLETE;
    return STABLE_OK;
}

static stable_status unlink_idle(scl_cl_device *device, int chained, scl_cl_lane **lane)
{
    for (scl_cl_lane **link = &device->idle_lanes; *link; link = &(*link)->next) {
        int found = (*link)->stream.chained == chained;
        if (found)
            SCL_TRY(is_free(*link, &found));
        if (found) {
            *lane = *link;
            *link = (*lane)->next;
            break;
        }
    }
    return STABLE_OK;
}

stable_status scl_cl_lane_take(scl_cl_device *device, int chained, scl_cl_lane **lane)
{
    *lane = NULL;
    pthread_mutex_lock(&device->lane_lock);
    const stable_status status = unlink_idle(device, chained, lane);
    pthread_mutex_unlock(&device->lane_lock);
    if (*lane && (*lane)->stream.last) {
        (void)clReleaseEvent((*lane)->stream.last);
        (*lane)->stream.last = NULL;
    }
    if (*lane || status != STABLE_OK)
        return status;
    *lane = calloc(1, sizeof **lane);
    if (!*lane)
        return scl_fail_memory("an OpenCL queue");
    if (!chained)
        return scl_cl_stream_open(device, &(*lane)->stream);
    (*lane)->stream = (scl_cl_stream){device, device->callers_queue, 1, NULL};
    return STABLE_OK;
}

void scl_cl_lane_give(scl_cl_lane *lane, stable_status status)
{
    if (!lane)
        return;
    if (status != STABLE_OK) {
        lane_free(lane);
        return;
    }
    scl_cl_device *device = lane->stream.device;
    pthread_mutex_lock(&device->lane_lock);
    lane->next = device->idle_lanes;
    device->idle_lanes = lane;
    pthread_mutex_unlock(&device->lane_lock);
}

void scl_cl_lanes_free(scl_cl_device *device)
{
    for (scl_cl_lane *lane = device->idle_lanes, *next; lane; lane = next) {
        next = lane->next;
        lane_free(lane);
    }
}
