/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the user has said about a file. All zeros leaves everything to the reader. */
#ifndef STABLE_TOOLS_READ_OPTIONS_H
#define STABLE_TOOLS_READ_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* One of `parts` equal shares of a file's values or columns. */
typedef struct {
    size_t part, parts;
} share;

typedef struct {
    const char **columns; /* names or numbers */
    size_t column_count;
    bool all_columns;
    bool has_separator;
    char separator;
    char decimal; /* '.', ',' or 0 */
    bool has_header_line;
    size_t header_line; /* 0 for none */
    bool skip_missing;
    bool raw;            /* the file is an array of doubles */
    size_t window, step; /* remember where each window ends, unless this is 0 */
    share value_share, column_share;
} read_options;

/* Where a share of `count` things begins; that of `part` + 1 is where it ends. */
static inline unsigned long long share_start(size_t part, size_t parts, unsigned long long count)
{
    return count / parts * part + (part < count % parts ? part : count % parts);
}

#endif
