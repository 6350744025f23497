/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "series.h"

#include "columns.h"
#include "raw.h"
#include "tools/common/progress.h"

#include <errno.h>
#include <stdlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { CHUNK = 1 << 18 };

typedef struct {
    const read_options *options;
    const layout *table;
    series_set *set;
    problem *why;
    size_t first_line, rows;
} reader;

static bool refuse_cell(const reader *rd, const row *r, const series *s)
{
    const char *text = row_cell(r, s->column);
    problem_add(rd->why, "line %zu", r->line);
    if (rd->table->width > 1)
        problem_add(rd->why, *s->name ? ", column %zu (%.40s)" : ", column %zu%s", s->column + 1,
                    s->name);
    if (!*text)
        problem_add(rd->why, ": the cell is empty");
    else
        problem_add(rd->why, ": '%.40s' ", text);

    const mark_evidence mark = cell_mark(text);
    if (mark == MARK_EITHER)
        problem_add(rd->why, "has a decimal mark or a thousands separator; give --decimal point or "
                             "--decimal comma");
    else if (mark != MARK_NONE)
        problem_add(rd->why, "has a decimal %s, but the column is read with a decimal %s",
                    s->mark == '.' ? "comma" : "point", s->mark == '.' ? "point" : "comma");
    else
        problem_add(rd->why, "%s; --skip-missing leaves such cells out",
                    *text ? "is not a finite number" : "");
    return false;
}

/* Settles a column's decimal mark at the first cell that shows it. */
static bool read_with_open_mark(const char *text, series *s, double *value)
{
    if (!strpbrk(text, ".,"))
        return cell_number(text, '.', value);
    const mark_evidence mark = cell_mark(text);
    if (mark == MARK_POINT || mark == MARK_COMMA)
        s->mark = mark == MARK_POINT ? '.' : ',';
    return mark != MARK_EITHER && cell_number(text, s->mark ? s->mark : '.', value);
}

static size_t keep_label(series_set *set, const char *label)
{
    const size_t offset = set->labels_size, size = strlen(label) + 1;
    set->labels_size += size;
    set->labels = reserve(set->labels, &set->labels_capacity, set->labels_size, 1);
    memcpy(set->labels + offset, label, size);
    return offset;
}

/* `end` is shared by the row's series, and has a line once its label is kept. */
static void append(const reader *rd, const row *r, series *s, double value, place *end)
{
    const size_t window = rd->options->window;
    s->values = reserve(s->values, &s->capacity, s->count + 1, sizeof *s->values);
    s->values[s->count++] = value;
    if (!window || s->count != window + s->end_count * rd->options->step)
        return;
    if (!end->line && rd->table->label != NO_COLUMN)
        end->label = keep_label(rd->set, row_cell(r, rd->table->label));
    end->line = r->line;
    s->ends = reserve(s->ends, &s->end_capacity, s->end_count + 1, sizeof *s->ends);
    s->ends[s->end_count++] = *end;
}

/* Whether a word such as "Total" stands where the other rows have a date or an index. */
static bool is_summary(const reader *rd, const row *r)
{
    if (rd->table->label == NO_COLUMN)
        return false;
    const char *label = row_cell(r, rd->table->label);
    return (*label < '0' || *label > '9') && cell_is_caption(label);
}

static bool read_row(const row *r, void *user)
{
    reader *rd = user;
    const layout *table = rd->table;
    const read_options *options = rd->options;
    if (r->line < rd->first_line)
        return true;
    const bool summary = is_summary(rd, r);
    if (summary && !options->skip_missing)
        return refuse(rd->why,
                      "line %zu: '%.40s' is no date or index, so the row may not be data; "
                      "--skip-missing leaves such rows out",
                      r->line, row_cell(r, table->label));
    /* Where runs of spaces separate, a short row does not say which cell it lacks. */
    const bool shifted = table->view->separator == ' ' && r->count < table->width &&
                         (r->count > 1 || table->label != 0 || table->width > 2);
    if (!summary && (r->used > table->width || shifted))
        return refuse(rd->why, "line %zu has %zu cells, where the other rows have %zu", r->line,
                      r->used, table->width);

    const share *part = &options->value_share;
    const bool kept = part->parts <= 1 || rd->rows++ % part->parts == part->part;
    place end = {0};
    for (series *s = rd->set->series; s < rd->set->series + rd->set->count; s++) {
        const char *text = row_cell(r, s->column);
        double value;
        if (!summary &&
            (s->mark ? cell_number(text, s->mark, &value) : read_with_open_mark(text, s, &value))) {
            if (kept)
                append(rd, r, s, value, &end);
        } else if (!options->skip_missing || (!summary && cell_mark(text) != MARK_NONE)) {
            return refuse_cell(rd, r, s);
        } else if (kept && s->skipped++ == 0) {
            s->first_skipped_line = r->line;
        }
    }
    return true;
}

static bool start_series(const reader *rd)
{
    const read_options *options = rd->options;
    size_t *chosen = allocate(rd->table->width + options->column_count, sizeof *chosen), count;
    const bool good = columns_choose(rd->table, options, chosen, &count, rd->why);
    if (good) {
        const share part = options->column_share.parts ? options->column_share : (share){0, 1};
        const size_t first = (size_t)share_start(part.part, part.parts, count);
        rd->set->count = (size_t)share_start(part.part + 1, part.parts, count) - first;
        rd->set->series = allocate(rd->set->count, sizeof(series));
        for (size_t k = 0; k < rd->set->count; k++) {
            series *s = &rd->set->series[k];
            s->column = chosen[first + k];
            s->name = copy_text(layout_name(rd->table, s->column));
            s->mark = options->decimal;
            if (!s->mark)
                s->mark = layout_mark(rd->table, s->column);
        }
    }
    free(chosen);
    return good;
}

/* Reads the bytes that were previewed, then the rest of the file through the same buffer. */
static bool read_rows(reader *rd, FILE *in, char *bytes, size_t size)
{
    const preview *view = rd->table->view;
    rd->first_line = view->rows[rd->table->first].row.line;
    row_parser *parser = rows_open(view->separator, read_row, rd, rd->why);
    bool good = true;
    for (uint64_t total = 0; good && size; size = good ? fread(bytes, 1, CHUNK, in) : 0) {
        good = rows_feed(parser, bytes, size);
        total += size;
        progress_count("megabytes read", total / 1000000, 0);
    }
    good = good && (ferror(in) ? refuse(rd->why, "%s", strerror(errno)) : rows_finish(parser));
    rows_close(parser);
    return good;
}

bool series_read(FILE *in, const read_options *options, series_set *set, problem *why)
{
    *set = (series_set){0};
    why->text[0] = '\0';
    if (options->raw)
        return raw_read(in, options, set, why);

    char *buffer = resize(NULL, PREVIEW_BYTES, 1);
    const size_t size = fread(buffer, 1, PREVIEW_BYTES, in);
    const size_t mark = size >= 3 && memcmp(buffer, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    preview view = {0};
    layout table = {0};
    reader rd = {options, &table, set, why, 0, 0};
    bool good =
        (!ferror(in) || refuse(why, "%s", strerror(errno))) &&
        preview_make(buffer + mark, size - mark, size < PREVIEW_BYTES, options, &view, why) &&
        layout_find(&view, options, &table, why) && start_series(&rd);
    if (good) {
        why->text[0] = '\0';
        good = read_rows(&rd, in, buffer + mark, size - mark);
    }
    layout_free(&table);
    preview_free(&view);
    free(buffer);
    return good;
}

void series_set_free(series_set *set)
{
    for (size_t k = 0; k < set->count; k++) {
        free(set->series[k].name);
        free(set->series[k].values);
        free(set->series[k].ends);
    }
    free(set->series);
    free(set->labels);
    *set = (series_set){0};
}
