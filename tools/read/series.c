/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "series.h"

#include "body.h"
#include "labels.h"
#include "raw.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_HEADER_ROWS = 3 }; /* of a file that has no data */

static void start_unnamed(const read_options *options, series_set *set)
{
    set->count = options->column_share.part == 0;
    set->series = allocate(1, sizeof *set->series);
    if (set->count)
        set->series->name = copy_text("");
}

static bool read_raw(input *in, const read_options *options, const observer *to, series_set *set,
                     problem *why)
{
    if (options->weights)
        return refuse(why, "an array of doubles has no column for --weights");
    start_unnamed(options, set);
    flow *f = flow_open(options, set, to, why);
    const bool good =
        set->count == 0 || raw_read(in, options, f, in->live ? NULL : set->series, why);
    flow_close(f);
    return good;
}

static bool read_text(input *in, const read_options *options, const observer *to, series_set *set,
                      problem *why)
{
    preview view = {0};
    layout table = {0};
    bool good = input_start_text(in, options->header_line, options->window, why) &&
                preview_make(in, options, &view, why);
    if (good && layout_find(&view, &table, why)) {
        why->text[0] = '\0';
        good = body_read(in, &table, to, set, why);
    } else if (good) {
        good = options->may_be_empty && table.width == 0 && view.count <= MOST_HEADER_ROWS;
        start_unnamed(options, set);
    }
    layout_free(&table);
    preview_free(&view);
    return good;
}

static bool read_file(FILE *file, const read_options *options, const observer *to, bool live,
                      series_set *set, problem *why)
{
    *set = (series_set){0};
    why->text[0] = '\0';
    input in;
    input_open(&in, fileno(file), !live && !options->raw, live ? to : NULL);
    const bool good = (options->raw ? read_raw : read_text)(&in, options, to, set, why);
    input_close(&in);
    return good;
}

bool series_stream(FILE *in, const read_options *options, const observer *to, series_set *set,
                   problem *why)
{
    const bool good = read_file(in, options, to, true, set, why);
    omissions_finish(&set->left_out);
    return good;
}

typedef struct {
    const read_options *options;
    series_set *set;
    share kept; /* of the rows, in turn */
    size_t rows;
    label_store labels;
} collector;

static void append(series *s, double value, const double *weight, const double *price)
{
    if (s->count == s->capacity) {
        s->values = reserve(s->values, &s->capacity, s->count + 1, sizeof *s->values);
        if (weight)
            s->weights = resize(s->weights, s->capacity, sizeof *s->weights);
        if (price)
            s->prices = resize(s->prices, s->capacity, sizeof *s->prices);
    }
    if (price)
        s->prices[s->count] = *price;
    if (weight)
        s->weights[s->count] = *weight;
    s->values[s->count++] = value;
}

static void collect(const observation *next, void *user)
{
    collector *c = user;
    const read_options *options = c->options;
    if (c->kept.parts > 1 && c->rows++ % c->kept.parts != c->kept.part)
        return;
    place end = {0}; /* shared by the row's series */
    for (size_t k = 0; k < c->set->count; k++) {
        series *s = &c->set->series[k];
        if (isnan(next->values[k]))
            continue;
        append(s, next->values[k], options->weights ? &next->weight : NULL,
               next->prices ? &next->prices[k] : NULL);
        if (s->count != options->window + s->end_count * options->step || options->raw)
            continue;
        if (!end.line && next->label)
            end.label = label_keep(&c->labels, next->label);
        end.line = next->line;
        s->ends = reserve(s->ends, &s->end_capacity, s->end_count + 1, sizeof *s->ends);
        s->ends[s->end_count++] = end;
    }
}

/* --all-columns takes columns that start without values, in case some come later. */
static void drop_empty_series(series_set *set)
{
    size_t kept = 0, values = 0;
    for (size_t k = 0; k < set->count; k++)
        values += set->series[k].count;
    if (!values)
        return;
    for (series *s = set->series; s < set->series + set->count; s++) {
        if (s->count) {
            set->series[kept++] = *s;
        } else {
            omit_column(&set->left_out, OMIT_EMPTY, s->column, s->name);
            free(s->name);
        }
    }
    set->count = kept;
}

bool series_read(FILE *in, const read_options *options, series_set *set, problem *why)
{
    collector c = {.options = options, .set = set};
    if (!raw_seeks_share(options))
        c.kept = options->value_share;
    const bool good = read_file(in, options, &(observer){collect, NULL, &c}, false, set, why);
    set->labels = c.labels.text;
    if (options->all_columns && !options->column_count)
        drop_empty_series(set);
    for (size_t k = 0; c.kept.part > 0 && k < set->count; k++)
        set->series[k].skipped = 0; /* the first share counts them all */
    for (size_t k = 0; k < set->count; k++) {
        series *s = &set->series[k];
        if (s->prices)
            require(stable_data_check(s->count, s->prices, &s->of_prices));
        free(s->prices);
        s->prices = NULL;
    }
    omissions_finish(&set->left_out);
    return good;
}

void series_set_free(series_set *set)
{
    for (size_t k = 0; k < set->count; k++) {
        free(set->series[k].name);
        free(set->series[k].values);
        free(set->series[k].weights);
        free(set->series[k].ends);
    }
    free(set->series);
    free(set->labels);
    omissions_free(&set->left_out);
    *set = (series_set){0};
}
