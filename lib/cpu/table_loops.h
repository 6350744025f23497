/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Arrays through a law's panels. Part of loops.h.
 * A block goes through each stage in turn, so that many short chains of work overlap. */

typedef struct {
    size_t vectors;
    real x[BLOCK_VECTORS];
    lookup at[BLOCK_VECTORS];
    real value[BLOCK_VECTORS][GRADIENT_ROWS];
} block;

/* Sets the block's values. Returns whether any panel was blank. */
FUNCTION int read_panels(scl_table *table, block *b)
{
    const int rows = scl_panel_rows(table->kind);
    mask blank = invert(all_lanes());
    for (size_t v = 0; v < b->vectors; v++) {
        const double *panel[LANES];
        UNROLL
        for (size_t lane = 0; lane < LANES; lane++)
            panel[lane] = atomic_load_explicit(&table->rows[in_lane(&b->at[v].slot, lane)],
                                               memory_order_acquire);
        int r = 0;
        do {
            real row[ROW_SIZE];
            load_rows(panel, r * ROW_SIZE, ROW_SIZE, row);
            b->value[v][r] = row_value(row, b->at[v].argument);
        } while (++r < rows);
        blank |= is_nan(b->value[v][0]);
    }
    return any_lane(blank);
}

/* Fills a block from its x, building the panels that it needs. Returns 0 if memory ran out. */
static NOINLINE int look_up_block(scl_law *tables, int kind, int fn, const law *l, block *b)
{
    scl_table *table = scl_table_of(tables, kind);
    if (!table)
        return 0;
    for (size_t v = 0; v < b->vectors; v++)
        b->at[v] = locate(fn, l, splat(table->origin), b->x[v]);
    for (int pass = 0; read_panels(table, b) && pass == 0; pass++)
        for (size_t v = 0; v < b->vectors; v++)
            for (size_t lane = 0; lane < LANES && any_lane(is_nan(b->value[v][0])); lane++)
                if (!scl_table_build(tables, table, in_lane(&b->at[v].slot, lane)))
                    return 0;
    return 1;
}

static NOINLINE int run_panels(const scl_task *task)
{
    const law l = law_from_constants(&task->law->constants);
    const int fn = (int)task->fn, kind = scl_task_table(task);
    block b;
    misses m;
    m.count = 0;
    for (size_t first = 0; first < task->n; first += BLOCK) {
        b.vectors = 0;
        for (size_t i = first; i < task->n && i < first + BLOCK; i += LANES)
            b.x[b.vectors++] = load(task->x + i, task->n - i);
        if (!look_up_block(task->law, kind, fn, &l, &b))
            return 0;
        for (size_t v = 0, i = first; v < b.vectors; v++, i += LANES) {
            if (kind == TABLE_GRADIENT) {
                const gradient g = table_gradient(&l, &b.at[v], b.value[v]);
                deliver(&m, task, i, b.x[v], g.log_pdf, &g);
            } else {
                deliver(&m, task, i, b.x[v], finish_value(fn, &l, b.value[v][0]), NULL);
            }
        }
        if (m.count > 0 && !mend(&m, task, run_direct))
            return 0;
    }
    return 1;
}
