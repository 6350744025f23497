/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A climb to a local maximum of a log-likelihood in n parameters, within bounds.
 *
 * The climb never calls its objective: it asks for points, and waits. So one thread can advance
 * thousands of climbs for each call to a device. maximize.h has the plain loop around it.
 *
 *     set here.x, lower, upper, reach and settings
 *     for (scl_climb_start(climb); scl_climb_running(climb); scl_climb_resume(climb))
 *         answer points[0 .. asked)
 *
 * Values are in units of log-likelihood, in which a fall of 1/2 is one standard error. Matrices
 * are n by n, symmetric and stored whole. */
#ifndef STABLE_LIB_OPTIM_CLIMB_H
#define STABLE_LIB_OPTIM_CLIMB_H

#include <stdbool.h>
#include <stddef.h>

/* What is wanted of a point, beside its value and gradient. */
typedef enum {
    SCL_WANT_NO_MATRIX,
    SCL_WANT_MODEL,      /* a guess at the information, such as the outer product of the scores */
    SCL_WANT_INFORMATION /* minus the Hessian; only if the settings say that it can be given */
} scl_want;

/* The objective writes all but `x`. They are zero when it gets them. */
typedef struct {
    double *x;
    double value; /* not finite where the likelihood is 0, or x is not allowed */
    double error; /* of an objective that is only approximate */
    double *gradient;
    double *matrix; /* NULL unless one is wanted */
    bool *inert;    /* for a parameter that has no effect here, as beta has none at alpha = 2 */
} scl_point;

typedef struct {
    double tolerance;       /* the error allowed in the maximum, and the noise in a value */
    int most_steps;         /* after which it ends with SCL_CLIMB_STEP_LIMIT */
    bool gives_information; /* else that comes from differences of the gradient */
    bool quick;             /* end on the learned model, with no information and no covariance */
    bool has_rival;         /* give up on a maximum that will not reach `rival` */
    double rival;
} scl_climb_settings;

typedef enum {
    SCL_CLIMB_ASKING,
    SCL_CLIMB_MOVED, /* `here` is new. Nothing is asked; bounds, reach and x's origin may change */
    SCL_CLIMB_CONVERGED,
    SCL_CLIMB_OUTDONE,    /* it levelled off under the rival */
    SCL_CLIMB_IMPOSSIBLE, /* the start has no finite value and gradient */
    SCL_CLIMB_STUCK,      /* no step rises, though the gradient says that one should */
    SCL_CLIMB_STEP_LIMIT
} scl_climb_state;

typedef struct {
    /* The caller's. Bounds may be infinite; equal ones hold a parameter. */
    size_t n;
    double *lower, *upper;
    double *reach; /* the longest step in each parameter that is safe from anywhere */
    scl_climb_settings settings;

    scl_climb_state state;
    scl_point here; /* the best point so far */
    int steps;
    double rise;    /* of the last step */
    double gain;    /* what the model promises of the next */
    double stretch; /* a factor on `reach`, which grows while the model keeps its promises */

    /* The question. An approximate objective keeps its error under `accuracy` at each point whose
     * value may reach `floor`, and sets `refined` whenever it changes its approximation. */
    size_t asked;
    scl_point *points;
    scl_want want;
    double accuracy, floor;
    bool refined;

    /* The climb's own. */
    int phase;
    double *model, *information, *step, *low, *high, *work;
    bool *free, *known; /* the parameters that may move, and those in `information` */
    double drift;       /* the distance, in standard errors, since the information was taken */
    int blind, refusals, idle; /* steps since then; failed steps in a row; those with no rise */
} scl_climb;

/* Returns NULL if memory is short. Release it with free(). It may be started many times. */
scl_climb *scl_climb_create(size_t n);

void scl_climb_start(scl_climb *climb);
void scl_climb_resume(scl_climb *climb);

static inline bool scl_climb_running(const scl_climb *climb)
{
    return climb->state <= SCL_CLIMB_MOVED;
}

/* Whether a parameter that is not held lies on a bound. */
bool scl_climb_at_bound(const scl_climb *climb, size_t i);

/* After convergence, the inverse of the observed information. Rows and columns of parameters that
 * are held, inert or on a bound are NaN; and all are, if the information is not positive. */
void scl_climb_covariance(scl_climb *climb, double *covariance);

#endif
