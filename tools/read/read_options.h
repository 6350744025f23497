/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the user has said about a file. All zeros leaves everything to the reader. */
#ifndef STABLE_TOOLS_READ_OPTIONS_H
#define STABLE_TOOLS_READ_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* One of `parts` equal shares of a file's values or columns. */
typedef struct {
    size_t part, parts;
} share;

typedef enum { RETURNS_NONE, RETURNS_LOG, RETURNS_SIMPLE, RETURNS_DIFF } returns_kind;

typedef struct {
    const char **columns; /* names or numbers; the series come in this order */
    size_t column_count;
    bool all_columns;
    bool whole_rows;     /* a row that lacks one of its values is left out of every series */
    const char *weights; /* their column, or NULL */
    returns_kind returns;
    bool has_separator;
    char separator;
    char decimal; /* '.', ',' or 0 */
    bool has_header_line;
    size_t header_line;   /* 0 for none */
    const char **missing; /* more marks of a missing value */
    size_t missing_count;
    bool skip_missing; /* any cell that is no number counts as missing */
    bool raw;          /* the file is an array of doubles */
    bool may_be_empty; /* a file with no data gives one empty series */
    /* Puts the rows oldest first, as returns and windows do too. */
    bool in_time_order;
    /* Unless this is 0, a series remembers where each window ends. A window and a step of 1 give
     * the line and date of every value. */
    size_t window, step;
    share value_share, column_share;
} read_options;

static inline bool options_call_missing(const read_options *options, const char *text)
{
    for (size_t k = 0; k < options->missing_count; k++)
        if (strcmp(text, options->missing[k]) == 0)
            return true;
    return false;
}

static inline bool options_need_order(const read_options *options)
{
    return options->in_time_order || options->window || options->returns != RETURNS_NONE;
}

/* Where a share of `count` things begins; that of `part` + 1 is where it ends. */
static inline unsigned long long share_start(size_t part, size_t parts, unsigned long long count)
{
    return count / parts * part + (part < count % parts ? part : count % parts);
}

#endif
