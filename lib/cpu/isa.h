/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The kernels, as compiled for one instruction set. */
#ifndef STABLE_LIB_CPU_ISA_H
#define STABLE_LIB_CPU_ISA_H

#include "backend.h"

/* Doubles for a block of points. They fit the first cache, and lie on the heap to spare the stack.
 */
enum { SCL_BLOCK_ROOM = 1536 };

/* With |u| <= half_width, x is anchor + middle e^u, or anchor + u if `middle` is 0. */
typedef struct {
    double anchor, middle, half_width;
} scl_frame;

enum { SCL_MOST_MOMENTS = 24 };

typedef struct scl_isa {
    /* Checks nothing: `params` must be valid. */
    void (*prepare)(const stable_params *params, law_constants *constants);

    scl_family stable; /* the stable laws of one dimension */
    scl_family point;  /* the isotropic density, as a function of the radius */
    scl_family radius; /* the law of that radius */

    /* Runs a task, but not a log-likelihood, on this thread. Returns 0 if memory ran out. */
    int (*run)(const scl_task *task);
    int (*run_arrays)(const scl_task *task); /* the same, for one with `arrays` */

    /* Adds v v' for each of n points, where v is factors[i] (x[i] - loc, 1), to the lower triangle
     * of `sums`, a square of PADDED(d + 1). Returns 0 if memory ran out. */
    int (*scatter)(size_t n, size_t d, const double *x, const double *loc, const double *factors,
                   double *sums);

    /* Adds the points' weighted T_k(u / half_width) to moment[k], for k below `count`, which is
     * SCL_MOMENTS or SCL_MOST_MOMENTS. `weights` may be NULL. */
    void (*add_moments)(size_t n, const double *x, const double *weights, scl_frame frame,
                        size_t count, double *moment);
} scl_isa;

extern const scl_isa scl_isa_generic, scl_isa_avx2, scl_isa_avx512, scl_isa_neon;

#endif
