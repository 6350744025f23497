/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The shared object that the loader takes for a layer. The layer itself is in the test program,
 * and so is built like it, with static libraries or with sanitizers. */
#include "config.h"

#include <CL/cl_layer.h>
#include <string.h>

pfn_clInitLayer layer_start; /* set by the program */

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    if (!layer_start)
        return CL_INVALID_OPERATION;
    return layer_start(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
