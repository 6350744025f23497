/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
/* What the columns of a preview's first table hold. */
#ifndef STABLE_TOOLS_CENSUS_H
#define STABLE_TOOLS_CENSUS_H

#include "preview.h"

typedef enum {
    COLUMN_BLANK, /* nothing but missing values, so far */
    COLUMN_TEXT,
    COLUMN_DATE,
    COLUMN_INDEX,
    COLUMN_VALUES
} column_role;

enum { TABLE_ROWS = 8 }; /* fewer rows with numbers may be notes above a table */

typedef struct {
    size_t kinds[CELL_WORD + 1];
    size_t words_with_digits;
    /* Of the numbers. */
    size_t fractions, rises, falls, uneven_steps, compact_dates;
    double last, step, least, most;
} column_census;

typedef struct {
    size_t width;      /* 0 if no row has a number */
    size_t short_rows; /* with fewer cells */
    size_t end;        /* of the rows that were counted */
    column_census *columns;
} census;

/* Counts the first long run of rows with numbers from row `from` on, or all if there is none. */
census census_take(const preview *view, size_t from);

static inline bool census_is_monotonic(const column_census *column)
{
    return !column->rises || !column->falls;
}

/* `name` is NULL while the header is unknown. A first column that could be an index then is. */
column_role census_role(const census *counts, size_t column, const char *name, bool unnamed_rows);

#endif
