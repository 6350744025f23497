/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The search for a regression's maximum. Its coordinates are alpha, beta, the log of the scale and
 * the factors of the design's columns. */
#ifndef STABLE_LIB_FIT_MODELS_REGRESSION_SEARCH_H
#define STABLE_LIB_FIT_MODELS_REGRESSION_SEARCH_H

#include "robust.h"
#include "search.h"

typedef struct {
    scl_design design;
    scl_robust robust;
    scl_errors errors;
    scl_model_search search;
    double *ones;  /* a column */
    double *first; /* the factors of the first start */
    double spread; /* of its residuals */
    double *tried; /* room for two more */
} scl_regression;

/* Leaves the best in `search`. Whatever it returns, scl_regression_end() follows. */
stable_status scl_regression_search(scl_regression *r, scl_run *run, const scl_rows *rows);
void scl_regression_end(scl_regression *r);

/* S0, which is smooth in alpha, unless loc is held in S1. */
stable_form scl_regression_form(const stable_model *model);

#endif
