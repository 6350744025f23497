/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Points through a law's panels. Part of loops.h. */

enum { BATCH = 64, BATCH_VECTORS = BATCH / LANES };

typedef struct {
    size_t vectors;
    real x[BATCH_VECTORS];
    lookup at[BATCH_VECTORS];
    real value[BATCH_VECTORS][GRADIENT_ROWS];
} batch;

/* NULL if memory ran out. */
FUNCTION const double *panel_in(scl_tables *tables, scl_table *table, const lookup *at, size_t lane)
{
    const size_t slot = in_lane(&at->slot, lane);
    const double *rows = atomic_load_explicit(&table->rows[slot], memory_order_acquire);
    return rows != table->unbuilt ? rows : scl_table_build(tables, table, slot);
}

/* Fills a batch from its x, building the panels that it needs. If its points are `ordered`, a
 * vector whose ends share a panel lies wholly in it. Returns 0 if memory ran out. */
static NOINLINE int look_up_batch(scl_tables *tables, int kind, int fn, const law *l, int ordered,
                                  batch *b)
{
    scl_table *table = scl_table_of(tables, kind);
    if (!table)
        return 0;
    for (size_t v = 0; v < b->vectors; v++)
        b->at[v] = locate(fn, l, splat(table->origin), b->x[v]);
    const double *panel[BATCH_VECTORS][LANES];
    bool shared[BATCH_VECTORS];
    for (size_t v = 0; v < b->vectors; v++) {
        const double *last = panel_in(tables, table, &b->at[v], LANES - 1);
        panel[v][0] = panel_in(tables, table, &b->at[v], 0);
        if (!last || !panel[v][0])
            return 0;
        shared[v] = ordered && panel[v][0] == last && !isnan(last[0]); /* all misses look alike */
        for (size_t lane = 1; lane < LANES && !shared[v]; lane++) {
            panel[v][lane] = panel_in(tables, table, &b->at[v], lane);
            if (!panel[v][lane])
                return 0;
        }
    }
    for (size_t v = 0; v < b->vectors; v++) {
        int r = 0;
        do {
            real row[ROW_SIZE];
            if (shared[v]) {
                UNROLL
                for (int k = 0; k < ROW_SIZE; k++)
                    row[k] = splat(panel[v][0][r * ROW_SIZE + k]);
                b->value[v][r] = row_value(row, b->at[v].argument);
            } else {
                load_rows(panel[v], r * ROW_SIZE, ROW_SIZE, row);
                b->value[v][r] = row_value(row, b->at[v].argument);
            }
        } while (++r < ROWS_OF(kind));
    }
    return 1;
}

/* Leaves only the misses that no panel has. Returns 0 if memory ran out. */
static NOINLINE int look_up_misses(misses *m, const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const int fn = (int)task->fn, kind = scl_task_table(task);
    size_t kept = 0;
    for (size_t first = 0; first < m->count; first += BATCH) {
        batch b;
        b.vectors = 0;
        for (size_t i = first; i < m->count && i < first + BATCH; i += LANES)
            b.x[b.vectors++] = load(m->x + i, m->count - i);
        if (!look_up_batch(task->law->tables, kind, fn, &l, task->sparse, &b))
            return 0;
        for (size_t v = 0; v < b.vectors; v++) {
            gradient g;
            if (ROWS_OF(kind) > 1)
                g = table_gradient(fn, &l, &b.at[v], b.value[v]);
            else
                g.log_pdf = table_value(fn, &l, &b.at[v], b.value[v][0]);
            kept = settle(m, task, first + v * LANES, &g, kept);
        }
    }
    m->count = kept;
    return 1;
}
