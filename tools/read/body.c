/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "body.h"

#include "caption.h"
#include "columns.h"
#include "fields.h"
#include "timeline.h"
#include "tools/common/fail.h"
#include "totals.h"
#include "words.h"

#include <stdlib.h>

/* A row that matches a sum is a total if an ordinary one would do so less often than this: where
 * its caption is odd; where it ends the table or mentions a total; and where it ends the table with
 * a date like any other. */
#define CHANCE_WITH_CAPTION 0.05
#define CHANCE_AT_END 5e-4
#define CHANCE_WITH_DATE 1e-5

/* Lines of words since the last data. What follows shows whether they are a footer. */
typedef struct {
    size_t first, last;            /* 0 if there are none */
    size_t rows, headers, repeats; /* of the rows, those with names, and with the header's */
    bool apart;                    /* a blank line is among or beside them */
    row sample;                    /* the first */
} interlude;

/* A row that is data only if more data follows at once. */
typedef enum { HELD_NOTHING, HELD_SUM, HELD_UNDATED } held_kind;

typedef struct {
    const read_options *options;
    const layout *table;
    series_set *set;
    problem *why;
    fields cells;
    flow *flow;
    double *values;
    totals *sums;
    timeline dates;
    size_t next_line; /* the first that is not accounted for */
    size_t rows, undated_rows;
    size_t later_table, later_rows; /* its first line, or 0 */
    bool after_summary, after_blank;
    interlude words;
    held_kind holding;
    row held;

} body;

static void omit_row(const body *b, omission_reason reason, const row *r)
{
    omit_lines(&b->set->left_out, reason, r->line, r->line + r->breaks);
}

/*** Data */

/* Passes on the row whose values have just been read. */
static bool use_row(body *b, const row *r)
{
    const size_t count = b->set->count;
    const observation next = {r->line, layout_label(b->table, r), b->values,
                              b->cells.count > count ? b->values[count] : 1, NULL};
    if (next.weight < 0)
        return refuse(b->why, "line %zu: the weight %.15g is negative", r->line, next.weight);
    bool any = false;
    for (size_t k = 0; k < count; k++) {
        if (isnan(b->values[k]))
            continue;
        totals_add(&b->sums[k], b->values[k]);
        any = true;
    }
    if (any && next.label && !timeline_follow(&b->dates, r, b->why))
        return false;
    b->rows++;
    b->after_summary = false;
    return fields_watch(&b->cells, r, b->why) && flow_take(b->flow, &next);
}

static bool read_values(body *b, const row *r)
{
    return fields_read(&b->cells, r, b->flow, b->values, b->why);
}

/* --skip-missing asks for this. */
static bool skip_line(body *b, size_t line)
{
    for (size_t k = 0; k < b->cells.count; k++)
        b->values[k] = NAN;
    return flow_take(b->flow, &(observation){line, NULL, b->values, 1, NULL});
}

/*** Totals */

static bool omit_summary(body *b, const row *r)
{
    omit_row(b, OMIT_SUMMARY, r);
    for (size_t k = 0; k < b->set->count; k++)
        b->sums[k].part = 0;
    b->after_summary = true;
    return true;
}

static double chance_of_sum(const body *b)
{
    double chance = 1;
    for (size_t k = 0; k < b->set->count; k++) {
        const double own = totals_chance(&b->sums[k], b->values[k]) * (double)b->set->count;
        chance = own < chance ? own : chance;
    }
    return chance;
}

static bool doubt_row(body *b, const row *r)
{
    if (b->options->skip_missing)
        return skip_line(b, r->line);
    const char *label = layout_label(b->table, r);
    if (!label)
        return refuse(
            b->why,
            "line %zu is named like a summary, but is not surely the sum of the rows above; "
            "remove it, or rename it if it is data",
            r->line);
    if (!*label)
        return refuse(b->why,
                      "line %zu is the only row without a date or index, so it may be a summary; "
                      "remove it, or fill that cell",
                      r->line);
    return refuse(b->why,
                  "line %zu: '%.40s' is no date or index like the others, so the row may not be "
                  "data; remove it, or mend that cell",
                  r->line, label);
}

static bool hold(body *b, const row *r, held_kind kind)
{
    row_copy(&b->held, r);
    b->holding = kind;
    return true;
}

static bool release(body *b, bool table_ends)
{
    const held_kind kind = b->holding;
    const row *r = &b->held;
    b->holding = HELD_NOTHING;
    if (kind == HELD_NOTHING)
        return true;
    if (table_ends)
        return kind == HELD_SUM ? omit_summary(b, r) : doubt_row(b, r);
    return read_values(b, r) && use_row(b, r);
}

/* Takes a row that is no prose, and whose values have been read. */
static bool judge_row(body *b, const row *r, caption kind)
{
    const double chance = chance_of_sum(b);
    const bool labelled = b->table->label != NO_COLUMN;
    if (kind == CAPTION_USUAL ? chance < CHANCE_AT_END && caption_mentions_summary(b->table, r)
                              : chance < CHANCE_WITH_CAPTION)
        return omit_summary(b, r);
    if (!labelled && chance * (double)b->rows < CHANCE_WITH_DATE && chance < 1)
        return omit_summary(b, r); /* so unlikely that it may stand anywhere */
    if (chance < CHANCE_WITH_CAPTION && !labelled && words_name_summary(r->text))
        return doubt_row(b, r);
    if (kind == CAPTION_WORDS || kind == CAPTION_SUSPECT)
        return b->after_summary ? omit_summary(b, r) : doubt_row(b, r);
    if (kind == CAPTION_OTHER_FORM)
        return doubt_row(b, r);
    if (kind == CAPTION_NONE && labelled && b->undated_rows++ == 0)
        return hold(b, r, HELD_UNDATED);
    if (chance < (labelled ? CHANCE_WITH_DATE : CHANCE_AT_END))
        return hold(b, r, HELD_SUM);
    return use_row(b, r);
}

/*** Words, and what follows them */

static bool add_words(body *b, const row *r, bool after_blank)
{
    interlude *words = &b->words;
    if (!words->first) {
        words->first = r->line;
        row_copy(&words->sample, r);
    }
    words->last = r->line + r->breaks;
    words->rows++;
    words->repeats += caption_repeats_header(b->table, r);
    words->headers += r->used > 1 && r->count + 1 >= b->table->width && b->table->width > 1;
    words->apart = words->apart || after_blank;
    return true;
}

static bool refuse_interlude(const body *b, size_t resumed)
{
    const row *r = &b->words.sample;
    if (b->table->width == 1 && !b->words.apart && !b->words.repeats && b->rows >= TABLE_ROWS)
        return fields_refuse(&b->cells, b->cells.list, r, b->why);
    problem_add(b->why,
                "line %zu: '%.40s' breaks the table, so the numbers from line %zu on may be "
                "another. If they are not, remove the words",
                r->line, r->text, resumed);
    if (b->rows < TABLE_ROWS)
        problem_add(b->why, "; if they are the table, give --header %zu", b->words.last);
    return false;
}

/* Data has come after words. It goes on with the table, or starts another, or is in doubt. */
static bool end_interlude(body *b, const row *r, caption kind)
{
    interlude *words = &b->words;
    const int goes_on = timeline_continuity(&b->dates, r, kind);
    const bool new_names = words->headers > words->repeats;
    const bool set_off = words->apart || words->rows > words->headers;
    omissions *left_out = &b->set->left_out;
    if (b->rows == 0 && b->table->label != NO_COLUMN) {
        omit_lines(left_out, OMIT_TITLE, words->first, words->last);
    } else if (kind == CAPTION_SUMMARY) {
        omit_lines(left_out, OMIT_SUMMARY, words->first, words->last);
    } else if (goes_on > 0 && words->repeats == words->rows) {
        omit_lines(left_out, OMIT_REPEATED_HEADER, words->first, words->last);
    } else if (goes_on < 0 || (words->headers && set_off && (new_names || !goes_on))) {
        b->later_table = words->first;
    } else if (b->options->skip_missing && !words->apart && !words->repeats && !new_names) {
        for (size_t line = words->first; line <= words->last; line++)
            skip_line(b, line);
    } else {
        return refuse_interlude(b, r->line);
    }
    *words = (interlude){.sample = words->sample};
    return true;
}

/* Data has come after a blank line. */
static bool cross_blank(body *b, const row *r, caption kind)
{
    if (b->rows == 0 || timeline_continuity(&b->dates, r, kind) >= 0)
        return true;
    if (kind == CAPTION_OTHER_FORM) {
        b->later_table = r->line;
        return true;
    }
    return refuse(b->why,
                  "line %zu: '%.40s' starts again after a blank line, so it may begin another "
                  "table; split the file there, or remove the blank line",
                  r->line, layout_label(b->table, r));
}

static bool read_row(const row *r, void *user)
{
    body *b = user;
    if (r->line < b->next_line)
        return true;
    const size_t blank_from = b->next_line;
    const bool after_blank = r->line > blank_from;
    const bool spaced_out = after_blank && b->after_blank; /* as every line may be */
    b->after_blank = after_blank;
    b->next_line = r->line + r->breaks + 1;
    if (b->later_table) {
        b->later_rows++;
        return true;
    }
    if (b->words.first)
        b->words.apart = b->words.apart || after_blank;
    else if (after_blank)
        omit_lines(&b->set->left_out, OMIT_BLANK, blank_from, r->line - 1);
    if (row_is_comment(r) && !caption_repeats_header(b->table, r)) {
        if (!b->words.first)
            omit_row(b, OMIT_COMMENT, r);
        b->words.last = b->words.first ? r->line + r->breaks : 0;
        return true;
    }

    const bool apart = (after_blank && !spaced_out) || b->words.first;
    const caption kind = caption_of(b->table, b->dates.form, r, apart || b->after_summary);
    const bool plain = kind == CAPTION_USUAL && !apart && !b->holding &&
                       fields_are_numbers(&b->cells, r, b->values);
    if (!plain) {
        const bool prose = caption_is_prose(b->table, b->cells.read, r, kind, apart);
        if (!release(b, prose || apart || kind == CAPTION_SUMMARY))
            return false;
        if (prose)
            return add_words(b, r, after_blank && !spaced_out);
        if (b->words.first ? !end_interlude(b, r, kind) : apart && !cross_blank(b, r, kind))
            return false;
        if (b->later_table)
            return true;
        if (kind == CAPTION_SUMMARY)
            return omit_summary(b, r);
    }
    return fields_check_width(&b->cells, r, b->why) &&
           ((plain && !b->options->missing_count) || read_values(b, r)) && judge_row(b, r, kind);
}

/*** The whole file */

static void omit_top(body *b)
{
    const layout *table = b->table;
    b->next_line = table->view->rows[table->first].row.line;
    const row *names = table->header ? &table->header->row : NULL;
    if (names)
        omit_lines(&b->set->left_out, OMIT_TITLE, 1, names->line - 1);
    omit_lines(&b->set->left_out, OMIT_TITLE, names ? names->line + names->breaks + 1 : 1,
               b->next_line - 1);
}

static bool finish(body *b)
{
    if (!release(b, true))
        return false;
    if (b->later_table && b->rows < TABLE_ROWS && b->later_rows > b->rows)
        return refuse(b->why,
                      "line %zu begins a second table, which is longer than the first; give "
                      "--header with the line of its names, or split the file there",
                      b->later_table);
    if (b->later_table)
        omit_lines(&b->set->left_out, OMIT_LATER_TABLE, b->later_table, b->next_line - 1);
    else if (b->words.first)
        omit_lines(&b->set->left_out, OMIT_FOOTER, b->words.first, b->words.last);
    columns_omit(b->table, b->cells.read, b->cells.numbers, b->set);
    return flow_finish(b->flow);
}

static bool read_rows(body *b, input *in)
{
    row_parser *parser = rows_open(b->table->view->separator, in->line, read_row, b, b->why);
    bool good = rows_feed(parser, in->bytes, in->size);
    while (good && !in->ended) {
        input_drop(in, in->size);
        good = input_more(in, b->why) && rows_feed(parser, in->bytes, in->size);
    }
    good = good && rows_finish(parser);
    rows_close(parser);
    return good;
}

bool body_read(input *in, const layout *table, const observer *to, series_set *set, problem *why)
{
    column_choice choice;
    if (!columns_choose(table, set, &choice, why)) {
        free(choice.read);
        return false;
    }
    body b = {.options = table->view->options,
              .table = table,
              .set = set,
              .why = why,
              .cells = fields_open(table, set, &choice),
              .flow = flow_open(table->view->options, set, to, why),
              .values = allocate(set->count + 1, sizeof(double)),
              .sums = allocate(set->count, sizeof(totals))};
    omit_top(&b);
    const bool good = set->count == 0 || (timeline_start(&b.dates, table, &set->reversed, why) &&
                                          read_rows(&b, in) && finish(&b));
    fields_close(&b.cells);
    flow_close(b.flow);
    free(choice.read);
    free(b.values);
    free(b.sums);
    row_free(&b.words.sample);
    row_free(&b.held);
    return good;
}
