/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Tasks on host arrays. */
#ifndef STABLE_LIB_OPENCL_PIPELINE_H
#define STABLE_LIB_OPENCL_PIPELINE_H

#include "../backend.h"

stable_status scl_cl_run(scl_backend *backend, unsigned threads, const scl_task *task);

#endif
