/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law's tables: polynomial panels, each built on first use and checked against the bound.
 * A panel depends only on the law and its slot, never on which points came first. */
#ifndef STABLE_LIB_TABLE_H
#define STABLE_LIB_TABLE_H

#include "cpu/cells.h"
#include "kernels/core/layout.cl"

#include <stable-cl/stable.h>
#include <stdatomic.h>

typedef struct scl_panel scl_panel;

typedef struct {
    _Atomic(const double *) rows[TABLE_SLOTS]; /* never NULL; all NaN until built, and for a miss */
    atomic_uchar depth[TABLE_SLOTS];           /* halvings of the slot's first span known to fail */
    _Atomic(scl_panel *) panels;               /* the list to free */
    double origin;
    int kind;
} scl_table;

typedef struct {
    law_constants constants;
    const struct scl_isa *isa;
    _Atomic(scl_table *) tables[TABLE_KINDS];
    _Atomic(scl_cells *) cells[CELLS_KINDS];
} scl_law;

/* A whole table for a device: slot s has the rows at panels + directory[s] * panel_size. */
typedef struct {
    double origin;
    size_t panel_count, panel_size; /* the size is in doubles */
    uint16_t directory[TABLE_SLOTS];
    double panels[];
} scl_flat_table;

void scl_law_init(scl_law *law, const struct scl_isa *isa, const stable_params *params);
void scl_law_free(scl_law *law);

/* These three may be called from any threads at once. They take no lock, and return NULL when
 * memory runs out. */
scl_table *scl_table_create(scl_law *law, int kind);
const double *scl_table_build(const scl_law *law, scl_table *table, size_t slot);
scl_flat_table *scl_table_flatten(scl_law *law, int kind); /* to be given to free() */

static inline scl_table *scl_table_of(scl_law *law, int kind)
{
    scl_table *table = atomic_load_explicit(&law->tables[kind], memory_order_acquire);
    return table ? table : scl_table_create(law, kind);
}

#endif
