/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "law.h"

#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The lock is held for some 50 ns. But a child that was forked while another thread held it would
 * wait for ever, and its cache may be half changed. So a child gives up after 1,000 naps: the cache
 * is left as it is, and its laws get tables of their own. */
static bool lock(scl_cache *cache)
{
    for (unsigned tries = 1; !cache->abandoned; tries++) {
        if (!atomic_exchange_explicit(&cache->locked, true, memory_order_acquire)) {
            if (!cache->process)
                cache->process = getpid();
            return true;
        }
        if (tries % 256 == 0) /* the holder has been put aside: let it run, whatever its priority */
            nanosleep(&(struct timespec){0, 1000}, NULL);
        if (tries == 256 * 1000 && cache->process != getpid())
            cache->abandoned = true;
    }
    return false;
}

static void unlock(scl_cache *cache)
{
    atomic_store_explicit(&cache->locked, false, memory_order_release);
}

static int compare_shapes(const void *first, const void *second)
{
    const scl_shape *a = first, *b = second;
    if (a->family != b->family)
        return (uintptr_t)a->family < (uintptr_t)b->family ? -1 : 1;
    const double keys[2][3] = {{a->constants.alpha, a->constants.beta, a->extra},
                               {b->constants.alpha, b->constants.beta, b->extra}};
    /* NOLINTNEXTLINE(*-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): -0 is not 0 here */
    return memcmp(keys[0], keys[1], sizeof *keys);
}

static scl_shape shape_of(const scl_law *law, const scl_family *family, double extra)
{
    law_constants c = law->constants;
    c.scale = c.inverse_scale = 1;
    c.loc = c.log_scale = c.anchor = 0;
    c.form = c.alpha < ALPHA_PINNED;
    c.shift_per_beta = c.tangent;
    return (scl_shape){family, extra, c, (1 - 2 * c.form) * c.beta * c.tangent};
}

static void destroy(scl_tables *tables)
{
    if (!tables)
        return;
    scl_device_copy *copy = tables->on_device;
    if (copy)
        copy->destroy(copy);
    for (int kind = 0; kind < TABLE_KINDS; kind++)
        free(tables->panels[kind]);
    for (int kind = 0; kind < CELLS_KINDS; kind++)
        free(tables->cells[kind]);
    scl_chunks_free(tables->arena.first);
    free(tables);
}

static void wake(scl_cache *cache, const scl_tables *tables)
{
    size_t kept = 0;
    for (size_t i = 0; i < SCL_RECENT_SHAPES; i++)
        if (cache->idle[i] != tables)
            cache->idle[kept++] = cache->idle[i];
    if (kept < SCL_RECENT_SHAPES)
        cache->idle[kept] = NULL;
}

static scl_tables *create(const scl_shape *shape)
{
    scl_tables *tables = calloc(1, sizeof *tables);
    if (tables)
        tables->shape = *shape;
    return tables;
}

/* Under the lock. NULL if memory ran out. */
static scl_tables *find_or_add(scl_cache *cache, const scl_shape *shape)
{
    scl_tables *const *found = tfind(shape, &cache->tree, compare_shapes);
    if (found)
        return *found;
    scl_tables *fresh = create(shape);
    if (!fresh || !tsearch(fresh, &cache->tree, compare_shapes)) {
        free(fresh);
        return NULL;
    }
    fresh->cache = cache;
    atomic_init(&fresh->arena.first, cache->spare);
    cache->spare = NULL;
    return fresh;
}

bool scl_law_attach(scl_law *law, scl_cache *cache, const scl_family *family, double extra)
{
    const scl_shape shape = shape_of(law, family, extra);
    if (lock(cache)) {
        law->tables = find_or_add(cache, &shape);
        if (law->tables && law->tables->laws++ == 0)
            wake(cache, law->tables);
        unlock(cache);
    } else {
        law->tables = create(&shape);
    }
    return law->tables != NULL;
}

/* Puts tables that no law uses first among the idle, and returns those that drop out, if any. */
static scl_tables *retire(scl_cache *cache, scl_tables *tables)
{
    scl_tables *oldest = cache->idle[SCL_RECENT_SHAPES - 1];
    for (size_t i = SCL_RECENT_SHAPES - 1; i > 0; i--)
        cache->idle[i] = cache->idle[i - 1];
    cache->idle[0] = tables;
    return oldest;
}

void scl_law_detach(scl_law *law, bool may_return)
{
    scl_tables *tables = law->tables, *dropped = NULL;
    scl_cache *cache = tables->cache;
    if (!cache) {
        destroy(tables);
    } else if (lock(cache)) {
        if (--tables->laws == 0)
            dropped = may_return ? retire(cache, tables) : tables;
        if (dropped)
            tdelete(dropped, &cache->tree, compare_shapes);
        if (dropped && !cache->spare)
            cache->spare = scl_arena_recycle(&dropped->arena);
        unlock(cache);
        destroy(dropped);
    }
}

void scl_cache_clear(scl_cache *cache)
{
    if (cache->locked) /* by a thread of the parent, or else it would be free by now */
        return;
    for (size_t i = 0; i < SCL_RECENT_SHAPES && cache->idle[i]; i++) {
        tdelete(cache->idle[i], &cache->tree, compare_shapes);
        destroy(cache->idle[i]);
    }
    scl_chunks_free(cache->spare);
}
