/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "open.h"

#include "../error.h"
#include "../host.h"
#include "floats.h"
#include "program.h"
#include "queue.h"
#include "sources.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static stable_status query_text(cl_platform_id platform, cl_device_id id, cl_uint name, size_t size,
                                char *text, size_t *needed)
{
    return id ? SCL_CL(clGetDeviceInfo, id, name, size, text, needed)
              : SCL_CL(clGetPlatformInfo, platform, name, size, text, needed);
}

stable_status scl_cl_text(cl_platform_id platform, cl_device_id id, cl_uint name, char *text,
                          size_t size)
{
    size_t needed = 0;
    SCL_TRY(query_text(platform, id, name, 0, NULL, &needed));
    char *whole = calloc(needed + 1, 1);
    if (!whole)
        return scl_fail_memory("a device's name");
    const stable_status status = query_text(platform, id, name, needed, whole, NULL);
    for (size_t end = strlen(whole); end > 0 && whole[end - 1] == ' '; end--)
        whole[end - 1] = '\0';
    if (status == STABLE_OK)
        (void)snprintf(text, size, "%s", whole + strspn(whole, " "));
    free(whole);
    return status;
}

stable_status scl_cl_describe(cl_device_id id, stable_device_info *info)
{
    cl_device_type type;
    cl_platform_id platform;
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_TYPE, type));
    info->type = type & CL_DEVICE_TYPE_GPU   ? STABLE_DEVICE_GPU
                 : type & CL_DEVICE_TYPE_CPU ? STABLE_DEVICE_CPU
                                             : STABLE_DEVICE_OTHER;
    SCL_TRY(scl_cl_text(NULL, id, CL_DEVICE_NAME, info->name, sizeof info->name));
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_PLATFORM, platform));
    SCL_TRY(scl_cl_text(platform, NULL, CL_PLATFORM_NAME, info->platform, sizeof info->platform));
    return SCL_CL_DEVICE_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, info->memory);
}

static stable_status refuse(const char *reason)
{
    return scl_fail(STABLE_ERR_UNUSABLE_DEVICE, "%s", reason);
}

static stable_status check_features(cl_device_id id)
{
    char version[sizeof "OpenCL 1.2"];
    SCL_TRY(scl_cl_text(NULL, id, CL_DEVICE_VERSION, version, sizeof version));
    if (strcmp(version, "OpenCL 1.0") == 0 || strcmp(version, "OpenCL 1.1") == 0)
        return refuse("its driver is older than OpenCL 1.2");

    cl_bool available, compiler, little_endian;
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_AVAILABLE, available));
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_COMPILER_AVAILABLE, compiler));
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_ENDIAN_LITTLE, little_endian));
    if (!available)
        return refuse("its driver reports it as not available");
    if (!compiler)
        return refuse("its driver has no compiler");
    if ((little_endian != CL_FALSE) != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__))
        return refuse("its byte order is not the host's");
    return STABLE_OK;
}

/* A device that fails this can still run floats. */
static stable_status check_doubles(cl_device_id id)
{
    const cl_device_fp_config needed =
        CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM;
    cl_device_fp_config doubles;
    SCL_TRY(SCL_CL_DEVICE_INFO(id, CL_DEVICE_DOUBLE_FP_CONFIG, doubles));
    if ((doubles & needed) != needed)
        return refuse(doubles ? "its double precision does not follow IEEE 754"
                              : "it has no double precision");
    return STABLE_OK;
}

static size_t as_size(cl_ulong bytes)
{
    return bytes < SIZE_MAX / 2 ? (size_t)bytes : SIZE_MAX / 2;
}

static stable_status read_limits(scl_cl_device *device)
{
    cl_ulong max_buffer;
    cl_uint compute_units;
    size_t extents[32]; /* one for each dimension, of which devices have 3 */
    SCL_TRY(SCL_CL_DEVICE_INFO(device->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, max_buffer));
    SCL_TRY(SCL_CL_DEVICE_INFO(device->id, CL_DEVICE_MAX_COMPUTE_UNITS, compute_units));
    SCL_TRY(SCL_CL_DEVICE_INFO(device->id, CL_DEVICE_MAX_WORK_GROUP_SIZE, device->max_group));
    SCL_TRY(SCL_CL_DEVICE_INFO(device->id, CL_DEVICE_MAX_WORK_ITEM_SIZES, extents));
    device->max_buffer = as_size(max_buffer);
    device->compute_units = compute_units > 0 ? compute_units : 1;
    if (device->max_group > extents[0])
        device->max_group = extents[0];
    return STABLE_OK;
}

static stable_status create_context(scl_cl_device *device)
{
    cl_platform_id platform;
    SCL_TRY(SCL_CL_DEVICE_INFO(device->id, CL_DEVICE_PLATFORM, platform));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int error;
    device->context = clCreateContext(properties, 1, &device->id, NULL, NULL, &error);
    return scl_cl_check("clCreateContext", error);
}

static stable_status share_context(scl_cl_device *device, cl_command_queue queue)
{
    cl_context context;
    cl_command_queue_properties properties;
    SCL_TRY(
        SCL_CL(clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL));
    SCL_TRY(SCL_CL(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties,
                   &properties, NULL));
    SCL_TRY(SCL_CL(clRetainContext, context));
    device->context = context;
    SCL_TRY(SCL_CL(clRetainCommandQueue, queue));
    device->callers_queue = queue;
    device->out_of_order = (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    return STABLE_OK;
}

static stable_status prepare(scl_cl_device *device, cl_command_queue queue, int has_watchdog)
{
    SCL_TRY(check_features(device->id));
    SCL_TRY(read_limits(device));
    SCL_TRY(scl_cl_sources_read(&device->sources));
    SCL_TRY(queue ? share_context(device, queue) : create_context(device));
    stable_status status = check_doubles(device->id);
    if (status == STABLE_OK)
        status = scl_cl_probe(device, STABLE_DOUBLE, has_watchdog);
    if (status != STABLE_ERR_UNUSABLE_DEVICE)
        return status;
    (void)snprintf(device->doubles_fault, sizeof device->doubles_fault, "%s", stable_last_error());
    status = scl_cl_probe(device, STABLE_FLOAT, has_watchdog);
    if (status == STABLE_ERR_UNUSABLE_DEVICE)
        return scl_fail(status, "%s, and %s", device->doubles_fault, stable_last_error());
    return status;
}

stable_status scl_cl_device_open(cl_device_id id, const stable_device_info *info,
                                 cl_command_queue queue, scl_cl_device **device)
{
    scl_cl_device *fresh = malloc(sizeof *fresh);
    *device = NULL;
    if (!fresh)
        return scl_fail_memory("an OpenCL device");
    *fresh = (scl_cl_device){
        .backend = {.ops = &scl_cl_ops, .isa = scl_cpu_best_isa(), .wants_batches = true},
        .id = id,
        .memory = info->memory,
        .launch_budget = INFINITY,
        .build_lock = PTHREAD_MUTEX_INITIALIZER,
        .queue_lock = PTHREAD_MUTEX_INITIALIZER,
        .float_lock = PTHREAD_MUTEX_INITIALIZER};
    memcpy(fresh->backend.id, info->id, sizeof info->id);
    memcpy(fresh->backend.name, info->name, sizeof info->name);
    const stable_status status = prepare(fresh, queue, info->type != STABLE_DEVICE_CPU);
    if (status == STABLE_OK)
        *device = fresh;
    else
        scl_cl_device_close(&fresh->backend);
    return status;
}

void scl_cl_device_close(scl_backend *backend)
{
    SCL_GUARD();
    scl_cl_device *device = (scl_cl_device *)backend;
    scl_cl_queues_free(device);
    scl_cl_floats_free(device);
    scl_cl_programs_free(device);
    scl_cl_sources_free(device->sources);
    if (device->callers_queue && !scl_cl_forked())
        (void)clReleaseCommandQueue(device->callers_queue);
    if (device->context && !scl_cl_forked())
        (void)clReleaseContext(device->context);
    free(device);
}
