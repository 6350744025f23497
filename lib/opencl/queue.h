/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What one piece of work in flight needs. A device keeps idle queues, because queues and pinned
 * memory take milliseconds to create. */
#ifndef STABLE_LIB_OPENCL_LANE_H
#define STABLE_LIB_OPENCL_LANE_H

#include "device.h"

/* A buffer that grows on demand, and loses its contents when it does. */
typedef struct {
    cl_mem buffer;
    size_t bytes;
} scl_cl_room;

typedef struct scl_cl_queue {
    scl_cl_stream stream;     /* on a queue of its own, or chained on the caller's */
    scl_cl_room misses, sums; /* see job.c */
    scl_cl_room miss_count;   /* for buffers; a chunk holds its own */
    scl_cl_room data, pinned; /* for host arrays: a chunk on the device, and its copy in `host` */
    double *host;
    scl_cl_room store, values; /* see bins.c */
    struct scl_cl_queue *next;
} scl_cl_queue;

stable_status scl_cl_room_reserve(const scl_cl_device *device, scl_cl_room *room, size_t bytes);

/* Takes an idle queue or makes one, on the caller's queue if `chained`. Give it back even after a
 * failure. */
stable_status scl_cl_queue_take(scl_cl_device *device, int chained, scl_cl_queue **queue);

/* Makes `data` and `host` hold at least `bytes`. */
stable_status scl_cl_queue_stage(scl_cl_queue *queue, size_t bytes);

/* Gives back a queue, or NULL, whose work ended with `status`. One that failed is destroyed.
 * A chained queue's work may still be pending, with its end in stream.last. */
void scl_cl_queue_give(scl_cl_queue *queue, stable_status status);

void scl_cl_queues_free(scl_cl_device *device);

#endif
