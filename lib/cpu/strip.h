/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Making a strip of cells from a law's panels. Part of loops.h. */

/* A cell's variable runs from -1/2 to 1/2. It interpolates at the first eight places, which are
 * Chebyshev's points rounded so that the keys there are exact. The error is greatest at the ends,
 * where it is then measured. */
enum { CELL_PLACES = CELL_TERMS + 2, STRIP_VECTORS = STRIP_CELLS / LANES };
static const double cell_place[CELL_PLACES] = {25.0 / 256,  -25.0 / 256,  71.0 / 256,  -71.0 / 256,
                                               106.0 / 256, -106.0 / 256, 126.0 / 256, -126.0 / 256,
                                               0.5,         -0.5};

#define CELL_TOLERANCE 2e-14
#define CELL_DERIVATIVE_TOLERANCE 2e-12

FUNCTION real cell_value(const real term[CELL_TERMS], real t)
{
    const real square = t * t;
    const real high = MAD(MAD(term[7], square, term[5]), square, term[3]);
    const real low = MAD(MAD(term[6], square, term[4]), square, term[2]);
    return MAD(MAD(MAD(high, t, low), t, term[1]), t, term[0]);
}

/* Newton's divided differences, multiplied out. */
FUNCTION void interpolate_cell(const real value[CELL_PLACES], real term[CELL_TERMS])
{
    memcpy(term, value, CELL_TERMS * sizeof *term);
    UNROLL
    for (int order = 1; order < CELL_TERMS; order++) {
        UNROLL
        for (int k = CELL_TERMS - 1; k >= order; k--)
            term[k] = (term[k] - term[k - 1]) * (1 / (cell_place[k] - cell_place[k - order]));
    }
    UNROLL
    for (int order = CELL_TERMS - 2; order >= 0; order--) {
        UNROLL
        for (int k = order; k < CELL_TERMS - 1; k++)
            term[k] = MAD(term[k + 1], splat(-cell_place[order]), term[k]);
    }
}

/* The error allowed at an end of a cell, whose value is `end`. */
FUNCTION real cell_tolerance(int kind, int row, real end, real other_end, int bits)
{
    const real rounding = 2 * DBL_EPSILON * fabs(end);
    if (row > 0)
        return CELL_DERIVATIVE_TOLERANCE * fmax(fabs(end), 1);
    if (kind == CELLS_QUANTILE) /* a cell spans at most 2^-bits of log p */
        return CELL_TOLERANCE * (1 << bits) * fabs(end - other_end) + rounding;
    if (kind == CELLS_LOGPDF || kind == CELLS_GRADIENT)
        return CELL_TOLERANCE + rounding;
    if (kind == CELLS_LOGCDF || kind == CELLS_LOGSF) /* near 0 they keep their relative digits */
        return CELL_TOLERANCE * fmin(fabs(end), 1) + rounding;
    return CELL_TOLERANCE * end;
}

/* Sets a block to the strip's arguments: vector v of the cells at place k is x[v CELL_PLACES + k].
 * These are y, or the probability of the side's own tail. */
FUNCTION void place_strip(const scl_cells *cells, int kind, size_t strip, block *b)
{
    const size_t first = strip / 2 * STRIP_CELLS, per_binade = (size_t)1 << cells->bits;
    const double width = ldexp(cells->least, (int)(first / per_binade) - cells->bits);
    double centre[STRIP_CELLS];
    for (size_t cell = 0; cell < STRIP_CELLS; cell++)
        centre[cell] = (double)(per_binade + first % per_binade + cell) + 0.5;
    b->vectors = 0;
    for (size_t cell = 0; cell < STRIP_CELLS; cell += LANES) {
        for (size_t k = 0; k < CELL_PLACES; k++) {
            const real key = (load(centre + cell, LANES) + cell_place[k]) * width;
            b->x[b->vectors++] =
                kind == CELLS_QUANTILE ? key : (key - cells->offset) * (strip % 2 ? -1.0 : 1.0);
        }
    }
}

/* Returns 0 if memory ran out. */
static NOINLINE int build_strip(scl_law *tables, int kind, scl_cells *cells, size_t strip)
{
    const int inverse = strip % 2 ? FN_ISF : FN_QUANTILE;
    const int fn = kind == CELLS_GRADIENT ? FN_LOGPDF : kind == CELLS_QUANTILE ? inverse : kind;
    const int table = kind == CELLS_GRADIENT ? TABLE_GRADIENT : TABLE_OF(fn);
    const int rows = scl_panel_rows(table);
    law l = law_from_constants(&tables->constants);
    if (kind != CELLS_QUANTILE)
        l.loc = l.anchor = splat(0), l.inverse_scale = splat(1);
    block b;
    place_strip(cells, kind, strip, &b);
    if (!look_up_block(tables, table, fn, &l, &b))
        return 0;

    double terms[STRIP_CELLS * GRADIENT_ROWS * CELL_TERMS];
    const size_t cell_size = (size_t)rows * CELL_TERMS;
    int useful = 0;
    for (size_t v = 0; v < STRIP_VECTORS; v++) {
        mask good = all_lanes();
        for (int r = rows - 1; r >= 0; r--) { /* row 0 comes last, to carry the verdict */
            real value[CELL_PLACES], term[CELL_TERMS];
            for (size_t k = 0; k < CELL_PLACES; k++) {
                const real raw = b.value[v * CELL_PLACES + k][r];
                value[k] = rows > 1 ? raw : finish_value(fn, &l, raw);
            }
            interpolate_cell(value, term);
            for (int k = CELL_TERMS; k < CELL_PLACES; k++)
                good &= fabs(cell_value(term, splat(cell_place[k])) - value[k]) <=
                        cell_tolerance(kind, r, value[k], value[k ^ 1], cells->bits);
            term[0] = pick(good, term[0], NOT_A_NUMBER);
            for (size_t lane = 0; lane < LANES; lane++)
                for (size_t k = 0; k < CELL_TERMS; k++)
                    memcpy(&terms[(v * LANES + lane) * cell_size + (size_t)r * CELL_TERMS + k],
                           (const double *)&term[k] + lane, sizeof *terms);
        }
        useful |= any_lane(good);
    }
    return scl_cells_publish(cells, strip, terms,
                             useful ? STRIP_CELLS * cell_size * sizeof *terms : 0);
}
