/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* An OpenCL layer that makes the real driver misbehave on demand. A test program that links it
 * has it loaded, and steers it through `layer`.
 *
 * All contexts share one real context, and each program is compiled once, so a test can afford to
 * open a device hundreds of times. */
#ifndef STABLE_TESTS_OPENCL_LAYER_H
#define STABLE_TESTS_OPENCL_LAYER_H

#include <CL/cl.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A made-up device. Its work runs on the real one. */
typedef struct {
    const char *name; /* NULL ends a platform's list */
    cl_device_type type;
    cl_uint units;
    bool integrated, no_doubles, bad_exp, old;
} mock_device;

typedef struct {
    const char *name; /* NULL ends the list */
    bool broken;      /* it fails to list its devices */
    mock_device devices[4];
} mock_platform;

/* Zero leaves the driver as it is. */
typedef struct {
    const mock_platform *platforms; /* shown in place of the real ones */
    size_t device_group, kernel_group;
    cl_ulong max_buffer, memory; /* these four limits are reported and enforced */
    bool slow;                   /* clFinish takes 2 ms longer */
    bool bad_source;             /* programs fail to compile */
} layer_settings;

typedef struct {
    bool loaded;
    cl_device_id real; /* behind every mock device */
    layer_settings set;

    atomic_long countdown;        /* the call that brings it to 0 fails with CL_OUT_OF_RESOURCES */
    _Atomic(const char *) failed; /* that call's name */

    atomic_long objects; /* references made and not released */
    atomic_long builds, launches, transfers;
    atomic_size_t bytes;       /* in live buffers */
    atomic_size_t moved;       /* bytes, to or from the host */
    const mock_device *opened; /* by the latest clCreateContext */
    atomic_bool saw_include;   /* in a program's source */
} layer_state;

extern layer_state layer;

#endif
