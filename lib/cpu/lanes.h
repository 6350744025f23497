/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Moving values between arrays and lanes. Part of loops.h. */

#define NOINLINE __attribute__((noinline))

enum { GRADIENT_SIZE = SCL_GRADIENT_SIZE };

FUNCTION mask all_lanes(void)
{
    return splat(0.0) < 1;
}

FUNCTION mask is_nan(real x)
{
    return x != x; /* NOLINT(misc-redundant-expression) */
}

FUNCTION size_t in_lane(const word *words, size_t lane)
{
    uint64_t value;
    memcpy(&value, (const char *)words + lane * sizeof value, sizeof value);
    return (size_t)value;
}

/* Up to LANES values; spare lanes repeat the first. */
FUNCTION real load(const double *from, size_t count)
{
    if (count >= LANES)
        return lanes_from(from);
    double part[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        part[lane] = from[lane < count ? lane : 0];
    return lanes_from(part);
}

FUNCTION void store(double *to, size_t count, real value)
{
    if (count >= LANES) {
        memcpy(to, &value, sizeof value);
        return;
    }
    double part[LANES];
    memcpy(part, &value, sizeof part);
    for (size_t lane = 0; lane < count; lane++)
        to[lane] = part[lane];
}

/* A table's task may come as `arrays` of packed floats, which its loops convert as they go. Other
 * arrays go through block_loops.h. */
#if LANES > 1
typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
#define CONVERT __builtin_convertvector
#else
typedef float floats;
#define CONVERT(value, type) ((type)(value))
#endif

FUNCTION real load_floats(const float *from, size_t count)
{
    floats narrow;
    if (count >= LANES)
        memcpy(&narrow, from, sizeof narrow);
    for (size_t lane = 0; count < LANES && lane < LANES; lane++)
        memcpy((float *)&narrow + lane, from + (lane < count ? lane : 0), sizeof *from);
    return CONVERT(narrow, real);
}

FUNCTION void store_floats(float *to, size_t count, real value)
{
    const floats narrow = CONVERT(value, floats);
    if (count >= LANES)
        memcpy(to, &narrow, sizeof narrow);
    else
        memcpy(to, &narrow, count * sizeof *to);
}

/* The task's own part of one of them, or NULL if its points are doubles. */
#define FLOATS_OF(task, array)                                                                     \
    ((task)->arrays ? (float *)(task)->arrays->array->data + scl_task_first(task) : NULL)

FUNCTION double get_argument(const scl_task *task, size_t i)
{
    return task->arrays ? FLOATS_OF(task, x)[i] : task->x[i];
}

FUNCTION void put_result(const scl_task *task, size_t i, double value)
{
    if (task->arrays)
        FLOATS_OF(task, y)[i] = (float)value;
    else
        task->y[i] = value;
}

/* As stable_gradient, a point after another. */
FUNCTION void store_gradients(double *to, size_t count, const gradient *g)
{
    enum { STEP = LANES < GRADIENT_SIZE ? LANES : GRADIENT_SIZE };
    UNROLL
    for (size_t first = 0; first < GRADIENT_SIZE; first += STEP) {
        const size_t start = first + STEP > GRADIENT_SIZE ? GRADIENT_SIZE - STEP : first;
        const double *members[LANES];
        real points[LANES];
        UNROLL
        for (size_t k = 0; k < LANES; k++)
            members[k] = (const double *)g + (start + k % STEP) * LANES;
        transpose(members, 0, points);
        if (count > LANES) { /* what a wide store spills, the next point overwrites */
            UNROLL
            for (size_t lane = 0; lane < LANES; lane++)
                store(to + lane * GRADIENT_SIZE + start, LANES, points[lane]);
            continue;
        }
        for (size_t lane = 0; lane < count; lane++)
            store(to + lane * GRADIENT_SIZE + start, STEP, points[lane]);
    }
}

/* Sets row[k] to rows[lane][first + k], for k < count. */
FUNCTION void load_rows(const double *const rows[LANES], int first, int count, real *row)
{
    UNROLL
    for (int k = 0; k < count; k += LANES)
        transpose(rows, first + k, row + k);
}

FUNCTION size_t outputs_of(const scl_task *task)
{
    return scl_row_of(task)->y;
}
