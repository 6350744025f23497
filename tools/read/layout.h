/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Works out from a preview where the header and the data are, and what each column is. */
#ifndef STABLE_TOOLS_LAYOUT_H
#define STABLE_TOOLS_LAYOUT_H

#include "census.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

typedef struct {
    const preview *view;
    census counts;
    const preview_row *header; /* the line with the names, or NULL */
    size_t header_top;         /* from this row of the preview to the data, all are the header's */
    size_t first;              /* the first row of data */
    int shift;                 /* a column, less the place of its name in the header */
    size_t width;
    column_role *roles;
    size_t label; /* the column of dates, else the index, else NO_COLUMN */
} layout;

/* Free the layout after a failure too. */
bool layout_find(const preview *view, layout *table, problem *why);

/* What one line of the header says of a column, or "". */
const char *layout_heading(const layout *table, const preview_row *line, size_t column);

static inline const char *layout_name(const layout *table, size_t column)
{
    return layout_heading(table, table->header, column);
}

/* A row's date or index, or NULL if the table has none. */
static inline const char *layout_label(const layout *table, const row *r)
{
    return table->label == NO_COLUMN ? NULL : row_cell(r, table->label);
}

/* The decimal mark that most of a column's cells call for, or 0. */
char layout_mark(const layout *table, size_t column);

void layout_free(layout *table);

#endif
