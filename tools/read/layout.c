/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "layout.h"

#include "tools/common/fail.h"
#include "words.h"

#include <stdlib.h>

enum { ENOUGH_ROWS = 20 }; /* to say what a column's numbers look like */

#define HAS(kinds, kind) (((kinds) >> (kind)&1U) != 0)

static void find_roles(layout *table, bool named)
{
    /* R and pandas give no name to the column of row names. One name may just be a title. */
    const bool unnamed_rows =
        named && table->header && !*layout_name(table, 0) && (!table->shift || table->width > 2);
    table->roles = resize(table->roles, table->width, sizeof *table->roles);
    table->label = NO_COLUMN;
    for (size_t c = table->width; c-- > 0;) {
        table->roles[c] =
            census_role(&table->counts, c, named ? layout_name(table, c) : NULL, unnamed_rows);
        if (table->roles[c] == COLUMN_DATE ||
            (table->roles[c] == COLUMN_INDEX && table->label == NO_COLUMN))
            table->label = c;
    }
    /* Other numbers may be data or times, which only the user's choice of columns settles. */
    if (named && table->label == NO_COLUMN && table->width > 1 &&
        table->view->options->column_count && table->roles[0] == COLUMN_VALUES &&
        words_name_time(layout_name(table, 0)) && census_is_monotonic(&table->counts.columns[0])) {
        table->roles[0] = COLUMN_INDEX;
        table->label = 0;
    }
}

/* The kinds of cell that a row has in the columns that have or await values, as a set of bits. */
static unsigned value_kinds(const layout *table, const preview_row *r)
{
    unsigned kinds = 0;
    for (size_t c = 0; c < table->width && c < r->row.count; c++)
        if (table->roles[c] == COLUMN_VALUES || table->roles[c] == COLUMN_BLANK)
            kinds |= 1U << preview_kind(r, c);
    return kinds;
}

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
    if (label == CELL_WORD && (r->numbers || is_digit(*text))) /* it may be a foreign date */
        return !cell_has_digit(text) || words_name_summary(text);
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

/* Such as "-----|-----". */
static bool is_rule(const preview_row *r)
{
    bool drawn = false;
    for (size_t c = 0; c < r->row.count; c++) {
        const char *text = row_cell(&r->row, c);
        if (text[strspn(text, "-=_+|: ")])
            return false;
        drawn = drawn || strlen(text) >= 3;
    }
    return drawn;
}

static bool is_header(const layout *table, const preview_row *r)
{
    size_t needed = table->width;
    while (needed > 1 && table->roles[needed - 1] != COLUMN_VALUES)
        needed--;
    const size_t count = r->row.count - (r->row.count > 1 && strcmp(r->row.text, "#") == 0 &&
                                         table->view->separator == ' ');
    const bool fits = table->view->separator == ' ' ? count == table->width : count >= needed;
    return fits && (value_kinds(table, r) & ~(1U << CELL_EMPTY)) && !is_gap(table, r, false) &&
           !is_rule(r);
}

static bool is_one_short(const layout *table, const preview_row *r)
{
    return r->row.count + 1 == table->width && r->row.used == r->row.count && !r->numbers &&
           !row_is_comment(&r->row) && !is_gap(table, r, false) && !is_rule(r);
}

static bool follows(const preview_row *r)
{
    return row_follows(&r->row, &r[-1].row);
}

static void find_header(layout *table)
{
    const preview_row *rows = table->view->rows;
    size_t value = 0;
    while (value < table->view->count && !has_value(table, &rows[value]))
        value++;
    size_t end = value;
    while (end > 0 && !is_header(table, &rows[end - 1]))
        end--;
    for (size_t i = value; end == 0 && i > 0; i--)
        end = is_one_short(table, &rows[i - 1]) ? i : 0;

    table->first = end;
    while (table->first < value && !is_gap(table, &rows[table->first], end > 0))
        table->first++;
    table->header_top = end ? end - 1 : table->first;
    if (end == 0)
        return;
    table->header = &rows[end - 1];
    /* A line of units has nothing above the dates. */
    for (const preview_row *r = table->header;
         r > rows && table->width > 1 && follows(r) && is_header(table, r - 1) &&
         !row_is_comment(&r[-1].row);
         r--) {
        table->header_top--;
        if (r == table->header && table->label != NO_COLUMN && !r->numbers &&
            preview_kind(r, table->label) == CELL_EMPTY && r[-1].row.used == table->width)
            table->header--;
    }
}

/* Whether the first row holds whole numbers, such as years, over columns that have no others. */
static bool may_be_header(const layout *table)
{
    const preview *view = table->view;
    const unsigned integers = 1U << CELL_INTEGER, empty = 1U << CELL_EMPTY;
    if (table->header || table->label != NO_COLUMN || view->count - table->first < ENOUGH_ROWS ||
        (value_kinds(table, &view->rows[table->first]) & ~empty) != integers)
        return false;
    for (size_t i = table->first + 1; i < view->count; i++)
        if ((value_kinds(table, &view->rows[i]) & ~empty) == integers)
            return false;
    return true;
}

/* Whether the row names a column as "EUR 500" or "5k" would, where no label says that it is no
 * data. The very first line is given the benefit of the doubt, unless it has a fraction. */
static bool may_be_values(const layout *table, const preview_row *r, bool second)
{
    for (size_t c = 0; table->label == NO_COLUMN && c < table->width; c++) {
        const char *text = row_cell(&r->row, c), *number = cell_last_number(text);
        if (table->roles[c] == COLUMN_VALUES && !row_is_comment(&r->row) &&
            (second ? number || is_digit(*text) || strcmp(text, row_cell(&r[-1].row, c)) == 0
                    : number && strpbrk(number, ".,")))
            return true;
    }
    return false;
}

/* Whether the first row is set apart as a title would be, and has a word, as "Report 2020" has. */
static bool may_be_title(const layout *table)
{
    const preview_row *r = &table->view->rows[table->first];
    return !table->header && table->label == NO_COLUMN && table->first + 2 < table->view->count &&
           preview_kind(r, 0) == CELL_WORD && !follows(r + 1) && follows(r + 2);
}

/* The row that could be the header or the first of the data, or NULL. */
static const preview_row *doubtful_row(const layout *table)
{
    if (may_be_header(table) || may_be_title(table))
        return &table->view->rows[table->first];
    const preview_row *header = table->header;
    if (!header)
        return NULL;
    const bool second = header > table->view->rows && header[-1].row.used == table->width &&
                        follows(header) && !header[-1].numbers;
    const bool doubtful = HAS(value_kinds(table, header), CELL_NUMBER) ||
                          (second && header->numbers) || may_be_values(table, header, second);
    return doubtful ? header : NULL;
}

static bool refuse_doubt(const layout *table, const preview_row *doubt, problem *why)
{
    /* Rows above it may be in the same doubt. */
    while (doubt > table->view->rows + 1 && follows(doubt) && follows(doubt - 1) &&
           may_be_values(table, doubt - 1, true))
        doubt--;
    const row *r = &doubt->row;
    return refuse(why,
                  "line %zu: '%.40s' could be a column's name or data; give --header %zu for a "
                  "name, or --header %zu for data",
                  r->line, row_cell(r, r->used ? r->used - 1 : 0), r->line,
                  doubt > table->view->rows ? doubt[-1].row.line : 0);
}

static bool holds_only(const layout *table, size_t column, cell_kind kind)
{
    const size_t *kinds = table->counts.columns[column].kinds;
    for (cell_kind other = 0; other <= CELL_WORD; other++)
        if (other != kind && kinds[other])
            return false;
    return true;
}

/* A header that is one cell short names the later columns, as R writes it, unless it is plainly
 * the last column that has no name. */
static bool align_names(layout *table, problem *why)
{
    const row *names = &table->header->row;
    const size_t last = table->width - 1;
    if (table->view->separator == ' ' && names->count == table->width + 1 &&
        strcmp(names->text, "#") == 0)
        table->shift = -1; /* as NumPy writes it */
    if (names->count != last || holds_only(table, last, CELL_EMPTY))
        return true;
    const bool first_is_named =
        !*names->text ||
        (table->roles[0] == COLUMN_VALUES && !holds_only(table, 0, CELL_INTEGER)) ||
        (table->label == 0 && words_name_time(names->text));
    const bool cut_at_comma =
        table->view->separator == ',' && last > 1 && holds_only(table, last, CELL_INTEGER) &&
        table->roles[last - 1] == COLUMN_VALUES && !table->counts.columns[last - 1].fractions;
    if (!first_is_named && !cut_at_comma)
        table->shift = 1;
    else if (table->roles[last] == COLUMN_VALUES && last > 1)
        return refuse(why,
                      "line %zu has %zu names for rows of %zu cells, so it is unclear which "
                      "column has none%s",
                      names->line, last, table->width,
                      cut_at_comma ? ", or whether a comma cuts numbers in two" : "");
    else if (table->roles[last] == COLUMN_VALUES)
        table->header = NULL; /* it is a title */
    return true;
}

static bool refuse_no_numbers(const preview *view, problem *why)
{
    return view->count < PREVIEW_ROWS
               ? refuse(why, "it holds no numbers")
               : refuse(why, "its first %d rows hold no numbers", PREVIEW_ROWS);
}

bool layout_find(const preview *view, layout *table, problem *why)
{
    const read_options *options = view->options;
    *table = (layout){.view = view, .label = NO_COLUMN};
    if (options->header_line) {
        if (view->count == 0 || view->rows[0].row.line != options->header_line)
            return refuse(why, "line %zu is blank or past the end, so it cannot be the header",
                          options->header_line);
        table->header = &view->rows[table->first++];
    }
    table->counts = census_take(view, table->first);
    table->width = table->counts.width;
    if (table->width == 0)
        return refuse_no_numbers(view, why);

    find_roles(table, false);
    if (!options->has_header_line) {
        find_header(table);
        if (table->first == view->count)
            return refuse(why, "it holds no column of numbers");
        const preview_row *doubt = doubtful_row(table);
        if (doubt)
            return refuse_doubt(table, doubt, why);
    }
    if (table->header && !align_names(table, why))
        return false;
    if (table->header && !table->shift && table->header->row.count > table->width)
        table->width = table->header->row.count;
    find_roles(table, true);
    return true;
}

const char *layout_heading(const layout *table, const preview_row *line, size_t column)
{
    if (!line || (table->shift > 0 && column == 0))
        return "";
    return row_cell(&line->row, table->shift < 0 ? column + 1 : column - (size_t)table->shift);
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
    free(table->counts.columns);
    free(table->roles);
}
