/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "layout.h"

#include "tools/common/fail.h"

#include <stdlib.h>

enum { ENOUGH_ROWS = 20 }; /* to say what a column's numbers look like */

typedef struct {
    size_t kinds[CELL_WORD + 1];
    size_t rises, falls; /* from one integer to the next */
    double last;
} census;

/* The number of cells in most of the rows that have numbers (Boyer and Moore's vote). */
static size_t usual_width(const preview *view, size_t from)
{
    size_t width = 0, lead = 0;
    for (size_t i = from; i < view->count; i++) {
        const preview_row *r = &view->rows[i];
        if (!r->numbers)
            continue;
        width = lead ? width : r->row.count;
        lead = r->row.count == width ? lead + 1 : lead - 1;
    }
    return width;
}

static void count_row(const preview_row *r, size_t width, census *columns)
{
    for (size_t c = 0; c < width && c < r->row.count; c++) {
        census *column = &columns[c];
        const cell_kind kind = preview_kind(r, c);
        if (kind == CELL_INTEGER) {
            const double value = strtod(row_cell(&r->row, c), NULL);
            column->rises += column->kinds[kind] && value > column->last;
            column->falls += column->kinds[kind] && value < column->last;
            column->last = value;
        }
        column->kinds[kind]++;
    }
}

static column_role role_of(const census *column)
{
    const size_t *kinds = column->kinds, integers = kinds[CELL_INTEGER];
    const size_t numbers = integers + kinds[CELL_NUMBER] + kinds[CELL_GARBLED];
    if (kinds[CELL_DATE] > numbers && kinds[CELL_DATE] >= kinds[CELL_WORD] &&
        kinds[CELL_WORD] <= ENOUGH_ROWS)
        return COLUMN_DATE;
    if (numbers == 0 || 2 * numbers < kinds[CELL_WORD])
        return COLUMN_TEXT;
    const bool ordered = column->rises + 1 == integers || column->falls + 1 == integers;
    return ordered && integers == numbers && integers > 2 ? COLUMN_INDEX : COLUMN_VALUES;
}

static void find_roles(layout *table, size_t from)
{
    const preview *view = table->view;
    census *columns = allocate(table->width, sizeof *columns);
    for (size_t i = from; i < view->count; i++)
        if (view->rows[i].numbers)
            count_row(&view->rows[i], table->width, columns);

    table->roles = allocate(table->width, sizeof *table->roles);
    /* Whole numbers in order are an index only in the first column, and with no rival. */
    bool index = table->width > 1;
    for (size_t c = table->width; c-- > 0;) {
        table->roles[c] = role_of(&columns[c]);
        if (table->roles[c] == COLUMN_INDEX && (c > 0 || !index)) {
            table->roles[c] = COLUMN_VALUES;
            index = false;
        }
    }
    for (size_t c = table->width; c-- > 0;)
        if (table->roles[c] == COLUMN_DATE ||
            (table->roles[c] == COLUMN_INDEX && table->label == NO_COLUMN))
            table->label = c;
    free(columns);
}

/* The kinds of cell that a row has in the columns of values, as a set of bits. */
static unsigned value_kinds(const layout *table, const preview_row *r)
{
    unsigned kinds = 0;
    for (size_t c = 0; c < table->width && c < r->row.count; c++)
        if (table->roles[c] == COLUMN_VALUES)
            kinds |= 1U << preview_kind(r, c);
    return kinds;
}

#define HAS(kinds, kind) (((kinds) >> (kind)&1U) != 0)

static bool has_names(unsigned kinds)
{
    return HAS(kinds, CELL_WORD) || HAS(kinds, CELL_DATE);
}

/* Whether the row has a word where the others have a date or an index. pandas leaves that cell
 * of the header empty, and may number the columns. */
static bool has_odd_label(const layout *table, const preview_row *r)
{
    if (table->label == NO_COLUMN)
        return false;
    const cell_kind label = preview_kind(r, table->label);
    const char *text = row_cell(&r->row, table->label);
    if (label == CELL_WORD &&
        (r->numbers || (*text >= '0' && *text <= '9'))) /* it may be a date in another language */
        return cell_is_caption(text);
    return label == CELL_WORD || (label == CELL_EMPTY && !HAS(value_kinds(table, r), CELL_NUMBER));
}

static bool has_value(const layout *table, const preview_row *r)
{
    const unsigned kinds = value_kinds(table, r);
    if (has_odd_label(table, r))
        return false;
    /* Without a label to go by, "name, 2024" is a header, but "0.5, oops" is bad data. */
    return HAS(kinds, CELL_NUMBER) || (HAS(kinds, CELL_INTEGER) && !has_names(kinds));
}

/* Whether a row ahead of the first value is data that lacks its value. */
static bool is_gap(const layout *table, const preview_row *r, bool under_header)
{
    const unsigned kinds = value_kinds(table, r);
    if (table->label != NO_COLUMN)
        return !has_odd_label(table, r);
    if (has_names(kinds))
        return false;
    return under_header || !r->row.used || HAS(kinds, CELL_MISSING) || HAS(kinds, CELL_GARBLED) ||
           (r->numbers && r->row.count == 1);
}

static bool is_header(const layout *table, const preview_row *r)
{
    size_t needed = table->width;
    while (needed > 1 && table->roles[needed - 1] != COLUMN_VALUES)
        needed--;
    const bool fits =
        table->view->separator == ' ' ? r->row.count == table->width : r->row.count >= needed;
    return fits && (value_kinds(table, r) & ~(1U << CELL_EMPTY)) && !is_gap(table, r, false);
}

/* R quotes its names, and gives none to the column of row names. */
static bool is_shifted_header(const layout *table, const preview_row *r)
{
    return table->roles[0] == COLUMN_INDEX && r->row.count + 1 == table->width && !r->numbers &&
           table->view->separator == ' ';
}

/* Whether a header row holds units, under the one with the names. */
static bool holds_units(const layout *table, size_t i)
{
    const preview_row *rows = table->view->rows;
    return i > 0 && table->label != NO_COLUMN &&
           preview_kind(&rows[i], table->label) == CELL_EMPTY && !rows[i].numbers &&
           rows[i - 1].row.line + 1 == rows[i].row.line && rows[i - 1].row.used == table->width &&
           !rows[i - 1].numbers && is_header(table, &rows[i - 1]);
}

static void find_header(layout *table)
{
    const preview *view = table->view;
    size_t first = 0;
    while (first < view->count && !has_value(table, &view->rows[first]))
        first++;
    size_t after_header = first;
    while (after_header > 0 && !is_header(table, &view->rows[after_header - 1]))
        after_header--;
    if (after_header > 0) {
        table->header = &view->rows[after_header - 1 - holds_units(table, after_header - 1)];
    } else if (first > 0 && is_shifted_header(table, &view->rows[first - 1])) {
        table->header = &view->rows[first - 1];
        table->shifted_names = true;
    }
    table->first = after_header;
    while (table->first < first && !is_gap(table, &view->rows[table->first], after_header > 0))
        table->first++;
}

/* Whether the first row holds whole numbers, such as years, over columns that have no others. */
static bool may_be_header(const layout *table)
{
    const preview *view = table->view;
    if (table->header || table->label != NO_COLUMN || view->count - table->first < ENOUGH_ROWS ||
        value_kinds(table, &view->rows[table->first]) != 1U << CELL_INTEGER)
        return false;
    for (size_t i = table->first + 1; i < view->count; i++)
        if (value_kinds(table, &view->rows[i]) == 1U << CELL_INTEGER)
            return false;
    return true;
}

/* The row that could be the header or the first of the data, or NULL. */
static const row *doubtful_row(const layout *table)
{
    if (may_be_header(table))
        return &table->view->rows[table->first].row;
    if (!table->header)
        return NULL;
    const preview_row *header = table->header;
    const bool second = header > table->view->rows && header[-1].row.used == table->width &&
                        header[-1].row.line + 1 == header->row.line && !header[-1].numbers;
    const bool doubtful =
        HAS(value_kinds(table, header), CELL_NUMBER) || (second && header->numbers) ||
        (table->width == 1 && cell_ends_in_decimal(row_cell(&table->header->row, 0)));
    return doubtful ? &header->row : NULL;
}

/* The line of the row above, or 0. */
static size_t line_before(const preview *view, const row *r)
{
    size_t line = 0;
    for (size_t i = 0; view->rows[i].row.line < r->line; i++)
        line = view->rows[i].row.line;
    return line;
}

static bool take_header_line(layout *table, size_t line, problem *why)
{
    const preview *view = table->view;
    while (table->first < view->count && view->rows[table->first].row.line <= line)
        table->header = &view->rows[table->first++];
    if (line && (!table->header || table->header->row.line != line))
        return refuse(why,
                      "line %zu is blank, or not among the first %d rows, so it cannot be the "
                      "header",
                      line, PREVIEW_ROWS);
    return true;
}

bool layout_find(const preview *view, const read_options *options, layout *table, problem *why)
{
    *table = (layout){.view = view, .label = NO_COLUMN};
    if (options->has_header_line && !take_header_line(table, options->header_line, why))
        return false;
    table->width = usual_width(view, table->first);
    if (table->width == 0)
        return view->count < PREVIEW_ROWS
                   ? refuse(why, "it holds no numbers")
                   : refuse(why, "its first %d rows hold no numbers", PREVIEW_ROWS);
    find_roles(table, table->first);
    if (!options->has_header_line) {
        find_header(table);
        if (table->first == view->count)
            return refuse(why, "it holds no column of numbers");
        const row *doubt = doubtful_row(table);
        if (doubt)
            return refuse(why,
                          "line %zu: '%.40s' could be a column's name or data; give --header %zu "
                          "for a name, or --header %zu for data",
                          doubt->line, row_cell(doubt, doubt->used ? doubt->used - 1 : 0),
                          doubt->line, line_before(view, doubt));
    }
    if (table->header && table->header->row.count > table->width) {
        table->roles = resize(table->roles, table->header->row.count, sizeof *table->roles);
        while (table->width < table->header->row.count)
            table->roles[table->width++] = COLUMN_TEXT;
    }
    return true;
}

const char *layout_name(const layout *table, size_t column)
{
    if (!table->header || column < table->shifted_names)
        return "";
    return row_cell(&table->header->row, column - table->shifted_names);
}

char layout_mark(const layout *table, size_t column)
{
    size_t votes[MARK_EITHER + 1] = {0}, pointed = 0;
    for (size_t i = table->first; i < table->view->count; i++) {
        const char *text = row_cell(&table->view->rows[i].row, column);
        const mark_evidence mark = cell_mark(text);
        votes[mark]++;
        pointed += mark == MARK_EITHER && strchr(text, '.');
    }
    if (votes[MARK_COMMA] || votes[MARK_POINT])
        return votes[MARK_COMMA] > votes[MARK_POINT] ? ',' : '.';
    /* 1.234 is taken as it stands, unless semicolons, or many such numbers among whole ones,
     * suggest a country that writes thousands that way. */
    const bool foreign =
        table->view->separator == ';' || (votes[MARK_ANY] && pointed >= ENOUGH_ROWS);
    return pointed && !foreign ? '.' : 0;
}

void layout_free(layout *table)
{
    free(table->roles);
}
