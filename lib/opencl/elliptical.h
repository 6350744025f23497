/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What a job needs beyond the usual if its law is elliptical. */
#ifndef STABLE_LIB_OPENCL_ELLIPTICAL_H
#define STABLE_LIB_OPENCL_ELLIPTICAL_H

#include "device.h"

/* Gives the buffer with the law's location and shape, which lasts as long as the law. */
stable_status scl_cl_affine_get(const scl_cl_device *device, const scl_joint *joint,
                                cl_mem *buffer);

/* The first step's kernel; NULL if it is that of one dimension. */
const scl_cl_kernel *scl_cl_joint_start(const scl_task *task);

/* The kernel for its misses, and its operations for each. */
const scl_cl_kernel *scl_cl_joint_mend(const scl_task *task, double *cost);

#endif
