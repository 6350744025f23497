/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Threads that need a table at once may each upload it; the first to publish wins. */
#include "config.h"

#include "tables.h"

#include "../error.h"
#include "../host.h"
#include "../table/table.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    scl_device_copy head;
    _Atomic(scl_cl_table *) of_kind[TABLE_KINDS];
} table_set;

static void table_free(scl_cl_table *table)
{
    if (table)
        scl_cl_release(&table->buffer);
    free(table);
}

static void set_free(scl_device_copy *copy)
{
    SCL_GUARD();
    table_set *set = (table_set *)copy;
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        table_free(set->of_kind[kind]);
    free(set);
}

static table_set *tables_of(scl_tables *tables)
{
    scl_device_copy *known = tables->on_device;
    if (known)
        return (table_set *)known;
    table_set *fresh = calloc(1, sizeof *fresh);
    if (!fresh)
        return NULL;
    fresh->head.destroy = set_free;
    if (atomic_compare_exchange_strong(&tables->on_device, &known, &fresh->head))
        return fresh;
    free(fresh);
    return (table_set *)known;
}

static stable_status upload(const scl_cl_device *device, const scl_flat_table *flat,
                            scl_cl_table *table)
{
    table->origin = flat->origin;
    const size_t tiles = (flat->panel_count + TILE_PANELS - 1) / TILE_PANELS;
    const size_t size = DIRECTORY_DOUBLES + tiles * TILE_PANELS * flat->panel_size;
    double *image = calloc(size, sizeof *image);
    if (!image)
        return scl_fail_memory("a table");
    memcpy(image, flat->directory, sizeof flat->directory);
    for (size_t panel = 0; panel < flat->panel_count; panel++) {
        for (size_t k = 0; k < flat->panel_size; k++)
            image[PANEL_AT(panel, flat->panel_size) + k * TILE_PANELS] =
                flat->panels[panel * flat->panel_size + k];
    }
    const stable_status status = scl_cl_buffer(device, size * sizeof *image, image, &table->buffer);
    free(image);
    return status;
}

stable_status scl_cl_table_get(const scl_cl_device *device, const scl_task *task,
                               const scl_cl_table **table)
{
    const int kind = scl_task_table(task);
    table_set *set = tables_of(task->law->tables);
    if (!set)
        return scl_fail_memory("a table");
    *table = set->of_kind[kind];
    if (*table)
        return STABLE_OK;
    scl_cl_table *fresh = calloc(1, sizeof *fresh), *none = NULL;
    scl_flat_table *flat = fresh ? scl_table_flatten(task->law->tables, kind) : NULL;
    const stable_status status = flat ? upload(device, flat, fresh) : scl_fail_memory("a table");
    free(flat);
    if (status != STABLE_OK || !atomic_compare_exchange_strong(&set->of_kind[kind], &none, fresh))
        table_free(fresh);
    *table = set->of_kind[kind];
    return status;
}
