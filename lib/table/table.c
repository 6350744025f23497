/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A slot's panel starts as an aligned span of slots, and is halved toward the slot until it meets
 * the bound. */
#include "config.h"

#include "panel.h"
#include "table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINADE_SLOTS = 1 << SLOT_BITS };

/* Lookups read either as a miss, since its centre is NaN; only the address tells them apart. */
static const _Alignas(SCL_CACHE_LINE) double blank[2][GRADIENT_ROWS * ROW_SIZE] = {{NAN}, {NAN}};
static const double *const unbuilt = blank[0], *const miss = blank[1];

static scl_table *create(scl_tables *tables, int kind)
{
    const scl_shape *shape = &tables->shape;
    scl_table *table = malloc(sizeof *table), *first = NULL;
    if (!table)
        return NULL;
    const double **rows = (const double **)(void *)table->rows; /* still private */
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++)
        rows[slot] = unbuilt;
    rows[TABLE_SLOTS - 2] = rows[TABLE_SLOTS - 1] = miss;
    memset(table->depth, 0, sizeof table->depth);
    table->unbuilt = unbuilt;
    table->kink =
        kind == TABLE_QUANTILE ? scl_guide_init(&table->guide, shape) : shape->constants.log_y0;
    table->origin = isinf(table->kink) ? 0 : table->kink;
    table->kind = kind;
    if (atomic_compare_exchange_strong(&tables->panels[kind], &first, table))
        return table;
    free(table);
    return first;
}

scl_table *scl_table_of(scl_tables *tables, int kind)
{
    scl_table *table = atomic_load_explicit(&tables->panels[kind], memory_order_acquire);
    return table ? table : create(tables, kind);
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

/* The halvings of a binade that over half of such laws need, counted on 3,000 random ones, so that
 * few panels are built in vain. They go where the body turns into the tail, which is sharper on the
 * thin side, and further out for a greater alpha. Only speed depends on them. */
static unsigned first_depth(const scl_shape *shape, int kind, size_t slot)
{
    const double alpha = shape->constants.alpha;
    const double lean = slot % 2 ? -shape->constants.beta : shape->constants.beta;
    const size_t binade = slot / 2 / BINADE_SLOTS;
    if (kind == TABLE_QUANTILE)
        return binade == 0 ? alpha < 0.65 : binade == 2 && alpha > (lean < -0.6 ? 0.8 : 1.3);
    if (alpha < ALPHA_PINNED) /* the body lies to the side of the lean */
        return binade < 2 && alpha > 0.5 && lean > (binade == 0 ? 0 : 0.3);
    if (binade == 1)
        return alpha > 1.55 || lean < -0.6 ? 2 : alpha > 1.05 || lean < 0;
    return binade == 0 ? alpha < 1.35 && lean < 0 : binade == 2 && alpha > 1.35;
}

static scl_verdict fit_span(const scl_shape *shape, const scl_table *table, span slots,
                            double rows[][ROW_SIZE])
{
    const size_t index = slots.first / 2;
    const double sign = slots.first % 2 ? -1 : 1;
    const double width = ldexp(1, (int)(index / BINADE_SLOTS) + KEY_LOW - SLOT_BITS);
    const double radius = width * (double)slots.count / 2;
    const double key = width * (double)(BINADE_SLOTS + index % BINADE_SLOTS) + radius;
    const double distance = key - ldexp(1, KEY_LOW);
    const double centre = table->origin + (table->kind == TABLE_QUANTILE ? sign : 1) * distance;
    const scl_panel_place place = {table->kind, &table->guide, table->kink, sign, centre, radius};
    return scl_panel_fit(shape, &place, rows);
}

/* Whoever sets the span's first slot wins; a loser's twin is wasted, and it helps to finish. */
static const double *publish(scl_table *table, span slots, const double *rows)
{
    const double *before = unbuilt;
    if (!atomic_compare_exchange_strong(&table->rows[slots.first], &before, rows))
        rows = before;
    for (size_t i = 1; i < slots.count; i++)
        atomic_store_explicit(&table->rows[slots.first + 2 * i], rows, memory_order_release);
    return rows;
}

const double *scl_table_build(scl_tables *tables, scl_table *table, size_t slot)
{
    const double *known = atomic_load_explicit(&table->rows[slot], memory_order_acquire);
    if (known != unbuilt)
        return known;
    const unsigned start = first_depth(&tables->shape, table->kind, slot);
    for (unsigned depth = start + table->depth[slot];; depth++) {
        const span slots = span_of(slot, depth);
        double rows[GRADIENT_ROWS][ROW_SIZE];
        const scl_verdict verdict = fit_span(&tables->shape, table, slots, rows);
        if (verdict == SCL_PANEL_GOOD) {
            if (table->rows[slots.first] != unbuilt) /* another thread was quicker */
                return publish(table, slots, miss);
            const size_t count = (size_t)ROWS_OF(table->kind) * ROW_SIZE;
            double *copy = scl_arena_take(&tables->arena, count);
            return copy ? publish(table, slots, memcpy(copy, rows, count * sizeof *copy)) : NULL;
        }
        if (verdict == SCL_PANEL_HOPELESS || slots.count == 1)
            return publish(table, slots, miss);
        for (size_t i = 0; i < slots.count; i++)
            atomic_store_explicit(&table->depth[slots.first + 2 * i],
                                  (unsigned char)(depth + 1 - start), memory_order_relaxed);
    }
}

scl_flat_table *scl_table_flatten(scl_tables *tables, int kind)
{
    scl_table *table = scl_table_of(tables, kind);
    if (!table)
        return NULL;
    uint16_t directory[TABLE_SLOTS];
    size_t count = 1; /* panel 0 is the miss */
    for (size_t slot = 0; slot < TABLE_SLOTS; slot++) {
        const double *rows = scl_table_build(tables, table, slot);
        if (!rows)
            return NULL;
        if (slot >= 2 && rows == table->rows[slot - 2])
            directory[slot] = directory[slot - 2];
        else
            directory[slot] = (uint16_t)(rows == miss ? 0 : count++);
    }
    const size_t size = (size_t)ROWS_OF(kind) * ROW_SIZE;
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
