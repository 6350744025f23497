/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "arena.h"

#include <stdlib.h>
#include <string.h>

/* A law at a thousand points takes four or five, and one at a single point wastes little. */
enum { CHUNK_BYTES = 16 << 10 };

typedef struct scl_chunk {
    struct scl_chunk *older;
    atomic_size_t used; /* it may pass CHUNK_BYTES */
    _Alignas(SCL_CACHE_LINE) char bytes[CHUNK_BYTES];
} chunk;

const double *scl_arena_copy(scl_arena *arena, const double *values, size_t size)
{
    for (chunk *newest = arena->newest;;) {
        const size_t start = newest ? atomic_fetch_add(&newest->used, size) : CHUNK_BYTES;
        if (start + size <= CHUNK_BYTES)
            return memcpy(newest->bytes + start, values, size);
        chunk *fresh = aligned_alloc(SCL_CACHE_LINE, sizeof *fresh);
        if (!fresh)
            return NULL;
        fresh->older = newest;
        atomic_init(&fresh->used, size);
        if (atomic_compare_exchange_strong(&arena->newest, &newest, fresh))
            return memcpy(fresh->bytes, values, size);
        free(fresh); /* another thread's chunk is the newest now */
    }
}

void scl_arena_free(scl_arena *arena)
{
    for (chunk *next = arena->newest, *older; next; next = older) {
        older = next->older;
        free(next);
    }
}
