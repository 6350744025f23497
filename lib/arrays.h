/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Moving points between the caller's strided arrays and contiguous memory. */
#ifndef STABLE_LIB_ARRAYS_H
#define STABLE_LIB_ARRAYS_H

#include "task.h"

#include <string.h>

static inline size_t scl_type_size(stable_type type)
{
    return type == STABLE_FLOAT ? sizeof(float) : sizeof(double);
}

/* Contiguous memory as an array. */
static inline stable_array scl_packed(const void *data, stable_type type)
{
    return (stable_array){(void *)data, (ptrdiff_t)scl_type_size(type), (int32_t)type, 0};
}

static inline bool scl_is_packed(const stable_array *array, stable_type type)
{
    const size_t size = scl_type_size(type);
    return array->type == (int32_t)type && array->stride == (ptrdiff_t)size &&
           (uintptr_t)array->data % size == 0;
}

/* An array from its element `first` on. */
static inline stable_array scl_array_from(stable_array array, size_t first)
{
    array.data = (char *)array.data + (ptrdiff_t)first * array.stride;
    return array;
}

static inline double scl_array_element(stable_array array, size_t i)
{
    const void *place = scl_array_from(array, i).data;
    float narrow;
    double wide;
    if (array.type == STABLE_FLOAT)
        return memcpy(&narrow, place, sizeof narrow), narrow;
    return memcpy(&wide, place, sizeof wide), wide;
}

/* Copies n elements, converting their type. */
void scl_array_copy(size_t n, stable_array from, stable_array to);

/* The following are for a task with `arrays`, or a slice of one. */

/* The place of the task's first point in its arrays. */
static inline size_t scl_task_first(const scl_task *task)
{
    return (size_t)(task->offset - task->arrays->offset);
}

void scl_gather_params(const scl_task *task, stable_params *params);
void scl_gather_x(const scl_task *task, void *x, stable_type type);

/* `y` has all outputs of a point, then of the next. */
void scl_scatter_y(const scl_task *task, const void *y, stable_type type);

#endif
