/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A slot's panel starts as an aligned span of slots, and is halved toward the slot until it meets
 * the bound. It is built privately and published by compare-and-swap, so a fork finds no lock. */
#include "config.h"

#include "cpu/isa.h"
#include "panel.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, BINADE_SLOTS = 1 << SLOT_BITS };

struct scl_panel {
    scl_panel *next;
    _Alignas(CACHE_LINE) double rows[];
};

/* Lookups read either as a miss; only the address tells them apart. */
#define FOUR(x) x, x, x, x
static const _Alignas(CACHE_LINE) double blank[2][GRADIENT_ROWS * ROW_SIZE] = {
    {FOUR(FOUR(FOUR(NAN)))}, {FOUR(FOUR(FOUR(NAN)))}};
static const double *const unbuilt = blank[0], *const miss = blank[1];

void scl_law_init(scl_law *law, const scl_isa *isa, const stable_params *params)
{
    law->isa = isa;
    isa->prepare(params, &law->constants);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        atomic_init(&law->tables[kind], NULL);
    for (int kind = 0; kind < CELLS_KINDS; kind++)
        atomic_init(&law->cells[kind], NULL);
}

void scl_law_free(scl_law *law)
{
    for (int kind = 0; kind < TABLE_KINDS; kind++) {
        scl_table *table = law->tables[kind];
        for (scl_panel *panel = table ? table->panels : NULL, *next; panel; panel = next) {
            next = panel->next;
            free(panel);
        }
        free(table);
    }
    for (int kind = 0; kind < CELLS_KINDS; kind++)
        scl_cells_destroy(law->cells[kind]);
}

/* The logit at y = 0, where the quantile's value has a kink; any will do for a one-sided law. */
static double anchor_logit(const scl_law *law)
{
    double argument[ROW_SIZE], logit[1][ROW_SIZE];
    for (int k = 0; k < ROW_SIZE; k++)
        argument[k] = law->constants.log_y0;
    law->isa->tabulate(&law->constants, TABLE_TAILS, 1, argument, logit);
    return isinf(logit[0][0]) ? 0 : logit[0][0];
}

scl_table *scl_table_create(scl_law *law, int kind)
{
    scl_table *table = malloc(sizeof *table), *first = NULL;
    if (!table)
        return NULL;
    const double **rows = (const double **)(void *)table->rows; /* still private */
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++)
        rows[slot] = unbuilt;
    rows[TABLE_SLOTS - 2] = rows[TABLE_SLOTS - 1] = miss;
    memset(table->depth, 0, sizeof table->depth);
    atomic_init(&table->panels, NULL);
    table->origin = kind == TABLE_QUANTILE ? anchor_logit(law) : law->constants.log_y0;
    table->kind = kind;
    if (atomic_compare_exchange_strong(&law->tables[kind], &first, table))
        return table;
    free(table);
    return first;
}

/* A run of `count` slots on one side. */
typedef struct {
    size_t first, count;
} span;

static span span_of(size_t slot, unsigned depth)
{
    const size_t count = (size_t)BINADE_SLOTS >> depth;
    return (span){(slot / 2 & ~(count - 1)) * 2 + slot % 2, count};
}

/* The halvings of a binade that most laws need, so that few panels are built in vain. */
static unsigned first_depth(const scl_law *law, int kind, size_t slot)
{
    static const unsigned char by_binade[3][KEY_BINADES] = {
        {0, 0, 1, 1, 1, 1, 1}, {0, 0, 2, 2, 1, 1, 1}, {0, 0, 0, 1, 1, 1, 1}};
    const int shape = kind == TABLE_QUANTILE ? 2 : law->constants.alpha > 1.25;
    return by_binade[shape][slot / 2 / BINADE_SLOTS];
}

static scl_verdict fit_span(const scl_law *law, const scl_table *table, span slots,
                            double rows[][ROW_SIZE])
{
    const size_t index = slots.first / 2;
    const double sign = slots.first % 2 ? -1 : 1;
    const double width = ldexp(1, (int)(index / BINADE_SLOTS) + KEY_LOW - SLOT_BITS);
    const double radius = width * (double)slots.count / 2;
    const double key = width * (double)(BINADE_SLOTS + index % BINADE_SLOTS) + radius;
    const double distance = key - ldexp(1, KEY_LOW);
    const double centre = table->origin + (table->kind == TABLE_QUANTILE ? sign : 1) * distance;
    return scl_panel_fit(law, table->kind, sign, centre, radius, rows);
}

/* Whoever sets the span's first slot owns the panel; a loser frees its twin and helps to finish. */
static const double *publish(scl_table *table, span slots, scl_panel *panel)
{
    const double *rows = panel ? panel->rows : miss, *before = unbuilt;
    if (!atomic_compare_exchange_strong(&table->rows[slots.first], &before, rows)) {
        free(panel);
        rows = before;
    } else if (panel) {
        panel->next = atomic_exchange(&table->panels, panel);
    }
    for (size_t i = 1; i < slots.count; i++)
        atomic_store_explicit(&table->rows[slots.first + 2 * i], rows, memory_order_release);
    return rows;
}

const double *scl_table_build(const scl_law *law, scl_table *table, size_t slot)
{
    const double *known = atomic_load_explicit(&table->rows[slot], memory_order_acquire);
    if (known != unbuilt)
        return known;
    const unsigned start = first_depth(law, table->kind, slot);
    for (unsigned depth = start + table->depth[slot];; depth++) {
        const span slots = span_of(slot, depth);
        double rows[GRADIENT_ROWS][ROW_SIZE];
        const scl_verdict verdict = fit_span(law, table, slots, rows);
        if (verdict == SCL_PANEL_GOOD) {
            const size_t size = (size_t)scl_panel_rows(table->kind) * sizeof *rows;
            scl_panel *panel = aligned_alloc(CACHE_LINE, sizeof *panel + size);
            if (!panel)
                return NULL;
            memcpy(panel->rows, rows, size);
            return publish(table, slots, panel);
        }
        if (verdict == SCL_PANEL_HOPELESS || slots.count == 1)
            return publish(table, slots, NULL);
        for (size_t i = 0; i < slots.count; i++)
            atomic_store_explicit(&table->depth[slots.first + 2 * i],
                                  (unsigned char)(depth + 1 - start), memory_order_relaxed);
    }
}

scl_flat_table *scl_table_flatten(scl_law *law, int kind)
{
    scl_table *table = scl_table_of(law, kind);
    if (!table)
        return NULL;
    uint16_t directory[TABLE_SLOTS];
    size_t count = 1; /* panel 0 is the miss */
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++) {
        const double *rows = scl_table_build(law, table, slot);
        if (!rows)
            return NULL;
        if (slot >= 2 && rows == table->rows[slot - 2])
            directory[slot] = directory[slot - 2];
        else
            directory[slot] = (uint16_t)(rows == miss ? 0 : count++);
    }
    const size_t size = (size_t)scl_panel_rows(kind) * ROW_SIZE;
    scl_flat_table *flat = malloc(sizeof *flat + count * size * sizeof(double));
    if (!flat)
        return NULL;
    flat->origin = table->origin, flat->panel_count = count, flat->panel_size = size;
    memcpy(flat->directory, directory, sizeof directory);
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++)
        if (slot < 2 || directory[slot] != directory[slot - 2])
            memcpy(flat->panels + directory[slot] * size, table->rows[slot], size * sizeof(double));
    memcpy(flat->panels, miss, size * sizeof(double));
    return flat;
}
