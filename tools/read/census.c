/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "census.h"

#include "date.h"
#include "tools/common/fail.h"
#include "words.h"

#include <math.h>
#include <stdlib.h>

enum { STRAY_WORDS = 20 }; /* in a column of dates; more make it text */

static bool is_record(const preview_row *r)
{
    const size_t count = r->row.count;
    const bool gap = memchr(r->kinds, CELL_MISSING, count) || memchr(r->kinds, CELL_EMPTY, count);
    return r->numbers || (gap && (count == 1 || memchr(r->kinds, CELL_DATE, count)));
}

static void find_run(const preview *view, size_t *from, size_t *end)
{
    size_t start = *from, length = 0;
    for (*end = *from; *end < view->count; ++*end) {
        const preview_row *r = &view->rows[*end];
        const bool words = !is_record(r) && !row_is_comment(&r->row);
        if (length >= TABLE_ROWS &&
            (words || (!row_follows(&r->row, &r[-1].row) && row_follows(&r[-1].row, &r[-2].row))))
            break;
        length = words ? 0 : length + is_record(r);
        start = words ? *end + 1 : start;
    }
    if (length >= TABLE_ROWS)
        *from = start;
}

/* The number of cells in most of the rows (Boyer and Moore's vote). */
static size_t usual_width(const preview *view, size_t from, size_t end)
{
    size_t width = 0, lead = 0;
    for (const preview_row *r = view->rows + from; r < view->rows + end; r++) {
        if (!is_record(r))
            continue;
        width = lead ? width : r->row.count;
        lead = r->row.count == width ? lead + 1 : lead - 1;
    }
    return width;
}

static void count_number(column_census *column, const char *text)
{
    const size_t earlier = column->kinds[CELL_INTEGER] + column->kinds[CELL_NUMBER];
    const double value = strtod(text, NULL);
    column->fractions += strpbrk(text, ".,") != NULL;
    const double step = value - column->last;
    column->rises += earlier && step > 0;
    column->falls += earlier && step < 0;
    column->uneven_steps += earlier > 1 && step != column->step;
    column->compact_dates += date_is_compact(value);
    column->least = earlier ? fmin(column->least, value) : value;
    column->most = fmax(column->most, value);
    column->step = step;
    column->last = value;
}

census census_take(const preview *view, size_t from)
{
    census counts = {0};
    find_run(view, &from, &counts.end);
    counts.width = from < counts.end ? usual_width(view, from, counts.end) : 0;
    counts.columns = allocate(counts.width, sizeof *counts.columns);
    for (size_t i = from; i < counts.end; i++) {
        const preview_row *r = &view->rows[i];
        const size_t width = is_record(r) ? counts.width : 0;
        counts.short_rows += r->row.count < width;
        for (size_t c = 0; c < width && c < r->row.count; c++) {
            column_census *column = &counts.columns[c];
            const cell_kind kind = preview_kind(r, c);
            if (cell_is_number(kind))
                count_number(column, row_cell(&r->row, c));
            column->words_with_digits += kind == CELL_WORD && cell_has_digit(row_cell(&r->row, c));
            column->kinds[kind]++;
        }
    }
    return counts;
}

/* Seconds since 1970, or thousandths of them and so on, in the years 1998 to 2052. */
static bool holds_unix_times(const column_census *column)
{
    const double unit = pow(1000, floor(log10(column->most / 9e8) / 3));
    return unit >= 1 && column->least >= 9e8 * unit && column->most <= 2.6e9 * unit &&
           census_is_monotonic(column);
}

static column_role role_of_integers(const column_census *column, bool first, const char *name,
                                    bool unnamed_rows)
{
    const size_t count = column->kinds[CELL_INTEGER];
    /* A few may be the years of a monthly table. */
    if (2 * column->compact_dates > count ||
        (name && words_name_dates(name) && column->least >= 1000 &&
         column->most < 10 * column->least &&
         (census_is_monotonic(column) || words_count(name) == 1)) ||
        (first && holds_unix_times(column)))
        return COLUMN_DATE;
    const bool ordered = column->rises + 1 == count || column->falls + 1 == count;
    return first && ordered && (!column->uneven_steps || !name || unnamed_rows) ? COLUMN_INDEX
                                                                                : COLUMN_VALUES;
}

column_role census_role(const census *counts, size_t column, const char *name, bool unnamed_rows)
{
    if (column >= counts->width)
        return COLUMN_BLANK;
    const column_census *c = &counts->columns[column];
    const size_t integers = c->kinds[CELL_INTEGER], words = c->kinds[CELL_WORD];
    const size_t numbers = integers + c->kinds[CELL_NUMBER] + c->kinds[CELL_GARBLED];
    const size_t dates = c->kinds[CELL_DATE];
    if ((dates > numbers && dates >= words && words <= STRAY_WORDS) ||
        (name && words_name_dates(name) && 2 * (dates + c->words_with_digits) > words + dates &&
         dates + words > numbers))
        return COLUMN_DATE;
    if (numbers + dates + words == 0)
        return counts->width == 1 ? COLUMN_VALUES : COLUMN_BLANK;
    if (numbers == 0 || 2 * numbers < words)
        return COLUMN_TEXT;
    if (counts->width == 1 || integers < numbers || integers < 3)
        return COLUMN_VALUES;
    return role_of_integers(c, column == 0, name, unnamed_rows);
}
