/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Cuts text into rows of cells, with libcsv. */
#ifndef STABLE_TOOLS_ROWS_H
#define STABLE_TOOLS_ROWS_H

#include "problem.h"

#include <stdbool.h>

enum { MAX_LINE = 1 << 20 }; /* bytes in a row's cells and separators */

#define NO_SEPARATOR '\0' /* each line is one cell */

typedef struct {
    size_t line;   /* where it starts, from 1 */
    size_t breaks; /* line breaks in its quoted cells */
    size_t count;  /* of cells */
    size_t used;   /* the same, less the empty ones at the end */
    size_t size;   /* of text */
    char *text;    /* the cells, each ending in a null byte */
    size_t *start; /* of each cell in text */
} row;

static inline const char *row_cell(const row *r, size_t column)
{
    return column < r->count ? r->text + r->start[column] : "";
}

/* `to` is all zeros, or an earlier copy. */
void row_copy(row *to, const row *from);
void row_free(row *copy);

/* Whether no blank line lies between the two. */
static inline bool row_follows(const row *r, const row *above)
{
    return above->line + above->breaks + 1 == r->line;
}

static inline bool row_is_comment(const row *r)
{
    return r->text[0] == '#' && (r->text[1] == ' ' || r->text[1] == '#' || !r->text[1]);
}

/* Sees each row that is not blank. Returns false to stop. */
typedef bool row_visitor(const row *r, void *user);

typedef struct row_parser row_parser;

/* A space as the separator means any run of spaces. `line` is that of the first byte. */
row_parser *rows_open(char separator, size_t line, row_visitor *visit, void *user, problem *why);

/* These return false after bad text, or once the visitor has stopped. */
bool rows_feed(row_parser *parser, const char *bytes, size_t size);
bool rows_finish(row_parser *parser);

void rows_close(row_parser *parser);

#endif
