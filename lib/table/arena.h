/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Memory for many small blocks that are freed together. Any threads may take from it at once. */
#ifndef STABLE_LIB_TABLE_ARENA_H
#define STABLE_LIB_TABLE_ARENA_H

#include <stdatomic.h>
#include <stddef.h>

enum { SCL_CACHE_LINE = 64 };

/* Empty when zeroed. */
typedef struct {
    _Atomic(struct scl_chunk *) newest;
} scl_arena;

/* A copy of up to 4 KiB in whole cache lines, aligned to one. NULL if memory ran out. */
const double *scl_arena_copy(scl_arena *arena, const double *values, size_t size);
void scl_arena_free(scl_arena *arena);

#endif
