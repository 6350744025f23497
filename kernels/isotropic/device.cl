/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels of an elliptical law. `params` holds its location and shape. As in opencl/values.cl,
 * points that miss the table are noted, and mended by a program of their own: STAGE says which. */

/* clang-format off */
#include "kernels/opencl/task.cl"
#include "kernels/stable/sample.cl"
#include "kernels/isotropic/layout.cl"
#include "kernels/isotropic/affine.cl"
#include "kernels/isotropic/sample.cl"
#include "kernels/isotropic/direct.cl"
/* clang-format on */

#define LOOK_UP 0
#define FORMULAS 1
#define MEND_POINTS 2
#define MEND_RADII 3
#define MEND_QUANTILES 4

#define EACH_ITEM(i) for (ulong i = first + get_global_id(0); i < end; i += get_global_size(0))

FUNCTION affine task_affine(global const double *params)
{
    return affine_from(params, (unsigned)params[AFFINE_D]);
}

/* A point's outputs, from those of its radius. */
FUNCTION void store_point(const law *l, const affine *map, global const double *point, double r,
                          const outcome *o, global double *y, ulong i)
{
#if GRADIENT
    y += i * (map->d + 2);
    y[0] = o->member[0], y[1] = o->member[1];
    spread_slope(map, point, o->member[OUTPUTS - 1], r + l->y0, y + 2);
#else
    y[i] = o->member[0];
#endif
}

#if STAGE == LOOK_UP
/* DIMENSION is d, which unrolls the loops, or 0 for any. */
kernel void look_up(TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    const affine map = DIMENSION ? affine_from(params, DIMENSION) : task_affine(params);
    EACH_ITEM(i)
    {
        global const double *point = x + task.x_at + i * map.d;
        const double r = radius_of(&map, point);
        const outcome o = from_table(&task, &l, FN_LOGPDF, table, r);
        if (isnan(o.member[0]))
            NOTE_MISS(i);
        else
            store_point(&l, &map, point, r, &o, y + task.y_at, i);
    }
}
#elif STAGE == FORMULAS
kernel void measure(TASK_ARGUMENTS)
{
    const affine map = task_affine(params);
    EACH_ITEM(i)
    y[task.y_at + i] = radius_of(&map, x + task.x_at + i * map.d);
}

kernel void draw(TASK_ARGUMENTS)
{
    const affine map = task_affine(params);
    EACH_ITEM(i)
    sample_point(&map, task.constants.alpha, task.seed, task.offset + i, y + task.y_at + i * map.d);
}
#else
kernel void mend(TASK_ARGUMENTS)
{
    const law l = task_law(&task);
    const affine map = task_affine(params);
    end = min(end, (ulong)*MISS_COUNT);
    EACH_ITEM(item)
    {
        const ulong i = misses[item];
#if STAGE == MEND_RADII
        y[task.y_at + i] = radius_value((int)task.fn, &l, map.d, x[task.x_at + i]);
#elif STAGE == MEND_QUANTILES
        y[task.y_at + i] = radius_quantile((int)task.fn, &l, map.d, x[task.x_at + i]);
#else
        global const double *point = x + task.x_at + i * map.d;
        const double r = radius_of(&map, point);
#if GRADIENT
        const outcome o = outcome_of(point_gradient(&l, map.d, r));
#else
        const outcome o = outcome_of(point_value(&l, map.d, r));
#endif
        store_point(&l, &map, point, r, &o, y + task.y_at, i);
#endif
    }
}
#endif
