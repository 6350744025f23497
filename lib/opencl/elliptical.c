/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "elliptical.h"

#include "../host.h"
#include "kernels/isotropic/layout.cl"

#include <stdlib.h>

#define BARNES_COST 1.5e5 /* operations in one integral of kernels/isotropic/barnes.cl */

#define PROGRAM(stage, gradient, d)                                                                \
    &(const scl_cl_program)                                                                        \
    {                                                                                              \
        .file = "isotropic/device.cl",                                                             \
        .options = "-DEXACT=0 -DSTAGE=" #stage " -DGRADIENT=" #gradient " -DDIMENSION=" #d         \
    }
#define LOOK_UP_KERNEL(gradient, d)                                                                \
    {                                                                                              \
        PROGRAM(LOOK_UP, gradient, d), "look_up", 128, 128                                         \
    }
#define MEND_KERNEL(stage, gradient)                                                               \
    {                                                                                              \
        PROGRAM(stage, gradient, 0), "mend", 64, 8                                                 \
    }

/* The fewest dimensions have programs of their own. */
static const scl_cl_kernel densities[] = {LOOK_UP_KERNEL(0, 0), LOOK_UP_KERNEL(0, 1),
                                          LOOK_UP_KERNEL(0, 2), LOOK_UP_KERNEL(0, 3),
                                          LOOK_UP_KERNEL(0, 4)};
static const scl_cl_kernel gradients = LOOK_UP_KERNEL(1, 0);
static const scl_cl_kernel measure = {PROGRAM(FORMULAS, 0, 0), "measure", 128, 128};
static const scl_cl_kernel draw = {PROGRAM(FORMULAS, 0, 0), "draw", 128, 64};

const scl_cl_kernel *scl_cl_joint_start(const scl_task *task)
{
    const size_t d = task->joint->row.x;
    switch (task->joint->work) {
    case SCL_POINT_DENSITY:
        return &densities[d < SCL_CL_COUNT(densities) ? d : 0];
    case SCL_POINT_GRADIENT:
        return &gradients;
    case SCL_POINT_RADIUS:
        return &measure;
    case SCL_POINT_SAMPLE:
        return &draw;
    default:
        return NULL;
    }
}

static const scl_cl_kernel mend_points[] = {MEND_KERNEL(MEND_POINTS, 0),
                                            MEND_KERNEL(MEND_POINTS, 1)};
static const scl_cl_kernel mend_radii[] = {MEND_KERNEL(MEND_RADII, 0),
                                           MEND_KERNEL(MEND_QUANTILES, 0)};

const scl_cl_kernel *scl_cl_joint_mend(const scl_task *task, double *cost)
{
    const bool inverse = scl_task_table(task) == TABLE_QUANTILE;
    *cost = task->joint->row.cost + (inverse ? 8 : 2) * BARNES_COST;
    return task->joint->work == SCL_RADIUS_LAW ? &mend_radii[inverse]
                                               : &mend_points[task->joint->row.gradient];
}

typedef struct {
    scl_device_copy head;
    cl_mem buffer;
} affine_copy;

static void free_copy(scl_device_copy *copy)
{
    SCL_GUARD();
    scl_cl_release(&((affine_copy *)copy)->buffer);
    free(copy);
}

/* Threads may each upload a copy; the first to publish wins. */
stable_status scl_cl_affine_get(const scl_cl_device *device, const scl_joint *joint, cl_mem *buffer)
{
    scl_device_copy *known = *joint->on_device;
    if (!known) {
        affine_copy *fresh = calloc(1, sizeof *fresh);
        if (!fresh)
            return scl_fail_memory("an elliptical law");
        fresh->head.destroy = free_copy;
        const double *affine = joint->affine;
        const size_t size = AFFINE_SIZE((size_t)affine[AFFINE_D], affine[AFFINE_SHAPED] != 0);
        const stable_status status =
            scl_cl_buffer(device, size * sizeof *affine, affine, &fresh->buffer);
        if (status != STABLE_OK ||
            !atomic_compare_exchange_strong(joint->on_device, &known, &fresh->head))
            free_copy(&fresh->head);
        SCL_TRY(status);
    }
    *buffer = ((affine_copy *)*joint->on_device)->buffer;
    return STABLE_OK;
}
