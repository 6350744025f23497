/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "columns.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_LISTED = 24 };

/* Adds the columns to the message, and is false. */
static bool list_choices(const layout *table, bool values_only, problem *why)
{
    size_t listed = 0;
    for (size_t c = 0; c < table->width; c++) {
        if ((values_only && table->roles[c] != COLUMN_VALUES) || listed++ >= MAX_LISTED)
            continue;
        const char *name = layout_name(table, c);
        if (*name || table->first == table->view->count)
            problem_add(why, "\n  @%zu  %.48s", c + 1, name);
        else
            problem_add(why, "\n  @%zu  (no name; starts with %.32s)", c + 1,
                        row_cell(&table->view->rows[table->first].row, c));
    }
    if (listed > MAX_LISTED)
        problem_add(why, "\n  and %zu more", listed - MAX_LISTED);
    return false;
}

/* The column that "3" or "@3" stands for by position, or NO_COLUMN. */
static size_t position(const layout *table, const char *text)
{
    text += *text == '@';
    if (!*text || text[strspn(text, "0123456789")])
        return NO_COLUMN;
    const unsigned long long number = strtoull(text, NULL, 10);
    return number >= 1 && number <= table->width ? (size_t)number - 1 : NO_COLUMN;
}

static bool find_column(const layout *table, const char *wanted, size_t *found, problem *why)
{
    *found = position(table, wanted);
    if (*found != NO_COLUMN && *wanted == '@')
        return true;
    bool exact = false;
    for (size_t c = 0; c < table->width; c++)
        exact = exact || strcmp(layout_name(table, c), wanted) == 0;
    for (size_t c = 0; c < table->width; c++) {
        if (c == *found || (exact ? strcmp : strcasecmp)(layout_name(table, c), wanted) != 0)
            continue;
        if (*found != NO_COLUMN)
            return refuse(why, "--column '%.48s' could mean @%zu or @%zu; give one of those",
                          wanted, *found + 1, c + 1);
        *found = c;
    }
    return *found != NO_COLUMN ||
           refuse(why, "it has no column '%.48s'. Its columns are:", wanted) ||
           list_choices(table, false, why);
}

bool columns_choose(const layout *table, const read_options *options, size_t *chosen, size_t *count,
                    problem *why)
{
    for (*count = 0; *count < options->column_count; ++*count)
        if (!find_column(table, options->columns[*count], &chosen[*count], why))
            return false;
    if (*count)
        return true;

    for (size_t c = 0; c < table->width; c++)
        if (table->roles[c] == COLUMN_VALUES)
            chosen[(*count)++] = c;
    if (*count == 0)
        return refuse(why, "no column looks like data; choose one with --column:") ||
               list_choices(table, false, why);
    return *count == 1 || options->all_columns ||
           refuse(why, "%zu columns hold numbers; choose with --column, or give --all-columns:",
                  *count) ||
           list_choices(table, true, why);
}
