/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Quick fits of a design that know no stable law, as starts for its search. Each has factors u of
 * the design's columns. */
#ifndef STABLE_LIB_FIT_MODELS_ROBUST_H
#define STABLE_LIB_FIT_MODELS_ROBUST_H

#include "design.h"

typedef struct {
    const scl_design *design;
    double *residuals; /* of the last fit that was refined */
    double spread;     /* about their median size */
    double *pulls, *matrix, *work;
} scl_robust;

typedef enum {
    SCL_SQUARES, /* least squares */
    SCL_CONVEX,  /* about least absolute values, which has one minimum */
    SCL_CAUCHY   /* far residuals count for nothing */
} scl_loss;

stable_status scl_robust_begin(scl_robust *robust, const scl_design *design);

/* Also after a failed beginning. */
void scl_robust_end(scl_robust *robust);

/* Improves u by reweighted least squares. `weights` may be NULL. */
stable_status scl_robust_refine(scl_robust *robust, scl_loss loss, const double *weights,
                                double *u);

/* Sets u to the fit through as few rows as it has factors, which `key` chooses. */
void scl_robust_through_rows(scl_robust *robust, uint64_t key, double *u);

/* The mean square, over some rows, of the residuals over `limit`, each cut off at 1. */
double scl_robust_misfit(const scl_robust *robust, const double *u, double limit);

#endif
