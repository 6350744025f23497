/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The operations of the OpenCL back end. */
#include "config.h"

#include "bins.h"
#include "open.h"
#include "pipeline.h"
#include "tables.h"

const scl_backend_ops scl_cl_ops = {
    .run = scl_cl_run,
    .sum_bins = scl_cl_sum_bins,
    .end_rounds = scl_cl_end_rounds,
    .destroy = scl_cl_device_close,
};
