/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A shape's tables of polynomial panels, each built on first use and checked against the bound.
 * A panel depends only on the shape and its slot, never on which points came first. */
#ifndef STABLE_LIB_TABLE_TABLE_H
#define STABLE_LIB_TABLE_TABLE_H

#include "guide.h"
#include "law.h"

#include <stdint.h>

typedef struct scl_table {
    _Atomic(const double *) rows[TABLE_SLOTS]; /* never NULL; NaN until built, and for a miss */
    atomic_uchar depth[TABLE_SLOTS];           /* halvings of the slot's first span known to fail */
    const double *unbuilt;
    scl_guide guide;
    double kink;   /* the argument at y = 0: infinite for the quantile of a one-sided law */
    double origin; /* the same, or else 0 */
    int kind;
} scl_table;

/* A whole table for a device: slot s has the rows at panels + directory[s] * panel_size. */
typedef struct {
    double origin;
    size_t panel_count, panel_size; /* the size is in doubles */
    uint16_t directory[TABLE_SLOTS];
    double panels[];
} scl_flat_table;

/* These may be called from any threads at once, and return NULL when memory runs out. */
scl_table *scl_table_of(scl_tables *tables, int kind);
const double *scl_table_build(scl_tables *tables, scl_table *table, size_t slot);
scl_flat_table *scl_table_flatten(scl_tables *tables, int kind); /* to be given to free() */

#endif
