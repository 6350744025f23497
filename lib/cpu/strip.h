/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Making strips of cells from a shape's panels. Part of loops.h.
 * The panels give 16 samples of a strip, and fixed weights turn those into its cells. */

enum { SAMPLE_VECTORS = STRIP_SAMPLES / LANES, BATCH_STRIPS = BATCH / STRIP_SAMPLES };

#define CELL_TOLERANCE 2e-14            /* a fifth of the bound: see lib/table/panel.c */
#define CELL_DERIVATIVE_TOLERANCE 2e-11 /* as a panel's */
#define CELL_DEEPEST_LOG 600            /* further on, the terms of a value underflow */

/* The error allowed in a row of cells. `size` is the least |y| + y0 of their strip. */
FUNCTION real cell_tolerance(int kind, int row, const real term[CELL_TERMS], real size,
                             unsigned bits)
{
    /* Only a cell that is nearly straight can pass, so three terms give its least value. */
    const real slope = fabs(term[1]) - 2 * fabs(term[2]);
    const real least = fmax(fabs(term[0]) - fabs(term[1]) - fabs(term[2]), 0);
    const real rounding = 2 * DBL_EPSILON * least;
    if (row > 0) /* the last row is the slope times |y| + y0 */
        return CELL_DERIVATIVE_TOLERANCE *
               fmax(least, row == GRADIENT_ROWS - 1 ? fmin(size, 1) : splat(1));
    if (kind == CELLS_QUANTILE) /* a cell spans at most 2^-bits of log p */
        return CELL_TOLERANCE * (1 << bits) * slope + rounding;
    if (kind == CELLS_LOGPDF || kind == CELLS_GRADIENT)
        return CELL_TOLERANCE + rounding;
    if (kind == CELLS_LOGCDF || kind == CELLS_LOGSF) /* near 0 they keep their relative digits */
        return CELL_TOLERANCE * fmin(least, 1) + rounding;
    return CELL_TOLERANCE * least;
}

/* A strip's arguments: y, or the probability of the side's own tail. */
FUNCTION void place_strip(const scl_cells *cells, int kind, size_t strip, real x[SAMPLE_VECTORS])
{
    const uint64_t first = strip / 2 * STRIP_CELLS, per_binade = (uint64_t)1 << cells->bits;
    const real width =
        from_bits(bits_of(splat(cells->least)) + (((first >> cells->bits) - cells->bits) << 52));
    const double start = (double)(per_binade + (first & (per_binade - 1)));
    const double offset = kind == CELLS_QUANTILE ? 0 : cells->offset;
    const double sign = kind != CELLS_QUANTILE && strip % 2 ? -1 : 1;
    for (size_t v = 0; v < SAMPLE_VECTORS; v++)
        x[v] = ((lanes_from(strip_place + v * LANES) + start) * width - offset) * sign;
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

/* The Chebyshev coefficients of a strip, but for the constant. */
FUNCTION void expand_strip(const real samples[SAMPLE_VECTORS], real series[SAMPLE_VECTORS])
{
    double rise[STRIP_SAMPLES];
    for (size_t v = 0; v < SAMPLE_VECTORS; v++)
        store(rise + v * LANES, LANES, samples[v] - lane_of(samples[0], 0));
    for (size_t v = 0; v < SAMPLE_VECTORS; v++) {
        real sum[3] = {splat(0.0), splat(0.0), splat(0.0)}; /* apart, for a third of the latency */
        UNROLL
        for (size_t j = 1; j < STRIP_SAMPLES; j++)
            sum[j % 3] =
                MAD(lanes_from(strip_series[j - 1] + v * LANES), splat(rise[j]), sum[j % 3]);
        series[v] = sum[0] + sum[1] + sum[2];
    }
}

/* Stores one row of a strip's cells. A cell that is not good gets NaN in its first row, which must
 * come last. */
FUNCTION void fit_row(const scl_cells *cells, int kind, int row, real first, const double *series,
                      real size, mask good[STRIP_CELLS / LANES], double *terms)
{
    const size_t cell_size = kind == CELLS_GRADIENT ? GRADIENT_ROWS * CELL_TERMS : CELL_TERMS;
    /* What the samples miss is about twice the next coefficient, and each is 4 times the next. */
    const real unseen =
        fabs(splat(series[STRIP_SAMPLES - 2])) / 8 + fabs(splat(series[STRIP_SAMPLES - 1])) / 2;
    for (size_t v = 0; v < STRIP_CELLS / LANES; v++) {
        real term[CELL_PLACES];
        UNROLL
        for (size_t k = 0; k < CELL_PLACES; k++) {
            term[k] = splat(0.0);
            UNROLL /* T_j has no term past the jth, and a cell has no error from the first 8 */
                for (size_t j = STRIP_SAMPLES - 1; j > 0;
                     j--) if (j >= (k < CELL_TERMS ? k : CELL_TERMS)) term[k] =
                    MAD(lanes_from(strip_weight[j - 1][k] + v * LANES), splat(series[j]), term[k]);
        }
        term[0] += first;
        const real room = cell_tolerance(kind, row, term, size, cells->bits) - unseen;
        good[v] &= (fabs(term[CELL_TERMS]) <= room) & (fabs(term[CELL_TERMS + 1]) <= room);
        term[0] = pick(good[v], term[0], NOT_A_NUMBER);
        store_cells(terms + v * LANES * cell_size + (size_t)row * CELL_TERMS, cell_size, term);
    }
}

/* Stores the cells of a batch's strips. Its frame is apart from those that build panels. */
static NOINLINE void fit_strips(const scl_cells *cells, int kind, int fn, const law *l,
                                const batch *b, double *terms)
{
    const int rows = kind == CELLS_GRADIENT ? GRADIENT_ROWS : 1;
    real samples[GRADIENT_ROWS][BATCH_VECTORS];
    for (size_t v = 0; v < b->vectors; v++)
        for (int r = 0; r < rows; r++)
            samples[r][v] =
                rows > 1 ? b->value[v][r] : table_value(fn, l, &b->at[v], b->value[v][0]);
    real series[GRADIENT_ROWS][BATCH_VECTORS];
    for (size_t first = 0; first < b->vectors; first += SAMPLE_VECTORS)
        for (int r = 0; r < rows; r++)
            expand_strip(&samples[r][first], &series[r][first]);
    for (size_t first = 0; first < b->vectors; first += SAMPLE_VECTORS) {
        const real inner = fabs(lane_of(b->value[first][0], 0));
        const real outer = fabs(lane_of(b->value[first + SAMPLE_VECTORS - 1][0], LANES - 1));
        mask good[STRIP_CELLS / LANES];
        for (size_t v = 0; v < STRIP_CELLS / LANES; v++)
            good[v] = fn == FN_LOGPDF
                          ? all_lanes()
                          : (fmax(inner, outer) < CELL_DEEPEST_LOG) | (fmin(inner, outer) == INF);
        for (int r = rows - 1; r >= 0; r--)
            fit_row(cells, kind, r, lane_of(samples[r][first], 0),
                    (const double *)&series[r][first], lane_of(b->at[first].size, 0), good, terms);
        terms += (size_t)rows * STRIP_CELLS * CELL_TERMS;
    }
}

/* Builds up to BATCH_STRIPS strips of one side. Returns 0 if memory ran out. */
static NOINLINE int build_strips(scl_tables *tables, int kind, scl_cells *cells, size_t count,
                                 const size_t *strips)
{
    const int inverse = strips[0] % 2 ? FN_ISF : FN_QUANTILE;
    const int fn = kind == CELLS_GRADIENT ? FN_LOGPDF : kind == CELLS_QUANTILE ? inverse : kind;
    const int table = kind == CELLS_GRADIENT ? TABLE_GRADIENT : TABLE_OF(fn), rows = ROWS_OF(table);
    const law l = law_from_constants(&tables->shape.constants);
    batch b;
    b.vectors = count * SAMPLE_VECTORS;
    for (size_t i = 0; i < count; i++)
        place_strip(cells, kind, strips[i], &b.x[i * SAMPLE_VECTORS]);
    const size_t size = (size_t)rows * STRIP_CELLS * CELL_TERMS;
    double *terms = scl_arena_take(&tables->arena, count * size);
    if (!terms || !look_up_batch(tables, table, fn, &l, 1, &b))
        return 0;

    fit_strips(cells, kind, fn, &l, &b, terms);
    for (size_t i = 0; i < count; i++)
        atomic_store_explicit(&cells->strips[strips[i]], terms + i * size, memory_order_release);
    return 1;
}
