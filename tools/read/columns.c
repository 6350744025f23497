/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "columns.h"

#include "tools/common/fail.h"
#include "words.h"

#include <stdlib.h>
#include <strings.h>

enum { MAX_LISTED = 24, NAME_SIZE = 256 };

typedef int comparison(const char *a, const char *b);

/* Whether the names fail to tell columns apart, as a ticker under Open and Close does. Looking at
 * the first few keeps a wide table quick. */
static bool names_repeat(const layout *table)
{
    for (size_t c = 1; c < table->width && c < MAX_LISTED; c++)
        for (size_t other = 0; other < c; other++)
            if (*layout_name(table, c) &&
                strcmp(layout_name(table, c), layout_name(table, other)) == 0)
                return true;
    return false;
}

/* All that the header's lines say of a column. */
static const char *join_headings(const layout *table, size_t column, char text[NAME_SIZE])
{
    text[0] = '\0';
    for (size_t i = table->header_top; i < table->first; i++) {
        const char *heading = layout_heading(table, &table->view->rows[i], column);
        const size_t length = strlen(text);
        if (*heading)
            snprintf(text + length, NAME_SIZE - length, "%s%s", length ? " " : "", heading);
    }
    return text;
}

static const char *full_name(const layout *table, size_t column, char text[NAME_SIZE])
{
    return table->header_top + 1 < table->first && names_repeat(table)
               ? join_headings(table, column, text)
               : layout_name(table, column);
}

/* Adds the columns to the message, and is false. */
static bool list_choices(const layout *table, bool values_only, problem *why)
{
    size_t listed = 0;
    for (size_t c = 0; c < table->width; c++) {
        if ((values_only && table->roles[c] != COLUMN_VALUES) || listed++ >= MAX_LISTED)
            continue;
        char text[NAME_SIZE];
        const char *name = full_name(table, c, text);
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
    if (!*text || text[strspn(text, DIGITS)])
        return NO_COLUMN;
    const unsigned long long number = strtoull(text, NULL, 10);
    return number >= 1 && number <= table->width ? (size_t)number - 1 : NO_COLUMN;
}

/* A column answers to its name, to any other line of the header, and to all of them together.
 * Returns the one that matches, or NULL. */
static const char *answer(const layout *table, size_t column, const char *wanted,
                          comparison *compare)
{
    if (compare(layout_name(table, column), wanted) == 0)
        return layout_name(table, column);
    if (table->header_top + 1 >= table->first || !wanted[strspn(wanted, DIGITS)])
        return NULL;
    for (size_t i = table->header_top; i < table->first; i++) {
        const char *heading = layout_heading(table, &table->view->rows[i], column);
        if (compare(heading, wanted) == 0)
            return heading;
    }
    char text[NAME_SIZE];
    return compare(join_headings(table, column, text), wanted) == 0 ? wanted : NULL;
}

/* `name` is set if the column was found by one. */
static bool find_column(const layout *table, const char *wanted, size_t *found, const char **name,
                        problem *why)
{
    *found = position(table, wanted);
    if (*found != NO_COLUMN && *wanted == '@')
        return true;
    comparison *compare = strcasecmp;
    for (size_t c = 0; c < table->width; c++)
        compare = answer(table, c, wanted, strcmp) ? strcmp : compare;
    for (size_t c = 0; c < table->width; c++) {
        const char *match = c == *found ? NULL : answer(table, c, wanted, compare);
        if (!match)
            continue;
        if (*found != NO_COLUMN)
            return refuse(why, "'%.48s' could mean @%zu or @%zu; give one of its columns:", wanted,
                          *found + 1, c + 1) ||
                   list_choices(table, false, why);
        *found = c;
        *name = match;
    }
    return *found != NO_COLUMN ||
           refuse(why, "it has no column '%.48s'. Its columns are:", wanted) ||
           list_choices(table, false, why);
}

static void add_series(const layout *table, series_set *set, size_t column, const char *name)
{
    char text[NAME_SIZE];
    set->series[set->count++] =
        (series){.name = copy_text(name ? name : full_name(table, column, text)), .column = column};
}

static bool choose_by_role(const layout *table, series_set *set, size_t weights, problem *why)
{
    const read_options *options = table->view->options;
    size_t with_values = 0;
    for (size_t c = 0; c < table->width; c++)
        with_values += c != weights && table->roles[c] == COLUMN_VALUES;
    /* A column that is blank so far may have values further down. */
    const bool hopeful = !with_values || (options->all_columns && !options->whole_rows);
    for (size_t c = 0; c < table->width; c++) {
        const bool awaited =
            hopeful && table->roles[c] == COLUMN_BLANK &&
            (*layout_name(table, c) ||
             (c < table->counts.width && table->counts.columns[c].kinds[CELL_MISSING]));
        if (c != weights && (table->roles[c] == COLUMN_VALUES || awaited))
            add_series(table, set, c, NULL);
    }
    if (set->count == 0)
        return refuse(why, "no column looks like data; choose one with --column:") ||
               list_choices(table, false, why);
    return set->count == 1 || options->all_columns ||
           refuse(why, "%zu columns hold numbers; choose with --column, or give --all-columns:",
                  set->count) ||
           list_choices(table, with_values > 0, why);
}

static void keep_share(series_set *set, share part)
{
    const size_t first = (size_t)share_start(part.part, part.parts, set->count);
    const size_t end = (size_t)share_start(part.part + 1, part.parts, set->count);
    for (size_t k = 0; k < set->count; k++)
        if (k < first || k >= end)
            free(set->series[k].name);
    set->count = end - first;
    memmove(set->series, set->series + first, set->count * sizeof *set->series);
}

bool columns_choose(const layout *table, series_set *set, column_choice *choice, problem *why)
{
    const read_options *options = table->view->options;
    const char *name = NULL;
    *choice = (column_choice){NO_COLUMN, allocate(table->width, sizeof *choice->read)};
    if (options->weights && !find_column(table, options->weights, &choice->weights, &name, why))
        return false;
    set->series = allocate(table->width + options->column_count, sizeof *set->series);
    for (size_t k = 0; k < options->column_count; k++) {
        size_t column;
        name = NULL;
        if (!find_column(table, options->columns[k], &column, &name, why))
            return false;
        add_series(table, set, column, name);
    }
    if (set->count == 0 && !choose_by_role(table, set, choice->weights, why))
        return false;
    for (size_t k = 0; k < set->count; k++)
        choice->read[set->series[k].column] = true;
    if (options->weights)
        choice->read[choice->weights] = true;
    if (options->column_share.parts)
        keep_share(set, options->column_share);
    return true;
}

void columns_omit(const layout *table, const bool *read, const bool *numbers, series_set *set)
{
    static const omission_reason reasons[] = {[COLUMN_BLANK] = OMIT_EMPTY,
                                              [COLUMN_TEXT] = OMIT_TEXT,
                                              [COLUMN_DATE] = OMIT_DATES,
                                              [COLUMN_INDEX] = OMIT_INDEX,
                                              [COLUMN_VALUES] = OMIT_NOT_CHOSEN};
    const read_options *options = table->view->options;
    for (size_t c = 0; c < table->width; c++) {
        char text[NAME_SIZE];
        const char *name = full_name(table, c, text);
        const column_role role = table->roles[c];
        /* A separator at the end of each line makes no column. */
        if (read[c] || (role == COLUMN_BLANK && !numbers[c] && !*name))
            continue;
        omission_reason reason = reasons[role];
        if (role == COLUMN_TEXT && numbers[c])
            reason = OMIT_MIXED;
        if (options->column_count && (reason == OMIT_MIXED || reason == OMIT_EMPTY))
            reason = OMIT_NOT_CHOSEN;
        omit_column(&set->left_out, reason, c, name);
    }
}
