/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Messages for OpenCL's errors, and the guard against use after a fork. */
#include "config.h"

#include "../error.h"
#include "device.h"

#include <CL/cl_ext.h>
#include <stdatomic.h>
#include <unistd.h>

#define NAMED(error)                                                                               \
    {                                                                                              \
        error, #error                                                                              \
    }

/* All that the calls of this library can give. */
static const struct {
    cl_int code;
    const char *name;
} errors[] = {
    NAMED(CL_DEVICE_NOT_FOUND),
    NAMED(CL_DEVICE_NOT_AVAILABLE),
    NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED(CL_OUT_OF_RESOURCES),
    NAMED(CL_OUT_OF_HOST_MEMORY),
    NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_MAP_FAILURE),
    NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_DEVICE_TYPE),
    NAMED(CL_INVALID_PLATFORM),
    NAMED(CL_INVALID_DEVICE),
    NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_QUEUE_PROPERTIES),
    NAMED(CL_INVALID_COMMAND_QUEUE),
    NAMED(CL_INVALID_HOST_PTR),
    NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_BINARY),
    NAMED(CL_INVALID_BUILD_OPTIONS),
    NAMED(CL_INVALID_PROGRAM),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
    NAMED(CL_INVALID_KERNEL_NAME),
    NAMED(CL_INVALID_KERNEL_DEFINITION),
    NAMED(CL_INVALID_KERNEL),
    NAMED(CL_INVALID_ARG_INDEX),
    NAMED(CL_INVALID_ARG_VALUE),
    NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_DIMENSION),
    NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE),
    NAMED(CL_INVALID_GLOBAL_OFFSET),
    NAMED(CL_INVALID_EVENT_WAIT_LIST),
    NAMED(CL_INVALID_EVENT),
    NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_BUFFER_SIZE),
    NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    NAMED(CL_INVALID_PROPERTY),
    NAMED(CL_PLATFORM_NOT_FOUND_KHR),
};

stable_status scl_cl_fail(const char *call, cl_int error)
{
    const char *name = "an error of the driver's own";
    for (size_t i = 0; i < SCL_CL_COUNT(errors); i++) {
        if (errors[i].code == error)
            name = errors[i].name;
    }
    return scl_fail(STABLE_ERR_DEVICE, "%s failed with %s (%d)", call, name, (int)error);
}

/* The process in which the drivers were started, or 0. A fork copies none of their threads. */
static _Atomic(pid_t) starter;

int scl_cl_forked(void)
{
    const pid_t known = starter;
    return known != 0 && known != getpid();
}

stable_status scl_cl_enter(void)
{
    if (starter == 0)
        starter = getpid();
    if (!scl_cl_forked())
        return STABLE_OK;
    return scl_fail(STABLE_ERR_FORKED,
                    "OpenCL was started before this process was forked, and its drivers do not "
                    "survive a fork; use the device \"cpu\" here, or fork first");
}
