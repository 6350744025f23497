/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arrays of an elliptical law's points, LANES of them side by side. Part of loops.h. */

#include <stdlib.h>

#ifndef GLOBAL
#define GLOBAL
#endif

/* clang-format off */
#include "kernels/isotropic/layout.cl"
#include "kernels/isotropic/affine.cl"
#include "kernels/isotropic/sample.cl"
/* clang-format on */

/* The kth value of up to LANES rows that lie `stride` apart; spare lanes repeat the first. */
FUNCTION real load_column(const double *rows, size_t stride, size_t count, size_t k)
{
    double column[LANES];
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        column[lane] = rows[(count >= LANES || lane < count ? lane * stride : 0) + k];
    return lanes_from(column);
}

FUNCTION void load_points(const double *rows, size_t d, size_t count, real *x)
{
    for (size_t k = 0; k < d; k++)
        x[k] = load_column(rows, d, count, k);
}

FUNCTION void store_points(double *rows, size_t width, size_t count, const real *y)
{
    for (size_t lane = 0; lane < LANES && lane < count; lane++)
        for (size_t k = 0; k < width; k++)
            rows[lane * width + k] = ((const double *)y)[k * LANES + lane];
}

FUNCTION void measure_points(const affine *map, size_t n, const double *x, double *r, real *room)
{
    size_t i = 0;
    for (; i + LANES <= n; i += LANES) {
        load_points(x + i * map->d, map->d, LANES, room);
        store(r + i, LANES, radius_of(map, room));
    }
    if (i < n) {
        load_points(x + i * map->d, map->d, n - i, room);
        store(r + i, n - i, radius_of(map, room));
    }
}

/* The fewest dimensions are compiled apart, with their loops unrolled. */
static NOINLINE void find_radii(const affine *map, size_t n, const double *x, double *r, real *room)
{
    const double *numbers = map->loc - AFFINE_LOC;
#define MEASURE_IN(d)                                                                              \
    case d: {                                                                                      \
        const affine known = affine_from(numbers, d);                                              \
        real point[d];                                                                             \
        measure_points(&known, n, x, r, point);                                                    \
        return;                                                                                    \
    }
    switch (map->d) {
        MEASURE_IN(2)
        MEASURE_IN(3)
        MEASURE_IN(4)
    default:
        measure_points(map, n, x, r, room);
    }
}

/* Returns 0 if memory ran out. */
static NOINLINE int find_point_gradients(const scl_task *task, const affine *map, real *room)
{
    const size_t d = map->d;
    real *const y = room + d;
    double r[BLOCK], g[BLOCK * GRADIENT_SIZE];
    for (size_t first = 0; first < task->n; first += BLOCK) {
        const scl_task part = scl_task_slice(task, first, BLOCK);
        find_radii(map, part.n, part.x, r, room);
        if (!run_tables(&(scl_task){SCL_GRAD, STABLE_LOGPDF, part.n, task->law, .x = r, .y = g}))
            return 0;
        for (size_t i = 0; i < part.n; i += LANES) {
            const size_t count = part.n - i;
            const double *const rows = g + i * GRADIENT_SIZE;
            load_points(part.x + i * d, d, count, room);
            y[0] = load_column(rows, GRADIENT_SIZE, count, 0);
            y[1] = load_column(rows, GRADIENT_SIZE, count, 1);
            spread_slope(map, room, load_column(rows, GRADIENT_SIZE, count, GRADIENT_SIZE - 1),
                         load(r + i, count) + task->law->constants.y0, y + 2);
            store_points(part.y + i * (d + 2), d + 2, count, y);
        }
    }
    return 1;
}

static NOINLINE void draw_points(const scl_task *task, const affine *map, real *room)
{
    static const uint64_t lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    word index;
    memcpy(&index, lanes, sizeof index);
    index += task->offset;
    const word seed = (index & 0) + task->seed;
    for (size_t i = 0; i < task->n; i += LANES, index += LANES) {
        sample_point(map, splat(task->law->constants.alpha), seed, index, room);
        store_points(task->y + i * map->d, map->d, task->n - i, room);
    }
}

/* `room` holds 2 d + 2 vectors. Returns 0 if memory ran out. */
static int run_points(const scl_task *task, const affine *map, real *room)
{
    const scl_joint_work work = task->joint->work;
    if (work == SCL_POINT_GRADIENT)
        return find_point_gradients(task, map, room);
    if (work == SCL_POINT_SAMPLE) {
        draw_points(task, map, room);
        return 1;
    }
    find_radii(map, task->n, task->x, task->y, room);
    return work == SCL_POINT_RADIUS ||
           run_tables(&(scl_task){SCL_EVAL, STABLE_LOGPDF, task->n, task->law, .x = task->y,
                                  .y = task->y});
}

/* Returns 0 if memory ran out. */
static NOINLINE int run_joint(const scl_task *task)
{
    if (task->joint->work == SCL_RADIUS_LAW)
        return run_tables(task);
    const double *numbers = task->joint->affine;
    const affine map = affine_from(numbers, (unsigned)numbers[AFFINE_D]);
    real small[34];
    const size_t bytes = (2 * (size_t)map.d + 2) * sizeof(real);
    real *room = bytes <= sizeof small ? small : aligned_alloc(sizeof(real), bytes);
    const int done = room && run_points(task, &map, room);
    if (room != small)
        free(room);
    return done;
}

/*** The sums of a joint fit */

enum { SCATTER_VECTORS = 32 }; /* enough that adding a tile's lanes costs little */

/* Adds the products of TILE columns with TILE others to a tile of `sums`. */
FUNCTION void scatter_tile(const real *rows, const real *columns, size_t vectors, size_t stride,
                           double *sums)
{
    real tile[TILE * TILE];
    UNROLL
    for (size_t k = 0; k < TILE * TILE; k++)
        tile[k] = splat(0);
    for (size_t v = 0; v < vectors; v++) {
        UNROLL
        for (size_t k = 0; k < TILE * TILE; k++)
            tile[k] = MAD(rows[k / TILE * SCATTER_VECTORS + v],
                          columns[k % TILE * SCATTER_VECTORS + v], tile[k]);
    }
    for (size_t k = 0; k < TILE * TILE; k++) {
        double lanes[LANES], sum = 0;
        store(lanes, LANES, tile[k]);
        for (size_t lane = 0; lane < LANES; lane++)
            sum += lanes[lane];
        sums[k / TILE * stride + k % TILE] += sum;
    }
}

static int scatter(size_t n, size_t d, const double *x, const double *loc, const double *factors,
                   double *sums)
{
    static const double lanes[] = {0, 1, 2, 3, 4, 5, 6, 7};
    const size_t width = PADDED(d + 1), bytes = width * SCATTER_VECTORS * sizeof(real);
    real *columns = aligned_alloc(sizeof(real), bytes);
    if (!columns)
        return 0;
    memset(columns, 0, bytes);
    for (size_t i = 0; i < n;) {
        size_t v = 0;
        for (; v < SCATTER_VECTORS && i < n; v++, i += LANES) {
            const real factor =
                pick(lanes_from(lanes) < (double)(n - i), load(factors + i, n - i), 0);
            for (size_t k = 0; k < d; k++)
                columns[k * SCATTER_VECTORS + v] =
                    (load_column(x + i * d, d, n - i, k) - loc[k]) * factor;
            columns[d * SCATTER_VECTORS + v] = factor;
        }
        for (size_t j = 0; j < width; j += TILE)
            for (size_t k = 0; k <= j; k += TILE)
                scatter_tile(columns + j * SCATTER_VECTORS, columns + k * SCATTER_VECTORS, v, width,
                             sums + j * width + k);
    }
    free(columns);
    return 1;
}
