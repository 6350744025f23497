/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An opened OpenCL device, and the checked calls that work on it is made of.
 * Every function that fails leaves a message with the OpenCL call's name and the error's. */
#ifndef STABLE_LIB_OPENCL_DEVICE_H
#define STABLE_LIB_OPENCL_DEVICE_H

#include "../backend.h"
#include "../error.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <pthread.h>

typedef struct {
    scl_backend backend; /* first, so that an OpenCL back end converts to this */
    cl_device_id id;
    cl_context context;
    cl_command_queue callers_queue; /* NULL unless the context was built on one */
    int out_of_order;               /* of that queue */

    size_t max_buffer; /* bytes in one allocation */
    uint64_t memory;   /* bytes in all */
    size_t max_group;  /* work-items, before a kernel's own limit */
    size_t compute_units;
    double launch_budget; /* the operations that one launch may take: see scl_cl_launch() */
    char
        doubles_fault[sizeof((stable_device_info){0}).reason]; /* why it runs floats alone, or "" */

    struct scl_cl_sources *sources;
    pthread_mutex_t build_lock; /* held to add to the next two lists */
    struct scl_cl_built_program *programs;
    _Atomic(struct scl_cl_built_kernel *) kernels;
    pthread_mutex_t queue_lock;
    struct scl_cl_queue *idle_queues;
    pthread_mutex_t float_lock;
    struct scl_cl_kept_cells *float_cells; /* see floats.c */
} scl_cl_device;

/*** Failures (status.c) */

/* Records that `call` gave `error`, and returns STABLE_ERR_DEVICE. */
stable_status scl_cl_fail(const char *call, cl_int error);

static inline stable_status scl_cl_check(const char *call, cl_int error)
{
    if (error == CL_SUCCESS)
        return STABLE_OK;
    (void)scl_cl_fail(call, error);
    return STABLE_ERR_DEVICE;
}

/* Calls an OpenCL function that returns its error, and gives a stable_status. */
#define SCL_CL(function, ...) scl_cl_check(#function, function(__VA_ARGS__))

/* Each way into the back end starts here, before any lock or OpenCL call. It fails in the child
 * of a process that has used OpenCL, where a driver would hang. */
stable_status scl_cl_enter(void);

/* The same test for code that frees, which must then leave OpenCL's objects alone. */
int scl_cl_forked(void);

/*** Buffers and streams (stream.c) */

/* Creates a buffer of 0 < bytes <= max_buffer, with a copy of `contents` unless that is NULL. */
stable_status scl_cl_buffer(const scl_cl_device *device, size_t bytes, const void *contents,
                            cl_mem *buffer);

/* Releases *buffer, unless it is NULL, and clears it. Enqueued commands keep their hold on it. */
void scl_cl_release(cl_mem *buffer);

/* Commands that run one after another. One thread at a time may use it. */
typedef struct {
    scl_cl_device *device;
    cl_command_queue queue;
    int chained;   /* the queue is the caller's, so order is kept by events */
    cl_event last; /* of a chained stream's latest command, or NULL */
} scl_cl_stream;

/* Opens a stream on a queue of its own. Closing waits for its commands, and is harmless on a
 * stream that is zeroed or that failed to open. */
stable_status scl_cl_stream_open(scl_cl_device *device, scl_cl_stream *stream);
void scl_cl_stream_close(scl_cl_stream *stream);

/* Waits for a command, then releases and clears its event. */
stable_status scl_cl_await(cl_event *event);

/* Copy between the host and a buffer after all earlier commands. Sending does not wait, so `host`
 * must last; reading does. Offsets are bytes. Not for a chained stream. */
stable_status scl_cl_send(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes,
                          const void *host);
stable_status scl_cl_read(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes,
                          void *host);

/* Enqueues the zeroing of whole doubles. */
stable_status scl_cl_zero(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes);

/*** Programs (program.c) and launches (stream.c) */

/* Programs and kernels are described by static constants, and known by their addresses. Each is
 * built on a device when first needed. */
typedef struct {
    const char *file;    /* under kernels/; it may include others */
    const char *options; /* such as "-DNAME=1", or NULL */
    bool floats;         /* it has no double, and so runs on any device */
} scl_cl_program;

/* A kernel's first two arguments are `ulong first, ulong end`, which scl_cl_launch() sets.
 * Work-item first + get_global_id(0) must do nothing if it is not below `end`. */
typedef struct {
    const scl_cl_program *program;
    const char *name;
    size_t group;   /* the work-group size that suits it, a power of two; it may get less, even 1 */
    size_t strided; /* 0, or the groups for a compute unit if it loops by get_global_size(0) */
} scl_cl_kernel;

typedef struct {
    size_t size;
    const void *value;
} scl_cl_arg;

#define SCL_CL_ARG(variable)                                                                       \
    {                                                                                              \
        sizeof(__typeof__(variable)), &(variable)                                                  \
    }
#define SCL_CL_COUNT(array) (sizeof(array) / sizeof *(array))

/* Enqueues `items` work-items, with `args` as the arguments from the third on. `cost` bounds the
 * double-precision operations of one item (an exp or a sine is about 40). The range is cut, at
 * whole groups, into launches short enough for a display's watchdog. */
stable_status scl_cl_launch(scl_cl_stream *stream, const scl_cl_kernel *kernel, size_t items,
                            double cost, const scl_cl_arg *args, size_t count);

#endif
