/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arena.h"

#include <stdlib.h>

/* A law at a thousand points takes two. A request that does not fit wastes under a quarter. */
enum { CHUNK_DOUBLES = 4096 };

struct scl_chunk {
    _Atomic(scl_chunk *) next;
    atomic_size_t used; /* it may pass CHUNK_DOUBLES */
    _Alignas(SCL_CACHE_LINE) double values[CHUNK_DOUBLES];
};

/* The chunk at a link, which gets one if it has none. */
static scl_chunk *follow(_Atomic(scl_chunk *) *link)
{
    scl_chunk *known = *link, *fresh = known ? NULL : aligned_alloc(SCL_CACHE_LINE, sizeof *fresh);
    if (!fresh)
        return known;
    atomic_init(&fresh->next, NULL);
    atomic_init(&fresh->used, 0);
    if (atomic_compare_exchange_strong(link, &known, fresh))
        return fresh;
    free(fresh);
    return known;
}

double *scl_arena_take(scl_arena *arena, size_t count)
{
    for (scl_chunk *chunk = arena->current;; arena->current = chunk) {
        const size_t start = chunk ? atomic_fetch_add(&chunk->used, count) : CHUNK_DOUBLES;
        if (start + count <= CHUNK_DOUBLES)
            return chunk->values + start;
        chunk = follow(chunk ? &chunk->next : &arena->first);
        if (!chunk)
            return NULL;
    }
}

scl_chunk *scl_arena_recycle(scl_arena *arena)
{
    for (scl_chunk *chunk = arena->first; chunk; chunk = chunk->next)
        atomic_store_explicit(&chunk->used, 0, memory_order_relaxed);
    arena->current = NULL;
    return atomic_exchange(&arena->first, NULL);
}

void scl_chunks_free(scl_chunk *first)
{
    for (scl_chunk *chunk = first, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
}
