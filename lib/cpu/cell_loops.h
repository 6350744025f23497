/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arrays through a law's cells. Part of loops.h. */

typedef struct {
    word strip, offset; /* the cell's offset in its strip, in doubles */
    real t;
} cell_lookup;

FUNCTION int cells_of(const scl_task *task)
{
    if (task->kind == SCL_GRAD)
        return CELLS_GRADIENT;
    return task->fn < STABLE_QUANTILE ? (int)task->fn : CELLS_QUANTILE;
}

FUNCTION void find_cell(const scl_cells *cells, int fn, int rows, const law *l, real x,
                        cell_lookup *c)
{
    real key, side;
    if (fn >= FN_QUANTILE) {
        key = fmin(x, 1 - x);
        key = pick(key >= cells->least, key, cells->limit);
        side = fn == FN_QUANTILE ? 0.5 - x : x - 0.5;
    } else {
        lookup unused;
        side = distance_at(l, x, &unused);
        key = fmin(fabs(side) + cells->offset, cells->limit);
    }
    const word steps = bits_of(key) - bits_of(splat(cells->least));
    const word number = steps >> (52 - cells->bits);
    c->strip = number / STRIP_CELLS * 2 + (bits_of(side) >> 63);
    c->offset = number % STRIP_CELLS * (uint64_t)(rows * CELL_TERMS);
    c->t = from_bits(((steps << cells->bits) & 0xfffffffffffffU) | 0x3ff0000000000000U) - 1.5;
}

FUNCTION const double *cell_terms(scl_cells *cells, const cell_lookup *c, size_t lane)
{
    return atomic_load_explicit(&cells->strips[in_lane(&c->strip, lane)], memory_order_acquire) +
           in_lane(&c->offset, lane);
}

/* A probability may round to just above 1. */
FUNCTION real capped(int fn, real value)
{
    return fn == FN_CDF || fn == FN_SF ? pick(value > 1, 1, value) : value;
}

/* Working in stages hides the streams from the hardware's prefetcher. */
FUNCTION void prefetch(const scl_task *task, size_t i, size_t outputs)
{
    enum { LINE = 8 };
    if (task->n - i <= BLOCK + LANES)
        return;
    __builtin_prefetch(task->x + i + BLOCK);
    UNROLL
    for (size_t k = 0; k < LANES * outputs; k += LINE)
        __builtin_prefetch(task->y + (i + BLOCK) * outputs + k, 1);
}

/* Looks up every point, and hands the misses to `method`. */
FUNCTION int read_cells(const scl_task *task, int fn, int rows, int (*method)(const scl_task *))
{
    scl_cells *cells = task->law->cells[cells_of(task)];
    const law l = law_from_constants(&task->law->constants);
    const scl_task own = *task; /* which no store to y can change */
    const size_t outputs = rows > 1 ? GRADIENT_SIZE : 1;
    misses m;
    m.count = 0;
    for (size_t first = 0; first < own.n; first += BLOCK / 2) {
        const size_t end = own.n - first < BLOCK / 2 ? own.n : first + BLOCK / 2;
        real x[BLOCK_VECTORS / 2], value[BLOCK_VECTORS / 2][GRADIENT_ROWS];
        cell_lookup c[BLOCK_VECTORS / 2];
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            x[v] = load(own.x + i, end - i);
            find_cell(cells, fn, rows, &l, x[v], &c[v]);
        }
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            prefetch(&own, i, outputs);
            const double *cell[LANES];
            UNROLL
            for (size_t lane = 0; lane < LANES; lane++)
                cell[lane] = cell_terms(cells, &c[v], lane);
            UNROLL
            for (int r = 0; r < rows; r++) {
                real term[CELL_TERMS];
                load_rows(cell, r * CELL_TERMS, CELL_TERMS, term);
                value[v][r] = cell_value(term, c[v].t);
            }
        }
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            if (rows > 1) {
                lookup at;
                distance_at(&l, x[v], &at);
                const gradient g = table_gradient(&l, &at, value[v]);
                deliver(&m, &own, i, x[v], g.log_pdf, &g);
            } else {
                deliver(&m, &own, i, x[v], capped(fn, value[v][0]), NULL);
            }
        }
        if (m.count >= BLOCK / 2 && !mend(&m, task, method))
            return 0;
    }
    return m.count == 0 || mend(&m, task, method);
}

/* Each case is compiled apart, without the others' steps. */
static NOINLINE int read_any_cells(const scl_task *task, int (*method)(const scl_task *))
{
    if (task->kind == SCL_GRAD)
        return read_cells(task, FN_LOGPDF, GRADIENT_ROWS, method);
    if (task->fn == STABLE_CDF || task->fn == STABLE_SF)
        return read_cells(task, FN_CDF, 1, method);
    if (task->fn < STABLE_QUANTILE)
        return read_cells(task, FN_PDF, 1, method);
    return read_cells(task, task->fn == STABLE_ISF ? FN_ISF : FN_QUANTILE, 1, method);
}

/* For points that the cells missed: perhaps only because their strips were not built yet. */
static NOINLINE int build_and_read_cells(const scl_task *task)
{
    scl_law *tables = task->law;
    const int kind = cells_of(task);
    scl_cells *cells = tables->cells[kind];
    const law l = law_from_constants(&tables->constants);
    for (size_t i = 0; i < task->n; i += LANES) {
        cell_lookup c;
        find_cell(cells, (int)task->fn, 1, &l, load(task->x + i, task->n - i), &c);
        for (size_t lane = 0; lane < LANES; lane++) {
            const size_t strip = in_lane(&c.strip, lane);
            if (!scl_cells_built(cells, strip) && !build_strip(tables, kind, cells, strip))
                return 0;
        }
    }
    return read_any_cells(task, run_panels);
}

static NOINLINE int run_cells(const scl_task *task)
{
    scl_law *tables = task->law;
    const int kind = cells_of(task);
    if (!tables->cells[kind] && !scl_cells_create(&tables->cells[kind], &tables->constants, kind))
        return 0;
    return read_any_cells(task, build_and_read_cells);
}

/* The same arithmetic for a single point whose cell is ready. Returns 0 if it was not. */
FUNCTION int read_one_cell(const scl_task *task)
{
    const int fn = (int)task->fn, kind = cells_of(task);
    scl_law *tables = task->law;
    scl_cells *cells = tables->cells[kind];
    if (!cells)
        return 0;
    const law l = law_from_constants(&tables->constants);
    cell_lookup c;
    find_cell(cells, fn, 1, &l, splat(task->x[0]), &c);
    const double *cell = cell_terms(cells, &c, 0);
    real term[CELL_TERMS];
    UNROLL
    for (int k = 0; k < CELL_TERMS; k++)
        term[k] = splat(cell[k]);
    const real value = cell_value(term, c.t);
    if (any_lane(is_nan(value)))
        return 0;
    store(task->y, 1, capped(fn, value));
    return 1;
}
