/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* From a device's handle to a back end that is fit for use. */
#ifndef STABLE_LIB_OPENCL_OPEN_H
#define STABLE_LIB_OPENCL_OPEN_H

#include "device.h"

/* Fills in the name, platform, type and memory. */
stable_status scl_cl_describe(cl_device_id id, stable_device_info *info);

/* Opens a device, on the caller's queue unless that is NULL, and refuses one that is unfit even for
 * floats. `info` gives its id, name and type. */
stable_status scl_cl_device_open(cl_device_id id, const stable_device_info *info,
                                 cl_command_queue queue, scl_cl_device **device);

/* Tests the device's arithmetic in a type, and with `timed` measures its speed for launch_budget.
 */
stable_status scl_cl_probe(scl_cl_device *device, stable_type type, int timed);

/* Reads a text of a platform, or of a device if `id` is not NULL, cut to `size` and trimmed. */
stable_status scl_cl_text(cl_platform_id platform, cl_device_id id, cl_uint name, char *text,
                          size_t size);

#define SCL_CL_DEVICE_INFO(id, name, variable)                                                     \
    SCL_CL(clGetDeviceInfo, id, name, sizeof(__typeof__(variable)), &(variable), NULL)

extern const scl_backend_ops scl_cl_ops;
void scl_cl_device_close(scl_backend *backend);

#endif
