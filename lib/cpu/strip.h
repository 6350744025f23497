/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Making a strip of cells from a shape's panels. Part of loops.h. */

enum { STRIP_VECTORS = STRIP_CELLS / LANES };

#define CELL_TOLERANCE 2e-14            /* a fifth of the bound: see lib/table/panel.c */
#define CELL_DERIVATIVE_TOLERANCE 2e-11 /* as a panel's */
#define CELL_LEAST_LOG (-600) /* a small scale would bring digits lost below this to light */

/* The error allowed where the value is `near`, next to an end of the cell, where it is `end`. */
FUNCTION real cell_tolerance(int kind, int row, real near, real end, real size, unsigned bits)
{
    const real rounding = 2 * DBL_EPSILON * fabs(near);
    if (row > 0) /* the last row is the slope times `size` */
        return CELL_DERIVATIVE_TOLERANCE *
               fmax(fabs(near), row == GRADIENT_ROWS - 1 ? fmin(size, 1) : splat(1));
    if (kind == CELLS_QUANTILE) /* a cell spans at most 2^-bits of log p */
        return CELL_TOLERANCE / cell_place[CELL_TERMS] * (1 << bits) * fabs(near - end) + rounding;
    if (kind == CELLS_LOGPDF || kind == CELLS_GRADIENT)
        return CELL_TOLERANCE + rounding;
    if (kind == CELLS_LOGCDF || kind == CELLS_LOGSF) /* near 0 they keep their relative digits */
        return CELL_TOLERANCE * fmin(fabs(near), 1) + rounding;
    return CELL_TOLERANCE * near;
}

/* Sets a batch to the strip's arguments: vector v of the cells at place k is x[v CELL_PLACES + k].
 * These are y, or the probability of the side's own tail. */
FUNCTION void place_strip(const scl_cells *cells, int kind, size_t strip, batch *b)
{
    static const double steps[STRIP_CELLS] = {0, 1, 2, 3, 4, 5, 6, 7};
    const uint64_t first = strip / 2 * STRIP_CELLS, per_binade = (uint64_t)1 << cells->bits;
    const real width =
        from_bits(bits_of(splat(cells->least)) + (((first >> cells->bits) - cells->bits) << 52));
    const double offset = kind == CELLS_QUANTILE ? 0 : cells->offset;
    const double sign = kind != CELLS_QUANTILE && strip % 2 ? -1 : 1;
    for (size_t v = 0; v < STRIP_VECTORS; v++) {
        const real start =
            lanes_from(steps + v * LANES) + (double)(per_binade + (first & (per_binade - 1)));
        UNROLL
        for (size_t k = 0; k < CELL_PLACES; k++)
            b->x[v * CELL_PLACES + k] = ((start + cell_place[k]) * width - offset) * sign;
    }
    b->vectors = BATCH_VECTORS;
}

/* Stores term[k] of each lane at to[lane stride + k]. */
FUNCTION void store_cells(double *to, size_t stride, const real term[CELL_TERMS])
{
    UNROLL
    for (size_t first = 0; first < CELL_TERMS; first += LANES) {
        const double *terms[LANES];
        real cell[LANES];
        UNROLL
        for (size_t k = 0; k < LANES; k++)
            terms[k] = (const double *)&term[first + k];
        transpose(terms, 0, cell);
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            store(to + lane * stride + first, LANES, cell[lane]);
    }
}

/* Returns 0 if memory ran out. */
static NOINLINE int build_strip(scl_tables *tables, int kind, scl_cells *cells, size_t strip)
{
    const int inverse = strip % 2 ? FN_ISF : FN_QUANTILE;
    const int fn = kind == CELLS_GRADIENT ? FN_LOGPDF : kind == CELLS_QUANTILE ? inverse : kind;
    const int table = kind == CELLS_GRADIENT ? TABLE_GRADIENT : TABLE_OF(fn), rows = ROWS_OF(table);
    const law l = law_from_constants(&tables->shape.constants);
    batch b;
    place_strip(cells, kind, strip, &b);
    if (!look_up_batch(tables, table, fn, &l, 1, &b))
        return 0;

    _Alignas(SCL_CACHE_LINE) double terms[STRIP_CELLS * GRADIENT_ROWS * CELL_TERMS];
    const size_t cell_size = (size_t)rows * CELL_TERMS;
    int useful = 0;
    for (size_t first = 0; first < BATCH_VECTORS; first += CELL_PLACES) {
        const lookup *at = &b.at[first];
        const real outer = b.value[first + 1][0];
        mask good = kind == CELLS_PDF ? (outer > CELL_LEAST_LOG) | (outer == -INF) : all_lanes();
        for (int r = rows - 1; r >= 0; r--) { /* row 0 comes last, to carry the verdict */
            real value[CELL_PLACES], term[CELL_TERMS];
            for (size_t k = 0; k < CELL_PLACES; k++) {
                const real raw = b.value[first + k][r];
                value[k] = rows > 1 ? raw : table_value(fn, &l, &at[k], raw);
            }
            interpolate_cell(value, term);
            UNROLL
            for (int k = CELL_TERMS; k < CELL_PLACES; k++)
                good &= fabs(cell_value(term, splat(cell_place[k])) - value[k]) <=
                        cell_tolerance(kind, r, value[k], value[k % 2], at->size, cells->bits);
            term[0] = pick(good, term[0], NOT_A_NUMBER);
            store_cells(terms + first / CELL_PLACES * LANES * cell_size + (size_t)r * CELL_TERMS,
                        cell_size, term);
        }
        useful |= any_lane(good);
    }
    return scl_cells_publish(cells, &tables->arena, strip, terms,
                             useful ? STRIP_CELLS * cell_size * sizeof *terms : 0);
}
