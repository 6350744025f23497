/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A regression's data, in coordinates that suit a search whatever its units and correlations. */
#ifndef STABLE_LIB_FIT_MODELS_DESIGN_H
#define STABLE_LIB_FIT_MODELS_DESIGN_H

#include "columns.h"
#include "run.h"

/* As the caller gave it. */
typedef struct {
    size_t n;
    const double *x, *y, *weights;
} scl_rows;

/* Rows of weight 0 are left out, and the held terms are taken from y. Each free term, of which loc
 * is the first, has a column. The columns are centred if loc is free, scaled, and then mixed so
 * that their mean products under `trust` are those of the identity. */
typedef struct {
    scl_run *run;
    scl_columns columns;
    double *y;       /* less `centre`, over `unit` */
    double *weights; /* with a mean of 1; or NULL */
    double *trust;   /* the weights, lowered for rows whose regressors lie far out */
    double doubt;    /* the share that those rows would add to the products, if they were trusted */
    double mean_weight, centre, unit;

    /* For each column. */
    size_t *param;
    double *centres, *spreads;
    double *mixing; /* the lower triangle that turns the mixed columns back */
} scl_design;

stable_status scl_design_begin(scl_design *design, scl_run *run, const scl_rows *rows);

/* Also after a failed beginning. */
void scl_design_end(scl_design *design);

/* Sets r to y less the columns times u. */
void scl_design_residuals(const scl_design *design, const double *u, double *r);

/* Turns factors of the columns, in place, into the terms' coefficients times their spreads over the
 * unit. That of loc lacks the centre. */
void scl_design_unmix(const scl_design *design, double *u);

#endif
