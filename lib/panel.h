/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Fitting one panel of a table, and judging it. */
#ifndef STABLE_LIB_PANEL_H
#define STABLE_LIB_PANEL_H

#include "table.h"

typedef enum {
    SCL_PANEL_GOOD,
    SCL_PANEL_TOO_WIDE,
    SCL_PANEL_HOPELESS /* not worth halving: no argument reaches it, or the tail is too light */
} scl_verdict;

static inline int scl_panel_rows(int kind)
{
    return kind == TABLE_GRADIENT ? GRADIENT_ROWS : 1;
}

/* Fits the arguments within `radius`, a power of two, of `centre`, on the side of `sign`. */
scl_verdict scl_panel_fit(const scl_law *law, int kind, double sign, double centre, double radius,
                          double rows[][ROW_SIZE]);

#endif
