/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fitting one panel of a table, and judging it. */
#ifndef STABLE_LIB_TABLE_PANEL_H
#define STABLE_LIB_TABLE_PANEL_H

#include "guide.h"

typedef enum {
    SCL_PANEL_GOOD,
    SCL_PANEL_TOO_WIDE,
    SCL_PANEL_HOPELESS /* not worth halving: no argument reaches it, or the tail is too light */
} scl_verdict;

typedef struct {
    int kind;
    const scl_guide *guide; /* for a quantile */
    double kink, sign;      /* the table's, and the side of its origin */
    double centre, radius;  /* of the arguments; the radius is a power of two */
} scl_panel_place;

scl_verdict scl_panel_fit(const scl_shape *shape, const scl_panel_place *place,
                          double rows[][ROW_SIZE]);

#endif
