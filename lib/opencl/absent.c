/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Stands in for the OpenCL back end in a library configured --without-opencl. */
#include "config.h"

#include "../backend.h"
#include "../error.h"

stable_status scl_opencl_open(const char *device, scl_backend **backend)
{
    *backend = NULL;
    return scl_fail(STABLE_ERR_NO_DEVICE,
                    "no device \"%s\": this library was built without OpenCL, so only \"cpu\" and "
                    "\"auto\" can be chosen",
                    device);
}

stable_status scl_opencl_list(scl_device_list *list)
{
    (void)list;
    return STABLE_OK;
}
