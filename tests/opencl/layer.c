/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The layer's front: it fails the chosen call and counts references. */
#include "config.h"

#include "layer_parts.h"

#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

layer_state layer;
const cl_icd_dispatch *driver;
static cl_icd_dispatch front, back;

static bool fails(const char *call)
{
    if (atomic_fetch_sub(&layer.countdown, 1) != 1)
        return false;
    layer.failed = call;
    return true;
}

/* Counts a call, and returns how many events it made. */
static int counted(atomic_long *calls, const cl_event *event)
{
    ++*calls;
    return event != NULL;
}

static int transferred(size_t bytes, const cl_event *event)
{
    layer.moved += bytes;
    return counted(&layer.transfers, event);
}

/* `made` is the change in the number of references if the call succeeds. */
#define CALL(name, parameters, arguments, made)                                                    \
    static cl_int name##_front parameters                                                          \
    {                                                                                              \
        const cl_int error = fails(#name) ? CL_OUT_OF_RESOURCES : back.name arguments;             \
        layer.objects += error == CL_SUCCESS ? (made) : 0;                                         \
        return error;                                                                              \
    }

#define CREATE(type, name, parameters, arguments)                                                  \
    static type name##_front parameters                                                            \
    {                                                                                              \
        if (error)                                                                                 \
            *error = CL_OUT_OF_RESOURCES;                                                          \
        type made = fails(#name) ? NULL : back.name arguments;                                     \
        layer.objects += made != NULL;                                                             \
        return made;                                                                               \
    }

#define RELEASE(type, name)                                                                        \
    static cl_int name##_front(type object)                                                        \
    {                                                                                              \
        layer.objects--;                                                                           \
        return back.name(object);                                                                  \
    }

#define INFO(type, name)                                                                           \
    CALL(name, (type object, cl_uint what, size_t size, void *value, size_t *needed),              \
         (object, what, size, value, needed), 0)

#define ORDER cl_uint waits, const cl_event *list, cl_event *event
#define TRANSFER(type, name)                                                                       \
    CALL(name,                                                                                     \
         (cl_command_queue queue, cl_mem buffer, cl_bool block, size_t at, size_t size, type host, \
          ORDER),                                                                                  \
         (queue, buffer, block, at, size, host, waits, list, event), transferred(size, event))

/* clang-format off */
#define EACH_CALL \
    CALL(clGetPlatformIDs, (cl_uint room, cl_platform_id *ids, cl_uint *count), \
         (room, ids, count), 0) \
    CALL(clGetDeviceIDs, (cl_platform_id platform, cl_device_type type, cl_uint room, \
         cl_device_id *ids, cl_uint *count), (platform, type, room, ids, count), 0) \
    INFO(cl_platform_id, clGetPlatformInfo) \
    INFO(cl_device_id, clGetDeviceInfo) \
    INFO(cl_command_queue, clGetCommandQueueInfo) \
    INFO(cl_mem, clGetMemObjectInfo) \
    INFO(cl_event, clGetEventInfo) \
    CALL(clGetKernelWorkGroupInfo, (cl_kernel kernel, cl_device_id id, cl_uint what, size_t size, \
         void *value, size_t *needed), (kernel, id, what, size, value, needed), 0) \
    CALL(clGetProgramBuildInfo, (cl_program program, cl_device_id id, cl_uint what, size_t size, \
         void *value, size_t *needed), (program, id, what, size, value, needed), 0) \
    CREATE(cl_context, clCreateContext, (const cl_context_properties *properties, cl_uint count, \
           const cl_device_id *ids, void (*notify)(const char *, const void *, size_t, void *), \
           void *user, cl_int *error), (properties, count, ids, notify, user, error)) \
    CREATE(cl_command_queue, clCreateCommandQueue, (cl_context context, cl_device_id id, \
           cl_command_queue_properties properties, cl_int *error), \
           (context, id, properties, error)) \
    CREATE(cl_mem, clCreateBuffer, (cl_context context, cl_mem_flags flags, size_t size, \
           void *host, cl_int *error), (context, flags, size, host, error)) \
    CREATE(cl_program, clCreateProgramWithSource, (cl_context context, cl_uint count, \
           const char **texts, const size_t *sizes, cl_int *error), \
           (context, count, texts, sizes, error)) \
    CREATE(cl_kernel, clCreateKernel, (cl_program program, const char *name, cl_int *error), \
           (program, name, error)) \
    CREATE(void *, clEnqueueMapBuffer, (cl_command_queue queue, cl_mem buffer, cl_bool block, \
           cl_map_flags flags, size_t at, size_t size, ORDER, cl_int *error), \
           (queue, buffer, block, flags, at, size, waits, list, event, error)) \
    CALL(clBuildProgram, (cl_program program, cl_uint count, const cl_device_id *ids, \
         const char *options, void (*notify)(cl_program, void *), void *user), \
         (program, count, ids, options, notify, user), counted(&layer.builds, NULL)) \
    CALL(clSetKernelArg, (cl_kernel kernel, cl_uint index, size_t size, const void *value), \
         (kernel, index, size, value), 0) \
    CALL(clEnqueueNDRangeKernel, (cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, \
         const size_t *at, const size_t *size, const size_t *group, ORDER), \
         (queue, kernel, dimensions, at, size, group, waits, list, event), \
         counted(&layer.launches, event)) \
    TRANSFER(void *, clEnqueueReadBuffer) \
    TRANSFER(const void *, clEnqueueWriteBuffer) \
    CALL(clEnqueueFillBuffer, (cl_command_queue queue, cl_mem buffer, const void *pattern, \
         size_t width, size_t at, size_t size, ORDER), \
         (queue, buffer, pattern, width, at, size, waits, list, event), event != NULL) \
    CALL(clEnqueueMarkerWithWaitList, (cl_command_queue queue, ORDER), \
         (queue, waits, list, event), event != NULL) \
    CALL(clWaitForEvents, (cl_uint waits, const cl_event *list), (waits, list), 0) \
    CALL(clFlush, (cl_command_queue queue), (queue), 0) \
    CALL(clFinish, (cl_command_queue queue), (queue), 0) \
    CALL(clRetainContext, (cl_context context), (context), 1) \
    CALL(clRetainCommandQueue, (cl_command_queue queue), (queue), 1) \
    CALL(clRetainMemObject, (cl_mem buffer), (buffer), 1) \
    CALL(clRetainEvent, (cl_event event), (event), 1) \
    RELEASE(cl_context, clReleaseContext) \
    RELEASE(cl_command_queue, clReleaseCommandQueue) \
    RELEASE(cl_mem, clReleaseMemObject) \
    RELEASE(cl_program, clReleaseProgram) \
    RELEASE(cl_kernel, clReleaseKernel) \
    RELEASE(cl_event, clReleaseEvent)
/* clang-format on */

EACH_CALL

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *host, ORDER)
{
    layer.objects--;
    return back.clEnqueueUnmapMemObject(queue, buffer, host, waits, list, event);
}

#undef CALL
#undef CREATE
#undef RELEASE
#define CALL(name, ...) front.name = name##_front;
#define CREATE(type, name, ...) front.name = name##_front;
#define RELEASE(type, name) front.name = name##_front;

static cl_int start(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                    cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    const size_t known = sizeof back / sizeof(void *);
    *num_entries_ret = num_entries < known ? num_entries : (cl_uint)known;
    driver = target_dispatch;
    memcpy(&back, driver, *num_entries_ret * sizeof(void *));
    layer_add_mocks(&back);
    layer_add_programs(&back);
    EACH_CALL
    front.clEnqueueUnmapMemObject = unmap;
    *layer_dispatch_ret = &front;
    layer.loaded = true;
    return CL_SUCCESS;
}

/* The loader reads its environment at the first OpenCL call, which may come before any test. */
__attribute__((constructor)) static void ask_to_be_loaded(void)
{
    char path[4096];
    const char *build = getenv("top_builddir");
    snprintf(path, sizeof path, "%s/tests/opencl/layer.so", build ? build : ".");
    void *hook = dlopen(path, RTLD_NOW);
    if (!hook)
        return;
    *(pfn_clInitLayer *)dlsym(hook, "layer_start") = start;
    setenv("OPENCL_LAYERS", path, 1);
}
