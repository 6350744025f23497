/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What layer.c, which fails and counts calls, passes them on to. */
#ifndef STABLE_TESTS_OPENCL_LAYER_PARTS_H
#define STABLE_TESTS_OPENCL_LAYER_PARTS_H

#include "layer.h"

#include <CL/cl_icd.h>

extern const cl_icd_dispatch *driver;

/* Each replaces some entries of a copy of `driver`. */
void layer_add_mocks(cl_icd_dispatch *calls);
void layer_add_programs(cl_icd_dispatch *calls);

/* The mock behind a handle, or NULL for a real device. */
const mock_device *layer_mock(cl_device_id id);
cl_device_id layer_real(cl_device_id id);

#endif
