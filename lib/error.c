/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "error.h"
#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char last_error[SCL_MESSAGE_SIZE];

stable_status scl_fail(stable_status status, const char *format, ...)
{
    SCL_GUARD(); /* printing a number rounds */
    char message[SCL_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(last_error, message, strlen(message) + 1);
    return status;
}

const char *stable_last_error(void)
{
    return last_error;
}

const char *stable_strerror(stable_status status)
{
    static const char *const text[] = {
        [STABLE_OK] = "success",
        [STABLE_ERR_ARGUMENT] = "invalid argument",
        [STABLE_ERR_MEMORY] = "out of memory",
        [STABLE_ERR_NO_DEVICE] = "no such device",
        [STABLE_ERR_UNUSABLE_DEVICE] = "unusable device",
        [STABLE_ERR_KERNELS] = "kernel files missing or of another version",
        [STABLE_ERR_DEVICE] = "device failure",
        [STABLE_ERR_FORKED] = "OpenCL cannot be used after a fork",
        [STABLE_ERR_DATA] = "data cannot be fitted",
        [STABLE_ERR_NO_CONVERGENCE] = "search did not converge",
        [STABLE_ERR_SPIKE] = "search collapsed onto one value",
        [STABLE_ERR_CANCELLED] = "cancelled",
    };
    return (size_t)status < sizeof text / sizeof *text ? text[status] : "unknown status";
}

const char *stable_version(void)
{
    return PACKAGE_VERSION;
}
