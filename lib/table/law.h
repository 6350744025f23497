/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* A law, and the tables that it shares with every other scale and location of its shape.
 *
 * What a table holds depends on the shape alone, so sharing changes no result. Tables only grow,
 * and each part is built privately and published by compare-and-swap: reading takes no lock. */
#ifndef STABLE_LIB_TABLE_LAW_H
#define STABLE_LIB_TABLE_LAW_H

#include "arena.h"
#include "cells.h"
#include "shape.h"

#include <stdbool.h>
#include <sys/types.h>

/* The head of whatever a device keeps for a shape. */
typedef struct scl_device_copy {
    void (*destroy)(struct scl_device_copy *copy);
} scl_device_copy;

typedef struct scl_tables {
    scl_shape shape; /* first, since it is the key in the cache */
    _Atomic(struct scl_table *) panels[TABLE_KINDS];
    _Atomic(scl_cells *) cells[CELLS_KINDS];
    _Atomic(scl_device_copy *) on_device;
    scl_arena arena;
    struct scl_cache *cache; /* NULL if they are not shared */
    size_t laws;             /* how many use them, under the cache's lock */
} scl_tables;

typedef struct {
    law_constants constants;
    scl_tables *tables;
} scl_law;

/* Enough for a few laws that take turns, as in a mixture or a sampler that rejects steps. */
enum { SCL_RECENT_SHAPES = 8 };

/* The tables of a back end's live laws, and of the last few. Empty when zeroed. */
typedef struct scl_cache {
    atomic_bool locked, abandoned;
    _Atomic(pid_t) process; /* that first used it */
    void *tree;
    scl_tables *idle[SCL_RECENT_SHAPES]; /* the newest first; NULL after the last */
    scl_chunk *spare; /* for the next new shape: fresh pages would cost a tenth of its time */
} scl_cache;

/* Gives tables to a law whose constants are set. Returns false if memory ran out. */
bool scl_law_attach(scl_law *law, scl_cache *cache, const scl_family *family, double extra);

/* A search's passing shape is not kept: it would push out the caller's, and take fresh memory. */
void scl_law_detach(scl_law *law, bool may_return);

/* Frees what a cache holds, once no law is attached. */
void scl_cache_clear(scl_cache *cache);

#endif
