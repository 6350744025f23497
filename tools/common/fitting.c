/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "fitting.h"

#include "output.h"
#include "progress.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* Windows overlap, so they are copied into batches of bounded size. The first batches are small,
 * so that the first rows appear at once. */
enum { BATCH_VALUES = 1 << 22, BATCH_SERIES = 1 << 14, FIRST_BATCH_SERIES = 64 };

typedef struct {
    const options *given;
    stable_fitter *fitter;
    result_sink *sink;
    void *user;
    uint64_t done, total;
    size_t count, limit, values; /* of the batch */
    fit_result *results;
    const double **sources;
} batch;

data_file fitting_read(const char *path, const read_options *reading)
{
    const bool standard = strcmp(path, "-") == 0;
    data_file file = {.name = standard ? "standard input" : path};
    FILE *in = standard ? stdin : fopen(path, "rb");
    if (!in)
        fail(EXIT_FAILURE, "%s: %s", path, strerror(errno));
    problem why;
    if (!series_read(in, reading, &file.set, &why))
        fail(EXIT_FAILURE, "%s: %s", file.name, why.text);
    if (!standard)
        fclose(in);

    for (const series *s = file.set.series; s < file.set.series + file.set.count; s++)
        if (s->skipped && reading->raw)
            note("%s: skipped %zu of the values", file.name, s->skipped);
        else if (s->skipped)
            note("%s: skipped %zu of the cells in column %zu, the first on line %zu", file.name,
                 s->skipped, s->column + 1, s->first_skipped_line);
    return file;
}

stable_fitter *fitting_create(const options *given, stable_ctx *ctx)
{
    stable_fitter *fitter;
    require(stable_fitter_create(ctx, given->method, &fitter));
    require(stable_fitter_set_form(fitter, (stable_form)given->law.form));
    for (stable_param p = STABLE_ALPHA; p <= STABLE_LOC; p++)
        if (!isnan(given->fixed[p]) && stable_fitter_set_fixed(fitter, p, given->fixed[p]))
            fail(EXIT_USAGE, "--fix: %s", stable_last_error());
    return fitter;
}

size_t fitting_count(const options *given, const data_file *file, const series *s)
{
    if (s->count < given->window)
        fail(EXIT_FAILURE, "%s: column %zu has %zu values, too few for a window of %zu", file->name,
             s->column + 1, s->count, given->window);
    return given->window ? (s->count - given->window) / given->step + 1 : 1;
}

fit_result fitting_describe(const options *given, const data_file *file, const series *s, size_t k)
{
    fit_result result = {.file = file->name,
                         .name = s->name,
                         .column = s->column + 1,
                         .count = given->window ? given->window : s->count,
                         .skipped = s->skipped};
    result.line = s->ends ? s->ends[k].line : result.count + k * given->step;
    if (s->ends && file->set.labels)
        result.label = file->set.labels + s->ends[k].label;
    return result;
}

static int show_progress(const stable_progress *progress, void *user)
{
    const batch *b = user;
    if (b->given->test && b->total == 1 && progress->total > 1)
        progress_count("replicates", progress->done, progress->total);
    else if (b->total > 1)
        progress_count("fits", b->done + (b->given->test ? 0 : progress->done), b->total);
    else
        progress_show("fitting: step %llu, log L %.6f", (unsigned long long)progress->steps,
                      progress->loglik);
    return 0;
}

/* A failure that lies in one series' data is that series' result. Any other ends the command. */
static void fit_one(const batch *b, fit_result *result, const double *values)
{
    const options *given = b->given;
    stable_estimate *estimate = &result->fit.estimate;
    const stable_status status =
        given->test ? stable_fitter_test(b->fitter, result->count, values, given->replicates,
                                         given->seed, given->level, &result->fit)
                    : stable_fitter_run(b->fitter, result->count, values, estimate);
    if (status != STABLE_ERR_DATA && status != STABLE_ERR_NO_CONVERGENCE &&
        status != STABLE_ERR_SPIKE)
        require(status);
    if (status != STABLE_OK && estimate->status == STABLE_OK) {
        estimate->status = (int32_t)status;
        snprintf(estimate->message, sizeof estimate->message, "%s", stable_last_error());
    }
}

static void fit_many(const batch *b)
{
    double *values = resize(NULL, b->values, sizeof *values);
    size_t *starts = allocate(b->count + 1, sizeof *starts);
    stable_estimate *estimates = allocate(b->count, sizeof *estimates);
    for (size_t k = 0; k < b->count; k++) {
        const size_t count = b->results[k].count;
        if (count)
            memcpy(values + starts[k], b->sources[k], count * sizeof *values);
        starts[k + 1] = starts[k] + count;
    }
    require(stable_fitter_run_many(b->fitter, b->count, starts, values, estimates));
    for (size_t k = 0; k < b->count; k++)
        b->results[k].fit.estimate = estimates[k];
    free(values);
    free(starts);
    free(estimates);
}

static void run_batch(batch *b)
{
    if (b->count == 1)
        fit_one(b, b->results, b->sources[0]);
    else if (b->count > 1)
        fit_many(b);
    progress_clear();
    for (size_t k = 0; k < b->count; k++)
        b->sink(&b->results[k], b->user);
    output_flush(stdout, STANDARD_OUTPUT);
    b->done += b->count;
    b->count = b->values = 0;
    if (!b->given->test && b->limit < BATCH_SERIES)
        b->limit *= 4;
}

static void add(batch *b, const fit_result *result, const double *values)
{
    if (b->count == b->limit || (b->count && b->values + result->count > BATCH_VALUES))
        run_batch(b);
    b->results[b->count] = *result;
    b->sources[b->count++] = values;
    b->values += result->count;
}

static void add_series(batch *b, const data_file *file, const series *s)
{
    const size_t count = fitting_count(b->given, file, s);
    for (size_t k = 0; k < count; k++) {
        const fit_result result = fitting_describe(b->given, file, s, k);
        add(b, &result, k ? s->values + k * b->given->step : s->values);
    }
}

void fitting_run(const options *given, stable_fitter *fitter, const data_file *files, size_t count,
                 result_sink *sink, void *user)
{
    batch b = {given, fitter, sink, user, .limit = given->test ? 1 : FIRST_BATCH_SERIES};
    for (const data_file *file = files; file < files + count; file++)
        for (size_t k = 0; k < file->set.count; k++)
            b.total += fitting_count(given, file, &file->set.series[k]);
    const size_t room = b.total < BATCH_SERIES ? (size_t)b.total : BATCH_SERIES;
    b.results = allocate(room, sizeof *b.results);
    b.sources = allocate(room, sizeof *b.sources);

    require(stable_fitter_set_progress(fitter, show_progress, &b));
    for (const data_file *file = files; file < files + count; file++)
        for (size_t k = 0; k < file->set.count; k++)
            add_series(&b, file, &file->set.series[k]);
    run_batch(&b);
    require(stable_fitter_set_progress(fitter, NULL, NULL));
    free(b.results);
    free(b.sources);
}
