/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "cells.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Lookups read either as NaN; only the address tells them apart. */
#define FOUR(x) x, x, x, x
static const _Alignas(CELL_ALIGNMENT) double blank[2][STRIP_CELLS * GRADIENT_ROWS * CELL_TERMS] = {
    {FOUR(FOUR(FOUR(FOUR(NAN))))}, {FOUR(FOUR(FOUR(FOUR(NAN))))}};
static const double *const unbuilt = blank[0], *const useless = blank[1];

scl_cells *scl_cells_create(_Atomic(scl_cells *) *home, const law_constants *law, int kind)
{
    scl_cells *cells = malloc(sizeof *cells), *first = NULL;
    if (!cells)
        return NULL;
    for (size_t strip = 0; strip < STRIPS; strip++)
        atomic_init(&cells->strips[strip], strip < STRIPS - 2 ? unbuilt : useless);

    /* Heavy tails need many binades, and light ones narrow cells. */
    cells->bits = kind == CELLS_QUANTILE || law->alpha > 0.62 ? 6 : 5;
    const int binades = SIDE_CELLS >> cells->bits;
    cells->offset = ldexp(1, ilogb(fmax(2 * law->y0, 0x1p-6)) - 1);
    cells->least = kind == CELLS_QUANTILE ? ldexp(0.5, -binades) : cells->offset;
    cells->limit = ldexp(cells->least, binades);
    if (atomic_compare_exchange_strong(home, &first, cells))
        return cells;
    free(cells);
    return first;
}

void scl_cells_destroy(scl_cells *cells)
{
    for (size_t strip = 0; cells && strip < STRIPS; strip++) {
        const double *terms = atomic_load_explicit(&cells->strips[strip], memory_order_relaxed);
        if (terms != unbuilt && terms != useless)
            free((void *)terms);
    }
    free(cells);
}

int scl_cells_built(const scl_cells *cells, size_t strip)
{
    return atomic_load_explicit(&cells->strips[strip], memory_order_acquire) != unbuilt;
}

int scl_cells_publish(scl_cells *cells, size_t strip, const double *terms, size_t size)
{
    double *copy = NULL;
    if (size > 0) {
        copy = aligned_alloc(CELL_ALIGNMENT, size);
        if (!copy)
            return 0;
        memcpy(copy, terms, size);
    }
    const double *before = unbuilt;
    if (!atomic_compare_exchange_strong(&cells->strips[strip], &before, copy ? copy : useless))
        free(copy);
    return 1; /* NOLINT(clang-analyzer-unix.Malloc): the exchange keeps the copy */
}
