/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Many short texts in one block. */
#ifndef STABLE_TOOLS_LABELS_H
#define STABLE_TOOLS_LABELS_H

#include "tools/common/fail.h"

#include <string.h>

typedef struct {
    char *text;
    size_t size, capacity;
} label_store;

/* Returns the copy's offset in the text. */
static inline size_t label_keep(label_store *store, const char *label)
{
    const size_t offset = store->size, size = strlen(label) + 1;
    store->size += size;
    store->text = reserve(store->text, &store->capacity, store->size, 1);
    memcpy(store->text + offset, label, size);
    return offset;
}

#endif
