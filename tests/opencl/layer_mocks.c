/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The layer's made-up platforms and devices, and its limits. */
#include "config.h"

#include "layer_parts.h"

#include <string.h>
#include <unistd.h>

static const mock_platform *platform_of(const void *handle)
{
    for (const mock_platform *p = layer.set.platforms; p && p->name; p++) {
        if ((uintptr_t)handle - (uintptr_t)p < sizeof *p)
            return p;
    }
    return NULL;
}

const mock_device *layer_mock(cl_device_id id)
{
    return platform_of(id) ? (const mock_device *)id : NULL;
}

cl_device_id layer_real(cl_device_id id)
{
    return platform_of(id) ? layer.real : id;
}

static cl_int reply(const void *answer, size_t bytes, size_t size, void *value, size_t *needed)
{
    if (needed)
        *needed = bytes;
    if (value && size < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, bytes);
    return CL_SUCCESS;
}

#define REPLY(type, answer) reply(&(type){answer}, sizeof(type), size, value, needed)
#define REPLY_TEXT(text) reply(text, strlen(text) + 1, size, value, needed)

static cl_int platform_ids(cl_uint room, cl_platform_id *ids, cl_uint *count)
{
    if (!layer.set.platforms)
        return driver->clGetPlatformIDs(room, ids, count);
    cl_uint n = 0;
    for (; layer.set.platforms[n].name; n++) {
        if (n < room)
            ids[n] = (cl_platform_id)&layer.set.platforms[n];
    }
    if (count)
        *count = n;
    return CL_SUCCESS;
}

static cl_int platform_info(cl_platform_id id, cl_uint what, size_t size, void *value,
                            size_t *needed)
{
    return platform_of(id) ? REPLY_TEXT(platform_of(id)->name)
                           : driver->clGetPlatformInfo(id, what, size, value, needed);
}

static cl_int device_ids(cl_platform_id id, cl_device_type type, cl_uint room, cl_device_id *ids,
                         cl_uint *count)
{
    const mock_platform *platform = platform_of(id);
    if (!platform)
        return driver->clGetDeviceIDs(id, type, room, ids, count);
    if (platform->broken)
        return CL_OUT_OF_HOST_MEMORY;
    cl_uint n = 0;
    for (; platform->devices[n].name; n++) {
        if (n < room)
            ids[n] = (cl_device_id)&platform->devices[n];
    }
    if (count && n > 0)
        *count = n;
    return n > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id id, cl_uint what, size_t size, void *value, size_t *needed)
{
    const mock_device *mock = layer_mock(id);
    if (mock && what == CL_DEVICE_NAME)
        return REPLY_TEXT(mock->name);
    if (mock && what == CL_DEVICE_PLATFORM)
        return REPLY(const void *, platform_of(id));
    if (mock && what == CL_DEVICE_TYPE)
        return REPLY(cl_device_type, mock->type);
    if (mock && what == CL_DEVICE_HOST_UNIFIED_MEMORY)
        return REPLY(cl_bool, mock->integrated);
    if (mock && what == CL_DEVICE_MAX_COMPUTE_UNITS)
        return REPLY(cl_uint, mock->units);
    if (mock && what == CL_DEVICE_MAX_CLOCK_FREQUENCY)
        return REPLY(cl_uint, 1000);
    if (mock && mock->no_doubles && what == CL_DEVICE_DOUBLE_FP_CONFIG)
        return REPLY(cl_device_fp_config, 0);
    if (mock && mock->old && what == CL_DEVICE_VERSION)
        return REPLY_TEXT("OpenCL 1.1 Mock");
    if (layer.set.device_group && what == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        return REPLY(size_t, layer.set.device_group);
    if (layer.set.max_buffer && what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        return REPLY(cl_ulong, layer.set.max_buffer);
    if (layer.set.memory && what == CL_DEVICE_GLOBAL_MEM_SIZE)
        return REPLY(cl_ulong, layer.set.memory);
    return driver->clGetDeviceInfo(layer_real(id), what, size, value, needed);
}

static cl_command_queue create_queue(cl_context context, cl_device_id id,
                                     cl_command_queue_properties properties, cl_int *error)
{
    return driver->clCreateCommandQueue(context, layer_real(id), properties, error);
}

static cl_int kernel_info(cl_kernel kernel, cl_device_id id, cl_uint what, size_t size, void *value,
                          size_t *needed)
{
    if (layer.set.kernel_group && what == CL_KERNEL_WORK_GROUP_SIZE)
        return REPLY(size_t, layer.set.kernel_group);
    return driver->clGetKernelWorkGroupInfo(kernel, layer_real(id), what, size, value, needed);
}

static bool exceeds(cl_ulong amount, cl_ulong limit)
{
    return limit > 0 && amount > limit;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t *at,
                     const size_t *size, const size_t *group, cl_uint waits, const cl_event *list,
                     cl_event *event)
{
    if (exceeds(*group, layer.set.device_group) || exceeds(*group, layer.set.kernel_group))
        return CL_INVALID_WORK_GROUP_SIZE;
    return driver->clEnqueueNDRangeKernel(queue, kernel, dimensions, at, size, group, waits, list,
                                          event);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    if (exceeds(size, layer.set.max_buffer) || exceeds(layer.bytes + size, layer.set.memory)) {
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
        return NULL;
    }
    cl_mem buffer = driver->clCreateBuffer(context, flags, size, host, error);
    layer.bytes += buffer ? size : 0;
    return buffer;
}

static size_t size_of(cl_mem buffer)
{
    size_t size = 0;
    driver->clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size;
}

/* Each release takes a buffer's size off the count. */
static cl_int retain_buffer(cl_mem buffer)
{
    layer.bytes += size_of(buffer);
    return driver->clRetainMemObject(buffer);
}

static cl_int release_buffer(cl_mem buffer)
{
    layer.bytes -= size_of(buffer);
    return driver->clReleaseMemObject(buffer);
}

static cl_int finish(cl_command_queue queue)
{
    if (layer.set.slow)
        usleep(2000);
    return driver->clFinish(queue);
}

void layer_add_mocks(cl_icd_dispatch *calls)
{
    calls->clGetPlatformIDs = platform_ids;
    calls->clGetPlatformInfo = platform_info;
    calls->clGetDeviceIDs = device_ids;
    calls->clGetDeviceInfo = device_info;
    calls->clCreateCommandQueue = create_queue;
    calls->clGetKernelWorkGroupInfo = kernel_info;
    calls->clEnqueueNDRangeKernel = launch;
    calls->clCreateBuffer = create_buffer;
    calls->clRetainMemObject = retain_buffer;
    calls->clReleaseMemObject = release_buffer;
    calls->clFinish = finish;
}
