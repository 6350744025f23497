/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A shape's cells: short polynomials of a function itself, where most points on a CPU fall.
 *
 * A table's panel costs a logarithm on the way in and an exponential on the way out. A cell needs
 * neither: the leading bits of |y| + offset, or of the smaller tail's probability, select it, and
 * the other bits are its variable. Cells are made from the panels, a strip at a time, on first use.
 * One that cannot keep the panels' digits is NaN, and its points go to the panels. */
#ifndef STABLE_LIB_TABLE_CELLS_H
#define STABLE_LIB_TABLE_CELLS_H

#include "kernels/core/layout.cl"

#include <stdatomic.h>
#include <stddef.h>

/* A function's cells have its number. */
typedef enum {
    CELLS_PDF = FN_PDF,
    CELLS_LOGPDF = FN_LOGPDF,
    CELLS_CDF = FN_CDF,
    CELLS_LOGCDF = FN_LOGCDF,
    CELLS_SF = FN_SF,
    CELLS_LOGSF = FN_LOGSF,
    CELLS_QUANTILE = FN_QUANTILE, /* and isf */
    CELLS_GRADIENT,               /* the rows of TABLE_GRADIENT */
    CELLS_KINDS
} scl_cells_kind;

enum {
    STRIP_CELLS = 8,
    SIDE_CELLS = 576,                           /* all kinds in full take 0.8 MiB */
    STRIPS = 2 * (SIDE_CELLS / STRIP_CELLS + 1) /* the sides alternate; their last are blank */
};

typedef struct {
    _Atomic(const double *)
        strips[STRIPS];    /* [cell][row][term]; twins from two threads are alike */
    double offset;         /* a power of two */
    double least, limit;   /* keys in between have cells */
    const double *unbuilt; /* what a strip is at first */
    unsigned bits;         /* a binade has 2^bits cells */
} scl_cells;

/* Returns the cells in *home, after creating them if need be; NULL if memory ran out. */
scl_cells *scl_cells_create(_Atomic(scl_cells *) *home, const law_constants *law, int kind);

static inline int scl_cells_built(const scl_cells *cells, size_t strip)
{
    return atomic_load_explicit(&cells->strips[strip], memory_order_acquire) != cells->unbuilt;
}

#endif
