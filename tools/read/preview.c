/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "preview.h"

#include "tools/common/fail.h"

#include <stdlib.h>

static bool keep_row(const row *r, void *user)
{
    preview *view = user;
    view->rows = reserve(view->rows, &view->capacity, view->count + 1, sizeof *view->rows);
    preview_row *kept = &view->rows[view->count++];
    *kept = (preview_row){.kinds = allocate(r->count, 1)};
    row_copy(&kept->row, r);
    for (size_t c = 0; c < r->count; c++) {
        cell_kind kind = row_is_comment(r) ? CELL_WORD : cell_classify(row_cell(r, c));
        if (!cell_is_number(kind) && options_call_missing(view->options, row_cell(r, c)))
            kind = CELL_MISSING;
        kept->kinds[c] = (unsigned char)kind;
        kept->numbers += cell_is_number(preview_kind(kept, c));
    }
    return view->count < PREVIEW_ROWS;
}

/* Returns false if the text is bad before the preview is full. */
static bool cut(const input *in, preview *view, problem *why)
{
    row_parser *parser = rows_open(view->separator, in->line, keep_row, view, why);
    const bool good = rows_feed(parser, in->bytes, in->size) && (!in->ended || rows_finish(parser));
    rows_close(parser);
    return good || view->count == PREVIEW_ROWS;
}

/* The rows that the separator cuts up, and that then have a number or a place for one. */
static size_t score(const preview *view)
{
    size_t rows = 0;
    for (size_t i = 0; i < view->count; i++) {
        const preview_row *r = &view->rows[i];
        const bool cut_up = r->row.count > 1 || view->separator == NO_SEPARATOR;
        rows += cut_up && (r->numbers || memchr(r->kinds, CELL_MISSING, r->row.count) ||
                           (view->separator != NO_SEPARATOR && r->row.used < r->row.count));
    }
    return rows;
}

/* Whether lines that read both as one number and as two, such as 1,5, are one column. */
static bool commas_are_in_numbers(const preview *lines, const read_options *options,
                                  bool *one_column, problem *why)
{
    const row *example = NULL;
    bool names_two = false, minus_zero = false, padded = false, uncut = false;
    for (size_t i = 0; i < lines->count; i++) {
        const preview_row *r = &lines->rows[i];
        const char *text = row_cell(&r->row, 0), *comma = strchr(text, ',');
        if (!r->numbers) {
            if (!example && preview_kind(r, 0) != CELL_MISSING)
                names_two = comma != NULL;
        } else if (comma) {
            example = example ? example : &r->row;
            minus_zero = minus_zero || strncmp(text, "-0,", 3) == 0;
            padded = padded || (comma[1] == '0' && comma[2] >= '0' && comma[2] <= '9');
        } else {
            uncut = true;
        }
    }
    *one_column =
        !example || options->decimal == ',' || minus_zero || (!names_two && (padded || uncut));
    if (*one_column || names_two)
        return true;
    return refuse(why,
                  "line %zu: '%.40s' could be one number or two; give --decimal comma for one, "
                  "or --separator comma for two",
                  example->line, row_cell(example, 0));
}

bool preview_make(const input *in, const read_options *options, preview *view, problem *why)
{
    *view = (preview){.options = options, .separator = options->separator};
    if (options->has_separator)
        return cut(in, view, why);

    /* The earlier a separator stands here, the less often it stands inside a cell. */
    enum { COMMA = 3, SPACE, NONE, CANDIDATES };
    static const char separators[CANDIDATES] = {'\t', ';', '|', ',', ' ', NO_SEPARATOR};
    size_t scores[CANDIDATES] = {0}, best = 0, broken = NONE;
    for (size_t k = 0; k < CANDIDATES; k++) {
        if (k != NONE && !memchr(in->bytes, separators[k], in->size))
            continue;
        preview_free(view);
        view->separator = separators[k];
        if (!cut(in, view, why) && broken == NONE)
            broken = k;
        scores[k] = score(view);
        best = scores[k] > best ? scores[k] : best;
    }

    size_t choice = best ? 0 : broken;
    while (best && choice < NONE && 2 * scores[choice] <= best)
        choice++;
    /* The view now holds whole lines. Nearly all may be numbers with commas or spaces inside. */
    if (best && (choice == COMMA || choice == SPACE) &&
        scores[NONE] >= scores[choice] - scores[choice] / 10) {
        bool one_column = true;
        if (choice == COMMA && !commas_are_in_numbers(view, options, &one_column, why))
            return false;
        choice = one_column ? NONE : choice;
    }
    preview_free(view);
    view->separator = separators[choice];
    return cut(in, view, why);
}

void preview_free(preview *view)
{
    for (size_t i = 0; i < view->count; i++) {
        row_free(&view->rows[i].row);
        free(view->rows[i].kinds);
    }
    free(view->rows);
    *view = (preview){.options = view->options};
}
