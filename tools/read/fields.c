/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fields.h"

#include "tools/common/fail.h"
#include "words.h"

#include <math.h>
#include <stdlib.h>

fields fields_open(const layout *table, const series_set *set, const column_choice *choice)
{
    const read_options *options = table->view->options;
    fields f = {.table = table,
                .list = allocate(set->count + 1, sizeof *f.list),
                .count = set->count + (choice->weights != NO_COLUMN),
                .read = choice->read,
                .numbers = allocate(table->width, sizeof *f.numbers),
                .watched = allocate(table->width, sizeof *f.watched)};
    for (size_t k = 0; k < f.count; k++) {
        const size_t column = k < set->count ? set->series[k].column : choice->weights;
        f.list[k] = (field){column, options->decimal};
        if (!options->decimal)
            f.list[k].mark = layout_mark(table, column);
    }
    for (size_t c = 0; !options->column_count && c < table->width; c++)
        if (!f.read[c] && (table->roles[c] == COLUMN_BLANK || table->roles[c] == COLUMN_TEXT))
            f.watched[f.watched_count++] = c;
    return f;
}

bool fields_are_numbers(const fields *f, const row *r, double *values)
{
    for (size_t k = 0; k < f->count; k++) {
        const char *text = row_cell(r, f->list[k].column);
        const char mark = f->list[k].mark;
        if (mark ? !cell_number(text, mark, &values[k])
                 : strpbrk(text, ".,") || !cell_number(text, '.', &values[k]))
            return false;
    }
    return f->count > 0;
}

/* A short row does not say which cell it lacks. That is no matter if it has none of its values, or
 * all. Nor is it if rows are often short, as when empty cells at their ends are not written. */
static bool may_be_shifted(const layout *table, const row *r)
{
    if (table->view->separator == ' ')
        return r->count > 1 || table->label != 0 || table->width > 2;
    bool present = false, absent = false;
    for (size_t c = 0; c < table->width; c++)
        if (table->roles[c] == COLUMN_VALUES)
            *(c < r->count ? &present : &absent) = true;
    return present && absent && table->counts.short_rows < 3 && !table->view->options->skip_missing;
}

bool fields_check_width(const fields *f, const row *r, problem *why)
{
    const layout *table = f->table;
    if (r->used <= table->width && (r->count >= table->width || !may_be_shifted(table, r)))
        return true;
    return refuse(why, "line %zu has %zu cell%s, where the other rows have %zu", r->line, r->used,
                  r->used == 1 ? "" : "s", table->width);
}

static void name_cell(const fields *f, size_t column, const row *r, problem *why)
{
    const char *name = layout_name(f->table, column);
    problem_add(why, "line %zu", r->line);
    if (f->table->width > 1)
        problem_add(why, *name ? ", column %zu (%.40s)" : ", column %zu%s", column + 1, name);
    problem_add(why, ": '%.40s' ", row_cell(r, column));
}

bool fields_refuse(const fields *f, const field *bad, const row *r, problem *why)
{
    const char *text = row_cell(r, bad->column);
    const mark_evidence mark = cell_mark(text);
    name_cell(f, bad->column, r, why);
    if (mark == MARK_EITHER)
        problem_add(why, "has a decimal mark or a thousands separator; give --decimal point or "
                         "--decimal comma");
    else if (mark != MARK_NONE)
        problem_add(why, "has a decimal %s, but the column is read with a decimal %s",
                    bad->mark == '.' ? "comma" : "point", bad->mark == '.' ? "point" : "comma");
    else if (cell_classify(text) == CELL_GARBLED || (cell_has_digit(text) && *text != '#') ||
             strtod(text, NULL) != 0)
        problem_add(why, "is not a finite number");
    else
        problem_add(why, "is not a number; if it marks a missing value, give --missing '%.40s'",
                    text);
    return false;
}

/* Settles a column's decimal mark at the first cell that shows it. */
static bool read_number(field *cell, const char *text, double *value)
{
    if (!cell->mark) {
        const mark_evidence mark = cell_mark(text);
        if (mark == MARK_EITHER)
            return false;
        if (mark == MARK_POINT || mark == MARK_COMMA)
            cell->mark = mark == MARK_POINT ? '.' : ',';
    }
    return cell_number(text, cell->mark == ',' ? ',' : '.', value);
}

bool fields_read(fields *f, const row *r, const flow *codes, double *values, problem *why)
{
    const read_options *options = f->table->view->options;
    for (size_t k = 0; k < f->count; k++) {
        const char *text = row_cell(r, f->list[k].column);
        const bool named = options_call_missing(options, text);
        const bool number = !named && read_number(&f->list[k], text, &values[k]);
        if (!number && !named && !cell_marks_missing(text) &&
            (!options->skip_missing || cell_mark(text) != MARK_NONE))
            return fields_refuse(f, &f->list[k], r, why);
        if (!number || flow_is_code(codes, values[k]))
            values[k] = NAN;
    }
    return true;
}

bool fields_watch(fields *f, const row *r, problem *why)
{
    for (size_t k = 0; k < f->watched_count; k++) {
        const size_t column = f->watched[k];
        const char *text = row_cell(r, column);
        if (f->numbers[column] || !*text || is_letter(*text) || cell_mark(text) == MARK_NONE)
            continue;
        f->numbers[column] = true;
        if (f->table->roles[column] == COLUMN_BLANK) {
            name_cell(f, column, r, why);
            problem_add(why, "is the first number of another column; choose with --column");
            return false;
        }
    }
    return true;
}

void fields_close(fields *f)
{
    free(f->list);

    free(f->numbers);
    free(f->watched);
}
