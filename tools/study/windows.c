/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "windows.h"

#include "queue.h"
#include "tools/plot/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One series on its way through. Forecasts whose horizons overlap would have dependent hits, so
 * only one at a time awaits its outcome. */
typedef struct {
    const data_file *file;
    const series *source;
    double *values, *weights; /* the latest: at least a window, and at most two */
    size_t held, capacity, weight_capacity;
    uint64_t seen;
    size_t awaited; /* values that the outcome still lacks */
    double outcome;
    uint64_t settled_at; /* the count of values at which it was complete; 0 once it is handed on */
    /* These follow the reported rows, which lag by up to a batch. */
    double *forecasts;
    stable_backtest *backtests;
} feed;

/* What a window takes through the queue. */
typedef struct {
    feed *from;
    uint64_t end, settled_at;
    double outcome; /* of an earlier forecast, unless settled_at is 0 */
    bool tested;    /* its own forecast will meet an outcome */
} window_tag;

typedef struct {
    const options *given;
    report *out;
    queue *jobs;
    feed *feeds;
    size_t count;
    timeline *plot; /* or NULL */
    data_file stream;
    bool warned;
} windows;

static void settle(const windows *w, const feed *f, double outcome, uint64_t at)
{
    for (size_t k = 0; f->backtests && k < w->given->risk_count; k++) {
        const uint64_t before = f->backtests[k].hits;
        require(stable_backtest_add(&f->backtests[k], 1, &outcome, &f->forecasts[k]));
        if (w->plot && k == 0 && f->backtests[k].hits > before)
            timeline_add(w->plot, TIMELINE_HITS, at - 1, outcome);
    }
    if (w->plot && w->given->horizon > 1)
        timeline_add(w->plot, TIMELINE_VALUES, at - 1, outcome);
}

static void trace_window(const windows *w, const job *done, uint64_t end)
{
    const model *m = w->out->m;
    for (size_t k = 0; k < w->given->risk_count && k < MAX_QUANTILES; k++)
        timeline_add(w->plot, TIMELINE_QUANTILES + k, end - 1 + w->given->horizon,
                     done->risks[k].tail.quantile);
    for (size_t k = 0; k < MAX_TRACKS && m->tracks[k]; k++)
        timeline_add(w->plot, TIMELINE_TRACKS + k, end - 1, m->track(done, k));
}

static void take_result(const job *done, const void *bytes, void *user)
{
    const windows *w = user;
    window_tag tag;
    memcpy(&tag, bytes, sizeof tag);
    if (tag.settled_at)
        settle(w, tag.from, tag.outcome, tag.settled_at);
    for (size_t k = 0; tag.tested && k < w->given->risk_count; k++)
        tag.from->forecasts[k] = done->risks[k].tail.quantile;
    if (w->plot && !*done->error)
        trace_window(w, done, tag.end);
    report_add(w->out, done, tag.from->backtests);
}

static bool backtested(const options *given)
{
    return given->risk_count && risks_observable(given);
}

static void start_feeds(windows *w, const data_file *files, size_t count, uint64_t total)
{
    const options *given = w->given;
    for (const data_file *file = files; file < files + count; file++)
        w->count += file->set.count;
    if (given->plot)
        plot_require_one(w->count);
    w->plot = given->plot ? timeline_create() : NULL;
    w->jobs = queue_create(w->out->m, total, sizeof(window_tag), take_result, w);
    feed *f = w->feeds = allocate(w->count, sizeof *f);
    for (const data_file *file = files; file < files + count; file++)
        for (size_t i = 0; i < file->set.count; i++, f++) {
            f->file = file;
            f->source = &file->set.series[i];
            f->forecasts = allocate(given->risk_count, sizeof *f->forecasts);
            if (!backtested(given))
                continue;
            f->backtests = allocate(given->risk_count, sizeof *f->backtests);
            for (size_t k = 0; k < given->risk_count; k++)
                require(
                    stable_backtest_start(&f->backtests[k], options_tail(given), given->risks[k]));
        }
}

static bool ends_window(const options *given, uint64_t seen)
{
    return seen >= given->window && (seen - given->window) % given->step == 0;
}

static void hold(const options *given, feed *f, double value, double weight)
{
    const size_t size = given->window * sizeof(double);
    if (f->held / 2 == given->window) {
        memcpy(f->values, f->values + given->window, size);
        if (f->weights)
            memcpy(f->weights, f->weights + given->window, size);
        f->held = given->window;
    }
    f->values = reserve(f->values, &f->capacity, f->held + 1, sizeof(double));
    f->values[f->held] = value;
    if (given->reading.weights) {
        f->weights = reserve(f->weights, &f->weight_capacity, f->held + 1, sizeof(double));
        f->weights[f->held] = weight;
    }
    f->held++;
    f->seen++;
}

/* Takes the value last held. Its line and label matter only if it ends a window. */
static void advance(windows *w, feed *f, size_t line, const char *label)
{
    const options *given = w->given;
    const double value = f->values[f->held - 1];
    if (w->plot && given->horizon == 1)
        timeline_add(w->plot, TIMELINE_VALUES, f->seen - 1, value);
    if (f->awaited) {
        f->outcome += value;
        f->settled_at = --f->awaited ? 0 : f->seen;
    }
    if (!ends_window(given, f->seen))
        return;
    if (w->plot && label)
        timeline_label(w->plot, f->seen - 1, label);
    const window_tag tag = {f, f->seen, f->settled_at, f->outcome, f->awaited == 0};
    f->settled_at = 0;
    if (tag.tested) {
        f->awaited = given->horizon;
        f->outcome = 0;
    }
    subject of = source_subject(f->file, f->source);
    of.count = given->window;
    of.line = line;
    of.label = label;
    if (w->out->rows.live && f->seen == given->window)
        report_expect(w->out, &of);
    const size_t first = f->held - given->window;
    queue_add(w->jobs, &of, given->window, f->values + first,
              f->weights ? f->weights + first : NULL, &tag);
}

static void release_values(feed *f)
{
    free(f->values);
    free(f->weights);
    f->values = f->weights = NULL;
}

/* Beside JSON and CSV, which have room only for rows, it goes to standard error. */
static void print_backtests(const windows *w)
{
    const bool table = w->given->format == FORMAT_TABLE;
    FILE *out = table ? stdout : stderr;
    fputs(table ? "\n" : "", out);
    fflush(stdout);
    backtests_print_heading(out, w->given, w->out->name_width);
    for (const feed *f = w->feeds; f < w->feeds + w->count; f++) {
        char name[SERIES_NAME_SIZE];
        const subject of = source_subject(f->file, f->source);
        report_name_series(w->out, &of, name);
        if (f->seen)
            backtests_print(out, w->given, name, w->out->name_width, f->backtests);
    }
}

static int finish(windows *w)
{
    queue_destroy(w->jobs);
    for (const feed *f = w->feeds; f < w->feeds + w->count; f++)
        if (f->settled_at)
            settle(w, f, f->outcome, f->settled_at);
    const int status = report_finish(w->out);
    if (backtested(w->given))
        print_backtests(w);
    if (w->plot) {
        subject of = source_subject(w->feeds->file, w->feeds->source);
        of.count = (size_t)w->feeds->seen;
        plot_windows(w->given, &of, w->plot, w->out->m->tracks, w->feeds->backtests);
    }
    for (feed *f = w->feeds; f < w->feeds + w->count; f++) {
        release_values(f);
        free(f->forecasts);
        free(f->backtests);
    }
    free(w->feeds);
    free(w->plot);
    return status;
}

static void require_window(const options *given, const data_file *file, const series *s,
                           uint64_t count)
{
    if (count < given->window)
        fail(EXIT_FAILURE, "%s: column %zu has %zu values, too few for a window of %zu", file->name,
             s->column + 1, (size_t)count, given->window);
}

/* Where the kth window of a series ends. */
static subject window_end(const options *given, const data_file *file, const series *s, size_t k)
{
    subject of = source_subject(file, s);
    of.line = s->ends ? s->ends[k].line : given->window + k * given->step;
    of.label = s->ends && file->set.labels ? file->set.labels + s->ends[k].label : NULL;
    return of;
}

int windows_of_files(report *out, const data_file *files, size_t count)
{
    windows w = {.given = out->m->given, .out = out};
    const options *given = w.given;
    uint64_t total = 0;
    for (const data_file *file = files; file < files + count; file++)
        for (const series *s = file->set.series; s < file->set.series + file->set.count; s++) {
            require_window(given, file, s, s->count);
            source_require_sample(given, file, s, out->m->ignored_signs);
            const size_t last = (s->count - given->window) / given->step;
            const subject of = window_end(given, file, s, last);
            report_expect(out, &of);
            total += last + 1;
        }
    start_feeds(&w, files, count, total);
    for (feed *f = w.feeds; f < w.feeds + w.count; f++) {
        const series *s = f->source;
        for (size_t i = 0, k = 0; i < s->count; i++) {
            hold(given, f, s->values[i], s->weights ? s->weights[i] : 1);
            const subject of =
                ends_window(given, f->seen) ? window_end(given, f->file, s, k++) : (subject){0};
            advance(&w, f, of.line, of.label);
        }
        release_values(f);
    }
    return finish(&w);
}

/* A stream is refused on its first window. Later, one false alarm in a thousand windows must not
 * end a watch, so it is only warned of. */
static void check_stream(windows *w, const feed *f, size_t line)
{
    series latest = *f->source;
    latest.count = w->given->window;
    latest.values = f->values + f->held - latest.count;
    const unsigned ignored = w->out->m->ignored_signs;
    char refusal[REFUSAL_SIZE];
    if (f->seen == latest.count) {
        source_require_sample(w->given, f->file, &latest, ignored);
    } else if (!w->warned && !source_is_sample(w->given, &latest, ignored, refusal)) {
        note("%s: column %zu, in the window up to line %zu: %s", f->file->name, latest.column + 1,
             line, refusal);
        w->warned = true;
    }
}

static void take_row(const observation *next, void *user)
{
    windows *w = user;
    if (w->count == 0) {
        start_feeds(w, &w->stream, 1, 0);
        report_expect_series(w->out, &w->stream, 1);
    }
    for (size_t k = 0; k < w->count; k++) {
        feed *f = &w->feeds[k];
        if (isnan(next->values[k]))
            continue;
        hold(w->given, f, next->values[k], next->weight);
        if (f->seen % w->given->window == 0)
            check_stream(w, f, next->line);
        advance(w, f, next->line, next->label);
    }
}

static void catch_up(void *user)
{
    const windows *w = user;
    if (w->jobs)
        queue_flush(w->jobs);
}

int windows_of_stream(report *out, const char *path)
{
    windows w = {.given = out->m->given, .out = out};
    FILE *in = source_open(path, &w.stream);
    problem why;
    out->rows.live = true;
    const bool good = series_stream(in, &w.given->reading, &(observer){take_row, catch_up, &w},
                                    &w.stream.set, &why);
    source_close(in);
    catch_up(&w);
    if (!good) {
        records_end(&out->rows);
        fail(EXIT_FAILURE, "%s: %s", w.stream.name, why.text);
    }
    source_note(&w.stream, true);
    if (w.count == 0)
        start_feeds(&w, &w.stream, 1, 0);
    for (const feed *f = w.feeds; f < w.feeds + w.count; f++) {
        if (f->seen == 0 && w.given->reading.all_columns && out->rows.count)
            continue; /* an empty column is no series */
        if (f->seen < w.given->window)
            records_end(&out->rows);
        require_window(w.given, f->file, f->source, f->seen);
    }
    const int status = finish(&w);
    series_set_free(&w.stream.set);
    return status;
}
