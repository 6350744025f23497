/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 64 }; /* platforms, or devices */

void must_cl(cl_int error)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "OpenCL error %d\n", (int)error);
    exit(EXIT_FAILURE);
}

void must(stable_status status)
{
    if (status == STABLE_OK)
        return;
    fprintf(stderr, "%s\n", stable_last_error());
    exit(EXIT_FAILURE);
}

static const char *id_of(const char *name)
{
    static stable_device_info devices[MOST];
    size_t count;
    stable_ctx *ctx;
    must(stable_ctx_create(&ctx));
    must(stable_ctx_choose_device(ctx, name));
    must(stable_list_devices(MOST, devices, &count));
    size_t i = 0;
    while (i + 1 < count && strcmp(devices[i].name, stable_ctx_device_name(ctx)) != 0)
        i++;
    stable_ctx_destroy(ctx);
    return devices[i].id;
}

cl_device_id find_device(const char *name)
{
    const char *id = name[strspn(name, "0123456789:")] ? id_of(name) : name;
    char *colon;
    const unsigned long platform = strtoul(id, &colon, 10), index = strtoul(colon + 1, NULL, 10);
    cl_platform_id platforms[MOST] = {NULL};
    cl_device_id devices[MOST] = {NULL};
    must_cl(clGetPlatformIDs(MOST, platforms, NULL));
    must_cl(clGetDeviceIDs(platforms[platform % MOST], CL_DEVICE_TYPE_ALL, MOST, devices, NULL));
    return devices[index % MOST];
}

cl_command_queue new_queue(cl_device_id device, cl_command_queue_properties properties)
{
    cl_int error;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error);
    must_cl(error);
    cl_command_queue queue = clCreateCommandQueue(context, device, properties, &error);
    must_cl(error == CL_INVALID_QUEUE_PROPERTIES ? CL_SUCCESS : error);
    if (!queue)
        must_cl(clReleaseContext(context));
    return queue;
}

void free_queue(cl_command_queue queue)
{
    cl_context context = context_of(queue);
    must_cl(clReleaseCommandQueue(queue));
    must_cl(clReleaseContext(context));
}

cl_context context_of(cl_command_queue queue)
{
    cl_context context;
    must_cl(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL));
    return context;
}

cl_mem new_buffer(cl_command_queue queue, size_t bytes, const void *contents)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(context_of(queue), contents ? CL_MEM_COPY_HOST_PTR : 0, bytes,
                                   (void *)contents, &error);
    must_cl(error);
    return buffer;
}

void read_buffer(cl_command_queue queue, cl_mem buffer, size_t bytes, void *host, cl_event event)
{
    must_cl(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, host, event != NULL,
                                event ? &event : NULL, NULL));
    if (event)
        must_cl(clReleaseEvent(event));
}
