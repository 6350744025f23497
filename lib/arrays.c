/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arrays.h"

#include <string.h>

/* Elements go through memcpy(), since they need not be aligned. */
#define DEFINE_COPY(name, source, target)                                                          \
    static void name(size_t n, stable_array from, stable_array to)                                 \
    {                                                                                              \
        for (ptrdiff_t i = 0; i < (ptrdiff_t)n; i++) {                                             \
            source old;                                                                            \
            memcpy(&old, (const char *)from.data + i * from.stride, sizeof old);                   \
            const target converted = (target)old;                                                  \
            memcpy((char *)to.data + i * to.stride, &converted, sizeof converted);                 \
        }                                                                                          \
    }

DEFINE_COPY(copy_doubles, double, double)
DEFINE_COPY(narrow, double, float)
DEFINE_COPY(widen, float, double)
DEFINE_COPY(copy_floats, float, float)

void scl_array_copy(size_t n, stable_array from, stable_array to)
{
    const size_t size = scl_type_size((stable_type)from.type);
    if (from.type == to.type && from.stride == (ptrdiff_t)size && to.stride == from.stride)
        memcpy(to.data, from.data, n * size);
    else if (from.type == STABLE_DOUBLE)
        (to.type == STABLE_DOUBLE ? copy_doubles : narrow)(n, from, to);
    else
        (to.type == STABLE_DOUBLE ? widen : copy_floats)(n, from, to);
}

void scl_gather_params(const scl_task *task, stable_params *params)
{
    const stable_laws *laws = task->arrays->laws;
    const stable_array from[] = {laws->alpha, laws->beta, laws->scale, laws->loc};
    double *const to[] = {&params->alpha, &params->beta, &params->scale, &params->loc};
    for (size_t k = 0; k < sizeof to / sizeof *to; k++)
        scl_array_copy(task->n, scl_array_from(from[k], scl_task_first(task)),
                       (stable_array){to[k], sizeof *params, STABLE_DOUBLE, 0});
    for (size_t i = 0; i < task->n; i++)
        params[i].form = laws->form, params[i].reserved = 0;
}

void scl_gather_x(const scl_task *task, void *x, stable_type type)
{
    if (scl_row_of(task)->x)
        scl_array_copy(task->n, scl_array_from(*task->arrays->x, scl_task_first(task)),
                       scl_packed(x, type));
}

void scl_scatter_y(const scl_task *task, const void *y, stable_type type)
{
    const size_t outputs = scl_row_of(task)->y;
    for (size_t k = 0; k < outputs; k++) {
        stable_array from = scl_array_from(scl_packed(y, type), k);
        from.stride *= (ptrdiff_t)outputs;
        if (task->arrays->y[k].data)
            scl_array_copy(task->n, from, scl_array_from(task->arrays->y[k], scl_task_first(task)));
    }
}
