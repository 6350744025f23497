/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Buffers, and commands in order on a queue. */
#include "config.h"

#include "device.h"
#include "program.h"

enum { MAX_ITEMS = 1 << 30 }; /* in one launch: a device's size_t may have 32 bits */

stable_status scl_cl_buffer(const scl_cl_device *device, size_t bytes, const void *contents,
                            cl_mem *buffer)
{
    cl_int error;
    const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
    *buffer = clCreateBuffer(device->context, flags, bytes, (void *)contents, &error);
    return scl_cl_check("clCreateBuffer", error);
}

void scl_cl_release(cl_mem *buffer)
{
    if (*buffer && !scl_cl_forked())
        (void)clReleaseMemObject(*buffer);
    *buffer = NULL;
}

stable_status scl_cl_stream_open(scl_cl_device *device, scl_cl_stream *stream)
{
    cl_int error;
    *stream = (scl_cl_stream){
        .device = device, .queue = clCreateCommandQueue(device->context, device->id, 0, &error)};
    return scl_cl_check("clCreateCommandQueue", error);
}

void scl_cl_stream_close(scl_cl_stream *stream)
{
    if (stream->queue && !scl_cl_forked()) {
        (void)clFinish(stream->queue);
        (void)clReleaseCommandQueue(stream->queue);
    }
    stream->queue = NULL;
}

/* The last three arguments of an enqueueing call, which chain() must follow. */
#define ORDER(stream, event)                                                                       \
    (stream)->last ? 1U : 0U, (stream)->last ? &(stream)->last : NULL,                             \
        (stream)->chained ? &(event) : NULL

static stable_status chain(scl_cl_stream *stream, cl_event event)
{
    if (stream->last)
        (void)clReleaseEvent(stream->last);
    stream->last = event;
    return STABLE_OK;
}

stable_status scl_cl_await(cl_event *event)
{
    /* Unlike clFinish, this reports a command that died. */
    const stable_status status = SCL_CL(clWaitForEvents, 1, event);
    (void)clReleaseEvent(*event);
    *event = NULL;
    return status;
}

stable_status scl_cl_send(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes,
                          const void *host)
{
    return SCL_CL(clEnqueueWriteBuffer, stream->queue, buffer, CL_FALSE, offset, bytes, host, 0,
                  NULL, NULL);
}

stable_status scl_cl_read(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes,
                          void *host)
{
    cl_event event;
    SCL_TRY(SCL_CL(clEnqueueReadBuffer, stream->queue, buffer, CL_TRUE, offset, bytes, host, 0,
                   NULL, &event));
    return scl_cl_await(&event);
}

stable_status scl_cl_zero(scl_cl_stream *stream, cl_mem buffer, size_t offset, size_t bytes)
{
    const cl_ulong zero = 0;
    cl_event event = NULL;
    SCL_TRY(SCL_CL(clEnqueueFillBuffer, stream->queue, buffer, &zero, sizeof zero, offset, bytes,
                   ORDER(stream, event)));
    return chain(stream, event);
}

static stable_status launch_range(scl_cl_stream *stream, const scl_cl_built_kernel *kernel,
                                  cl_ulong first, cl_ulong end)
{
    size_t groups = (size_t)(end - first + kernel->group - 1) / kernel->group;
    const size_t enough = kernel->description->strided * stream->device->compute_units;
    if (enough > 0 && groups > enough)
        groups = enough;
    const size_t size = groups * kernel->group;
    cl_event event = NULL;
    SCL_TRY(SCL_CL(clSetKernelArg, kernel->handle, 0, sizeof first, &first));
    SCL_TRY(SCL_CL(clSetKernelArg, kernel->handle, 1, sizeof end, &end));
    SCL_TRY(SCL_CL(clEnqueueNDRangeKernel, stream->queue, kernel->handle, 1, NULL, &size,
                   &kernel->group, ORDER(stream, event)));
    return chain(stream, event);
}

static stable_status launch_locked(scl_cl_stream *stream, const scl_cl_built_kernel *kernel,
                                   size_t items, double cost, const scl_cl_arg *args, size_t count)
{
    for (cl_uint i = 0; i < count; i++)
        SCL_TRY(SCL_CL(clSetKernelArg, kernel->handle, i + 2, args[i].size, args[i].value));
    const double affordable = stream->device->launch_budget / cost;
    const size_t groups = (size_t)(affordable < MAX_ITEMS ? affordable : MAX_ITEMS) / kernel->group;
    const size_t step = (groups > 0 ? groups : 1) * kernel->group;
    size_t first = 0;
    for (; items - first > step; first += step) {
        SCL_TRY(launch_range(stream, kernel, first, first + step));
        SCL_TRY(SCL_CL(clFlush, stream->queue)); /* or a driver may submit the pieces as one */
    }
    return items > first ? launch_range(stream, kernel, first, items) : STABLE_OK;
}

stable_status scl_cl_launch(scl_cl_stream *stream, const scl_cl_kernel *kernel, size_t items,
                            double cost, const scl_cl_arg *args, size_t count)
{
    scl_cl_built_kernel *built;
    SCL_TRY(scl_cl_kernel_get(stream->device, kernel, &built));
    pthread_mutex_lock(&built->lock);
    const stable_status status = launch_locked(stream, built, items, cost, args, count);
    pthread_mutex_unlock(&built->lock);
    return status;
}
