/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* Works out from a preview what each column holds, and where the header and the data are. */
#ifndef STABLE_TOOLS_LAYOUT_H
#define STABLE_TOOLS_LAYOUT_H

#include "preview.h"

#include <stdint.h>

#define NO_COLUMN SIZE_MAX

typedef enum {
    COLUMN_TEXT,
    COLUMN_DATE,
    COLUMN_INDEX, /* whole numbers in order, ahead of all values */
    COLUMN_VALUES
} column_role;

typedef struct {
    const preview *view;
    const preview_row *header; /* or NULL */
    bool shifted_names;        /* the header leaves out the first column, as R writes it */
    size_t first;              /* the first row of data in the preview */
    size_t width;
    column_role *roles;
    size_t label; /* the column of dates, else the index, else NO_COLUMN */
} layout;

/* Free the layout after a failure too. */
bool layout_find(const preview *view, const read_options *options, layout *table, problem *why);

/* "" if the column has no name. */
const char *layout_name(const layout *table, size_t column);

/* The decimal mark that most of a column's cells call for, or 0. */
char layout_mark(const layout *table, size_t column);

void layout_free(layout *table);

#endif
