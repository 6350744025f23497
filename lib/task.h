/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A task: one call's work on n points. Each kind has a row here, which both back ends read. */
#ifndef STABLE_LIB_TASK_H
#define STABLE_LIB_TASK_H

#include "table/law.h"

#include <stable-cl/stable.h>
#include <stdbool.h>

typedef enum {
    SCL_EVAL,
    SCL_EVAL_EACH,
    SCL_SAMPLE,
    SCL_SAMPLE_EACH,
    SCL_CF,
    SCL_CF_EACH,
    SCL_GRAD,
    SCL_GRAD_EACH,
    SCL_LOGLIK,
    SCL_LOGLIK_GRAD,
    SCL_EVAL_FLOATS,
    SCL_SAMPLE_FLOATS
} scl_task_kind;

/* Sizes, in doubles. */
enum {
    SCL_PARAMS_SIZE = sizeof(stable_params) / sizeof(double),
    SCL_GRADIENT_SIZE = sizeof(stable_gradient) / sizeof(double),
    SCL_MAX_OUTPUTS = SCL_GRADIENT_SIZE,
    SCL_MAX_SUMS = 5 /* the log-likelihood and its gradient */
};

/* Points that miss a table go to the integral. A formula, like a table of floats, has no misses. */
typedef enum { SCL_BY_TABLE, SCL_BY_INTEGRAL, SCL_BY_FORMULA } scl_method;

typedef struct {
    size_t params, x, y; /* numbers for each point; a task without params has one law */
    size_t sums;         /* doubles in y, for all points together; x may have weights */
    scl_method method;
    bool gradient;
    scl_task_kind base; /* the kind that does a point's work under one law */
    stable_type type;   /* of x and y. Floats on the host always come as `arrays` */
    double cost;        /* operations for a point, at most; an exp or a sine is about 40 */
} scl_task_row;

#define SCL_INTEGRAL_COST 2e4
#define SCL_GRADIENT_COST 3e4 /* an integral with its derivatives */
#define SCL_INVERSE_COST 15e4 /* the integrals that solve for a quantile */

/* clang-format off */
static const scl_task_row scl_task_rows[] = {
    [SCL_EVAL]          = {0,               1, 1,                 0, SCL_BY_TABLE,    false, SCL_EVAL,   .cost = 200},
    [SCL_EVAL_EACH]     = {SCL_PARAMS_SIZE, 1, 1,                 0, SCL_BY_INTEGRAL, false, SCL_EVAL,   .cost = SCL_INTEGRAL_COST},
    [SCL_SAMPLE]        = {0,               0, 1,                 0, SCL_BY_FORMULA,  false, SCL_SAMPLE, .cost = 500},
    [SCL_SAMPLE_EACH]   = {SCL_PARAMS_SIZE, 0, 1,                 0, SCL_BY_FORMULA,  false, SCL_SAMPLE, .cost = 900},
    [SCL_CF]            = {0,               1, 2,                 0, SCL_BY_FORMULA,  false, SCL_CF,     .cost = 400},
    [SCL_CF_EACH]       = {SCL_PARAMS_SIZE, 1, 2,                 0, SCL_BY_FORMULA,  false, SCL_CF,     .cost = 800},
    [SCL_GRAD]          = {0,               1, SCL_GRADIENT_SIZE, 0, SCL_BY_TABLE,    true,  SCL_GRAD,   .cost = 800},
    [SCL_GRAD_EACH]     = {SCL_PARAMS_SIZE, 1, SCL_GRADIENT_SIZE, 0, SCL_BY_INTEGRAL, true,  SCL_GRAD,   .cost = SCL_GRADIENT_COST},
    [SCL_LOGLIK]        = {0,               1, 0,                 1, SCL_BY_TABLE,    false, SCL_EVAL,   .cost = 200},
    [SCL_LOGLIK_GRAD]   = {0,               1, 0,                 5, SCL_BY_TABLE,    true,  SCL_GRAD,   .cost = 800},
    [SCL_EVAL_FLOATS]   = {0,               1, 1,                 0, SCL_BY_FORMULA,  false, SCL_EVAL,   STABLE_FLOAT, 200},
    [SCL_SAMPLE_FLOATS] = {0,               0, 1,                 0, SCL_BY_FORMULA,  false, SCL_SAMPLE, STABLE_FLOAT, 500},
};
/* clang-format on */

/* Arrays in any layout. lib/arrays.h moves their points to and from contiguous doubles. */
typedef struct {
    const stable_laws *laws;
    const stable_array *x, *y; /* y has one for each output, with NULL data if it is not wanted */
    uint64_t offset;           /* a task's own, when its first point is their first */
} scl_arrays;

typedef enum {
    SCL_POINT_DENSITY,
    SCL_POINT_GRADIENT,
    SCL_POINT_RADIUS,
    SCL_POINT_SAMPLE,
    SCL_RADIUS_LAW,
    SCL_JOINT_WORKS
} scl_joint_work;

/* Work on an elliptical law. Its row depends on the dimension, and stands for the kind's. */
typedef struct {
    scl_task_row row;
    scl_joint_work work;
    const double *affine;                  /* see kernels/isotropic/layout.cl */
    _Atomic(scl_device_copy *) *on_device; /* where a device keeps its copy of that */
} scl_joint;

enum { SCL_SPARSE_GROUP = 8 }; /* the widest vector */

/* Its arguments have been checked, and n > 0. */
typedef struct scl_task {
    scl_task_kind kind;
    stable_fn fn; /* for sums STABLE_LOGPDF; for gradients, the logarithm to differentiate */
    size_t n;
    /* With a law a point: NULL, or the standard law of which each is a stretched, shifted copy. */
    const scl_law *law;
    const stable_params *params;
    const double *x, *weights;
    double *y;
    uint64_t seed, offset;
    const scl_arrays *arrays; /* NULL, or in place of params, x and y; not for sums */
    const scl_joint *joint;   /* NULL for a law of one dimension */
    /* Points too few to repay cells. Each SCL_SPARSE_GROUP of them ascends or descends. */
    bool sparse;
} scl_task;

static inline const scl_task_row *scl_row_of(const scl_task *task)
{
    return task->joint ? &task->joint->row : &scl_task_rows[task->kind];
}

/* The table that the task's points read, or would read under one law. */
static inline int scl_task_table(const scl_task *task)
{
    return scl_row_of(task)->gradient ? GRADIENT_TABLE_OF((int)task->fn) : TABLE_OF((int)task->fn);
}

/* The task's points from `first` on, but no more than `most`. */
static inline scl_task scl_task_slice(const scl_task *task, size_t first, size_t most)
{
    const scl_task_row *row = scl_row_of(task);
    scl_task part = *task;
    part.n = task->n - first < most ? task->n - first : most;
    part.offset += first;
    part.params = task->params ? task->params + first : NULL;
    part.x = task->x ? task->x + first * row->x : NULL;
    part.weights = task->weights ? task->weights + first : NULL;
    part.y = task->y ? task->y + first * row->y : NULL;
    return part;
}

#endif
