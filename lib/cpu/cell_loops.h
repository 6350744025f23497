/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arrays through a law's tables: a point goes to its cell; if that gives NaN, to its panel; then to
 * the exact evaluator. Part of loops.h. */

typedef struct {
    word strip, offset; /* the cell's offset in its strip, in doubles */
    real t;
} cell_lookup;

/* CELLS_KINDS for a task that has none. */
FUNCTION int cells_of(const scl_task *task)
{
    if (task->sparse)
        return CELLS_KINDS;
    if (scl_row_of(task)->gradient)
        return task->fn == STABLE_LOGPDF ? CELLS_GRADIENT : CELLS_KINDS;
    const int fn = (int)task->fn;
    return fn < FN_QUANTILE ? fn : fn < FN_ILOGCDF ? CELLS_QUANTILE : CELLS_KINDS;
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
    c->t = from_bits(((steps << cells->bits) & 0xfffffffffffffU) | 0x3ff0000000000000U) - 1;
}

FUNCTION const double *cell_terms(scl_cells *cells, const cell_lookup *c, size_t lane)
{
    return atomic_load_explicit(&cells->strips[in_lane(&c->strip, lane)], memory_order_acquire) +
           in_lane(&c->offset, lane);
}

FUNCTION void read_cell_rows(scl_cells *cells, const cell_lookup *c, int rows, real *value)
{
    const double *cell[LANES];
    UNROLL
    for (size_t lane = 0; lane < LANES; lane++)
        cell[lane] = cell_terms(cells, c, lane);
    UNROLL
    for (int r = 0; r < rows; r++) {
        real term[CELL_TERMS];
        load_rows(cell, r * CELL_TERMS, CELL_TERMS, term);
        value[r] = cell_value(term, c->t);
    }
}

/* The caller's value, from the standard law's. A probability may round to just above 1. */
FUNCTION real finish_cell(int fn, const law *l, real value)
{
    return fn >= FN_QUANTILE             ? x_at_y(l, value)
           : fn == FN_PDF                ? value * l->inverse_scale
           : fn == FN_LOGPDF             ? value - l->log_scale
           : fn == FN_CDF || fn == FN_SF ? pick(value > 1, 1, value)
                                         : value;
}

FUNCTION gradient finish_cell_gradient(const law *l, real x, const real value[GRADIENT_ROWS])
{
    lookup at;
    distance_at(l, x, &at);
    return table_gradient(FN_LOGPDF, l, &at, value);
}

/* Builds the strips that the misses need, in order. Returns 0 if memory ran out. */
static NOINLINE int build_cells_for(const misses *m, const scl_task *task, scl_cells *cells)
{
    const law l = law_from_constants(&task->law->constants);
    bool needed[STRIPS] = {0};
    for (size_t i = 0; i < m->count; i += LANES) {
        cell_lookup c;
        find_cell(cells, (int)task->fn, 1, &l, load(m->x + i, m->count - i), &c);
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            needed[in_lane(&c.strip, lane)] = true;
    }
    for (size_t side = 0; side < 2; side++) {
        size_t strips[STRIPS / 2], count = 0;
        for (size_t strip = side; strip < STRIPS; strip += 2) {
            strips[count] = strip;
            count += needed[strip] & !scl_cells_built(cells, strip);
        }
        for (size_t i = 0; i < count; i += BATCH_STRIPS)
            if (!build_strips(task->law->tables, cells_of(task), cells,
                              count - i < BATCH_STRIPS ? count - i : BATCH_STRIPS, strips + i))
                return 0;
    }
    return 1;
}

/* Leaves only the misses that no cell has. */
static NOINLINE void read_cells_again(misses *m, const scl_task *task, scl_cells *cells)
{
    const int fn = (int)task->fn, rows = scl_row_of(task)->gradient ? GRADIENT_ROWS : 1;
    const law l = law_from_constants(&task->law->constants);
    size_t kept = 0;
    for (size_t i = 0; i < m->count; i += LANES) {
        const real x = load(m->x + i, m->count - i);
        cell_lookup c;
        find_cell(cells, fn, rows, &l, x, &c);
        real value[GRADIENT_ROWS];
        gradient g;
        if (rows > 1) {
            read_cell_rows(cells, &c, GRADIENT_ROWS, value);
            g = finish_cell_gradient(&l, x, value);
        } else {
            read_cell_rows(cells, &c, 1, value);
            g.log_pdf = finish_cell(fn, &l, value[0]);
        }
        kept = settle(m, task, i, &g, kept);
    }
    m->count = kept;
}

/* Takes the misses through each slower method in turn. Returns 0 if memory ran out. */
static int mend(misses *m, const scl_task *task, scl_cells *cells)
{
    if (cells) {
        if (!build_cells_for(m, task, cells))
            return 0;
        read_cells_again(m, task, cells);
    }
    if (m->count > 0 && !look_up_misses(m, task))
        return 0;
    integrate_misses(m, task);
    return 1;
}

/* Working in stages hides the streams from the hardware's prefetcher. */
FUNCTION void prefetch(const scl_task *task, const float *float_x, const float *float_y, size_t i,
                       size_t outputs)
{
    enum { LINE = 8, AHEAD = 2 * BLOCK };
    if (task->n - i <= AHEAD + LANES)
        return;
    if (float_x) {
        __builtin_prefetch(float_x + i + AHEAD);
        __builtin_prefetch(float_y + i + AHEAD, 1);
        return;
    }
    __builtin_prefetch(task->x + i + AHEAD);
    UNROLL
    for (size_t k = 0; k < LANES * outputs; k += LINE)
        __builtin_prefetch(task->y + (i + AHEAD) * outputs + k, 1);
}

/* Looks up the points from `first` on, until they end or have left a block of misses. Returns how
 * far it came. */
FUNCTION size_t read_cells(const scl_task *task, scl_cells *cells, int fn, int rows, size_t first,
                           misses *m)
{
    const law l = law_from_constants(&task->law->constants);
    const scl_task own = *task; /* which no store to y can change */
    const float *float_x = FLOATS_OF(task, x);
    float *float_y = FLOATS_OF(task, y);
    const size_t outputs = rows > 1 ? GRADIENT_SIZE : 1;
    for (size_t end; first < own.n && m->count < BLOCK; first = end) {
        end = own.n - first < BLOCK ? own.n : first + BLOCK;
        real x[BLOCK_VECTORS], value[BLOCK_VECTORS][GRADIENT_ROWS];
        cell_lookup c[BLOCK_VECTORS];
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            x[v] = float_x ? load_floats(float_x + i, end - i) : load(own.x + i, end - i);
            find_cell(cells, fn, rows, &l, x[v], &c[v]);
        }
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            prefetch(&own, float_x, float_y, i, outputs);
            read_cell_rows(cells, &c[v], rows, value[v]);
        }
        for (size_t v = 0, i = first; i < end; v++, i += LANES) {
            if (rows > 1) {
                const gradient g = finish_cell_gradient(&l, x[v], value[v]);
                store_gradients(own.y + i * GRADIENT_SIZE, own.n - i, &g);
            } else if (float_y) {
                store_floats(float_y + i, own.n - i, finish_cell(fn, &l, value[v][0]));
            } else {
                store(own.y + i, own.n - i, finish_cell(fn, &l, value[v][0]));
            }
            note_misses(m, i, own.n - i, x[v], value[v][0]);
        }
    }
    return first;
}

/* Each case is compiled apart, without the others' steps. */
static NOINLINE size_t read_any_cells(const scl_task *task, scl_cells *cells, size_t first,
                                      misses *m)
{
    switch (cells_of(task)) {
    case CELLS_GRADIENT:
        return read_cells(task, cells, FN_LOGPDF, GRADIENT_ROWS, first, m);
    case CELLS_QUANTILE:
        return read_cells(task, cells, task->fn == STABLE_ISF ? FN_ISF : FN_QUANTILE, 1, first, m);
    case CELLS_PDF:
        return read_cells(task, cells, FN_PDF, 1, first, m);
    case CELLS_LOGPDF:
        return read_cells(task, cells, FN_LOGPDF, 1, first, m);
    case CELLS_CDF:
    case CELLS_SF:
        return read_cells(task, cells, FN_CDF, 1, first, m);
    default:
        return read_cells(task, cells, FN_LOGCDF, 1, first, m);
    }
}

/* Returns 0 if memory ran out. */
static NOINLINE int run_tables(const scl_task *task)
{
    scl_tables *tables = task->law->tables;
    const int kind = cells_of(task);
    scl_cells *cells = kind < CELLS_KINDS ? tables->cells[kind] : NULL;
    if (!cells && kind < CELLS_KINDS) {
        cells = scl_cells_create(&tables->cells[kind], &tables->shape.constants, kind);
        if (!cells)
            return 0;
    }
    misses m;
    m.count = 0;
    for (size_t i = 0; i < task->n;) {
        if (cells)
            i = read_any_cells(task, cells, i, &m);
        for (; !cells && i < task->n && m.count < BLOCK; i++, m.count++)
            m.x[m.count] = get_argument(task, i), m.place[m.count] = i;
        if (m.count > 0 && !mend(&m, task, cells))
            return 0;
    }
    return 1;
}

/* The same arithmetic for a single value whose cell is ready. Returns 0 if it was not. */
FUNCTION int read_one_cell(const scl_task *task)
{
    const int fn = (int)task->fn;
    scl_cells *cells =
        fn < FN_ILOGCDF ? task->law->tables->cells[fn < FN_ISF ? fn : CELLS_QUANTILE] : NULL;
    if (!cells)
        return 0;
    const law l = law_from_constants(&task->law->constants);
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
    store(task->y, 1, finish_cell(fn, &l, value));
    return 1;
}
