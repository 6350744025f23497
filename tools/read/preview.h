/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* The first rows of a file, cut at the separator that suits them. */
#ifndef STABLE_TOOLS_PREVIEW_H
#define STABLE_TOOLS_PREVIEW_H

#include "cell.h"
#include "input.h"
#include "read_options.h"
#include "rows.h"

enum { PREVIEW_ROWS = 1000 };

typedef struct {
    row row;
    unsigned char *kinds; /* a cell_kind for each cell */
    size_t numbers;       /* how many of them are numbers */
} preview_row;

typedef struct {
    const read_options *options;
    char separator;
    preview_row *rows;
    size_t count, capacity;
} preview;

static inline cell_kind preview_kind(const preview_row *r, size_t column)
{
    return column < r->row.count ? (cell_kind)r->kinds[column] : CELL_EMPTY;
}

/* Cuts up the bytes that the input has in hand. Free the preview after a failure too. */
bool preview_make(const input *in, const read_options *options, preview *view, problem *why);

void preview_free(preview *view);

#endif
