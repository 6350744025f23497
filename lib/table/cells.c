/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arena.h"
#include "cells.h"

#include <math.h>
#include <stdlib.h>

/* Lookups read either as NaN; only the address tells them apart. */
#define FOUR(x) x, x, x, x
static const _Alignas(SCL_CACHE_LINE) double blank[2][STRIP_CELLS * GRADIENT_ROWS * CELL_TERMS] = {
    {FOUR(FOUR(FOUR(FOUR(NAN))))}, {FOUR(FOUR(FOUR(FOUR(NAN))))}};
static const double *const unbuilt = blank[0], *const useless = blank[1];

scl_cells *scl_cells_create(_Atomic(scl_cells *) *home, const law_constants *law, int kind)
{
    scl_cells *cells = malloc(sizeof *cells), *first = NULL;
    if (!cells)
        return NULL;
    for (size_t strip = 0; strip < STRIPS; strip++)
        atomic_init(&cells->strips[strip], strip < STRIPS - 2 ? unbuilt : useless);
    cells->unbuilt = unbuilt;

    /* Heavy tails need many binades, and light ones narrow cells: at alpha = 0.62 either choice
     * sends as many samples on to the panels. Cells under 2^-7 would leave too few binades. */
    cells->bits = kind == CELLS_QUANTILE || law->alpha > 0.62 ? 6 : 5;
    const int binades = SIDE_CELLS >> cells->bits;
    cells->offset = ldexp(1, ilogb(fmax(2 * law->y0, 0x1p-6)) - 1);
    cells->least = kind == CELLS_QUANTILE ? ldexp(0.5, -binades) : cells->offset;
    cells->limit = ldexp(cells->least, binades);
    if (kind != CELLS_QUANTILE && cells->offset > law->y0) { /* the peak falls between samples */
        atomic_init(&cells->strips[0], useless);
        atomic_init(&cells->strips[1], useless);
    }
    if (atomic_compare_exchange_strong(home, &first, cells))
        return cells;
    free(cells);
    return first;
}
