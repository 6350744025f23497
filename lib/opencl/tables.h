/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A shape's tables on its device, each built whole by the host and uploaded on first use. */
#ifndef STABLE_LIB_OPENCL_TABLES_H
#define STABLE_LIB_OPENCL_TABLES_H

#include "device.h"

#include "kernels/opencl/layout.cl"

typedef struct scl_cl_table {
    cl_mem buffer; /* as opencl/layout.cl describes it */
    double origin;
} scl_cl_table;

stable_status scl_cl_table_get(const scl_cl_device *device, const scl_task *task,
                               const scl_cl_table **table);

#endif
