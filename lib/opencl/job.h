/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A task on arrays that are on the device: which kernels it takes, with what arguments.
 *
 * A task with a table runs in up to three steps. The first notes the work-items whose lookups
 * missed; the second gives those to the exact evaluator, whose registers and build time are thus
 * kept from the first; and the third folds partial sums. Points with laws of their own
 * are lined up in the same list, and then integrated. */
#ifndef STABLE_LIB_OPENCL_JOB_H
#define STABLE_LIB_OPENCL_JOB_H

#include "queue.h"

typedef struct {
    cl_mem buffer;
    cl_ulong offset; /* in numbers of the task's type */
} scl_cl_array;

typedef struct {
    scl_task task; /* its host arrays are not read */
    scl_cl_array params, x, weights, y;
    scl_cl_array miss_count; /* two cl_uint, in a double's room, that must start at 0 */
    int adds;                /* sums are added to y */
    const struct scl_cl_table *table;
    cl_mem affine;      /* an elliptical law's location and shape, in the place of params */
    scl_cl_array cells; /* for floats, with the place of the first tile */
} scl_cl_job;

/* Finds the job's table or cells, which the host may have to build. Unless it fails, end the job
 * once its commands are enqueued. */
stable_status scl_cl_job_prepare(scl_cl_device *device, scl_cl_job *job);
void scl_cl_job_end(scl_cl_job *job);

/* Reserves the queue's `misses` and `sums`. */
stable_status scl_cl_job_reserve(scl_cl_queue *queue, const scl_cl_job *job);

stable_status scl_cl_job_start(scl_cl_queue *queue, const scl_cl_job *job);

/* `misses` is their number, or SIZE_MAX if the host does not know it. */
stable_status scl_cl_job_mend(scl_cl_queue *queue, const scl_cl_job *job, size_t misses);

/* Does nothing for a task without sums. May be repeated after mending, unless the job `adds`. */
stable_status scl_cl_job_fold(scl_cl_queue *queue, const scl_cl_job *job);

#endif
