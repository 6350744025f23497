/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The signs that numbers are not a sample. bench/data-study.c measures each threshold's effect. */
#ifndef STABLE_LIB_DATA_SIGNS_H
#define STABLE_LIB_DATA_SIGNS_H

#include <stable-cl/stable.h>
#include <stdbool.h>

/* Whether neighbours follow each other as prices do. If so, gives their rank correlation. */
bool scl_follow_like_prices(size_t n, const double *x, double *correlation);

/* The least or the greatest value of a series. */
typedef struct {
    double value;
    double side; /* -1 for the least, 1 for the greatest */
    size_t count;
    uint32_t sign; /* STABLE_DATA_MISSING_CODE, STABLE_DATA_CLIPPED or 0 */
    bool inner;    /* it is a code, beyond which lie a few honest values */
} scl_extreme;

/* Finds and judges the least value and the greatest, of n > 0. */
void scl_judge_extremes(size_t n, const double *x, scl_extreme ends[2]);

#endif
