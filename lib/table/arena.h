/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Memory for many small blocks that are freed together. Any threads may take from it at once. */
#ifndef STABLE_LIB_TABLE_ARENA_H
#define STABLE_LIB_TABLE_ARENA_H

#include <stdatomic.h>
#include <stddef.h>

enum { SCL_CACHE_LINE = 64 };

typedef struct scl_chunk scl_chunk;

/* Empty when zeroed. `first` may instead begin as the chunks of an arena that is done with. */
typedef struct {
    _Atomic(scl_chunk *) first, current;
} scl_arena;

/* Room for up to 1,024 doubles, in whole cache lines and aligned to one. NULL if memory ran out. */
double *scl_arena_take(scl_arena *arena, size_t count);

/* Empties the arena, and returns its chunks for another. */
scl_chunk *scl_arena_recycle(scl_arena *arena);

void scl_chunks_free(scl_chunk *first);

#endif
