/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Points through a law's panels. Part of loops.h. */

enum { BATCH = STRIP_CELLS * CELL_PLACES, BATCH_VECTORS = BATCH / LANES };

/* As many points as make a strip of cells. */
typedef struct {
    size_t vectors;
    real x[BATCH_VECTORS];
    lookup at[BATCH_VECTORS];
    real value[BATCH_VECTORS][GRADIENT_ROWS];
} batch;

FUNCTION const double *panel_in(scl_table *table, const lookup *at, size_t lane)
{
    return atomic_load_explicit(&table->rows[in_lane(&at->slot, lane)], memory_order_acquire);
}

/* Sets the batch's values. Returns whether any panel was blank. If its points are `ordered`, a
 * vector whose ends share a panel lies wholly in it. */
FUNCTION int read_panels(scl_table *table, int ordered, batch *b)
{
    const int rows = ROWS_OF(table->kind);
    mask blank = invert(all_lanes());
    for (size_t v = 0; v < b->vectors; v++) {
        const lookup *at = &b->at[v];
        const double *panel[LANES] = {panel_in(table, at, 0)};
        const int shared = ordered && panel[0] == panel_in(table, at, LANES - 1);
        for (size_t lane = 1; lane < LANES && !shared; lane++)
            panel[lane] = panel_in(table, at, lane);
        int r = 0;
        do {
            real row[ROW_SIZE];
            if (shared) {
                UNROLL
                for (int k = 0; k < ROW_SIZE; k++)
                    row[k] = splat(panel[0][r * ROW_SIZE + k]);
            } else {
                load_rows(panel, r * ROW_SIZE, ROW_SIZE, row);
            }
            b->value[v][r] = row_value(row, at->argument);
        } while (++r < rows);
        blank |= is_nan(b->value[v][0]);
    }
    return any_lane(blank);
}

/* Fills a batch from its x, building the panels that it needs. Returns 0 if memory ran out. */
static NOINLINE int look_up_batch(scl_tables *tables, int kind, int fn, const law *l, int ordered,
                                  batch *b)
{
    scl_table *table = scl_table_of(tables, kind);
    if (!table)
        return 0;
    for (size_t v = 0; v < b->vectors; v++)
        b->at[v] = locate(fn, l, splat(table->origin), b->x[v]);
    if (!read_panels(table, ordered, b))
        return 1;
    for (size_t v = 0; v < b->vectors; v++)
        for (size_t lane = 0; lane < LANES && any_lane(is_nan(b->value[v][0])); lane++)
            if (!scl_table_build(tables, table, in_lane(&b->at[v].slot, lane)))
                return 0;
    read_panels(table, 0, b); /* two misses are the same panel, and others may lie between */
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
        if (!look_up_batch(task->law->tables, kind, fn, &l, 0, &b))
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
