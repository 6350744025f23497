/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels that have been built on a device. */
#ifndef STABLE_LIB_OPENCL_PROGRAM_H
#define STABLE_LIB_OPENCL_PROGRAM_H

#include "device.h"

typedef struct scl_cl_built_kernel {
    const scl_cl_kernel *description;
    cl_kernel handle;
    size_t group;
    pthread_mutex_t lock; /* held from setting the arguments until the launch is enqueued */
    struct scl_cl_built_kernel *next;
} scl_cl_built_kernel;

/* Builds the kernel unless that has been done. A failure is not remembered. */
stable_status scl_cl_kernel_get(scl_cl_device *device, const scl_cl_kernel *description,
                                scl_cl_built_kernel **kernel);

void scl_cl_programs_free(scl_cl_device *device);

#endif
