/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tasks on floats, which a device runs without any double. */
#ifndef STABLE_LIB_OPENCL_FLOATS_H
#define STABLE_LIB_OPENCL_FLOATS_H

#include "job.h"

/* Sets job->cells, with a reference of the job's own. The host may have to build them. */
stable_status scl_cl_floats_prepare(scl_cl_device *device, scl_cl_job *job);

stable_status scl_cl_floats_start(scl_cl_stream *stream, const scl_cl_job *job);

/* Frees the cells that the device keeps. */
void scl_cl_floats_free(scl_cl_device *device);

#endif
