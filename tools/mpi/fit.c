/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"
#include "tools/common/text.h"
#include "tools/study/law.h"
#include "tools/study/queue.h"
#include "tools/study/report.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* The files, or shares of files, that this rank holds. */
typedef struct {
    data_file *files;
    char **paths; /* of those that are this rank's by name; else NULL */
    size_t count;
} holding;

typedef struct {
    unsigned long long calls, values, largest;
} traffic;

/* Files named with {rank} are that rank's. Others are dealt out whole if they go round; if not,
 * every rank reads each and keeps a share of its values, or of its columns. */
static holding read_holding(const options *given, bool by_columns)
{
    const size_t total = given->operand_count;
    if (total == 0)
        fail(EXIT_USAGE, "%s needs a file", given->command->name);
    holding held = {allocate(total, sizeof *held.files), allocate(total, sizeof *held.paths), 0};
    const bool dealt = total >= rank_count;
    for (size_t i = 0; i < total; i++)
        if (strcmp(given->operands[i], "-") == 0)
            fail(EXIT_USAGE, "standard input does not reach every rank; name a file");
    for (size_t i = 0; i < total; i++) {
        read_options reading = given->reading;
        char *own = ranks_own_path(given->operands[i]);
        if (own)
            ranks_require_all_parts(given->operands[i]);
        if (!own && dealt &&
            (i < share_start(rank, rank_count, total) ||
             i >= share_start(rank + 1, rank_count, total)))
            continue;
        if (!own && !dealt)
            *(by_columns ? &reading.column_share : &reading.value_share) =
                (share){rank, rank_count};
        reading.may_be_empty = !by_columns;
        held.paths[held.count] = own;
        data_file file = held.files[held.count++] =
            source_read(own ? own : given->operands[i], &reading);
        if (!own && !dealt && rank > 0) /* rank 0 speaks for a file that all read */
            file.set = (series_set){.series = file.set.series, .count = file.set.count};
        source_note(&file, by_columns ? given->format == FORMAT_TABLE : own || total > 1);
    }
    return held;
}

static void release(holding *held)
{
    for (size_t i = 0; i < held->count; i++) {
        series_set_free(&held->files[i].set);
        free(held->paths[i]);
    }
    free(held->files);
    free(held->paths);
}

/* Moves `count` values to the end of an array that has `held`. */
static void move_values(double **into, size_t held, double **from, size_t count)
{
    if (*from && held) {
        *into = resize(*into, held + count, sizeof **into);
        memcpy(*into + held, *from, count * sizeof **into);
    } else if (*from) {
        free(*into);
        *into = *from;
        *from = NULL;
    }
    free(*from);
    *from = NULL;
}

/* Moves the values of all the files into one series, whose arrays are never NULL: every rank must
 * give its fitter weights, if any does. */
static series join(const options *given, holding *held)
{
    series whole = {.values = allocate(1, sizeof(double)),
                    .weights = given->reading.weights ? allocate(1, sizeof(double)) : NULL};
    for (data_file *file = held->files; file < held->files + held->count; file++) {
        if (file->set.count > 1)
            fail(EXIT_USAGE, "fit takes one column; fit-each takes several");
        series *part = file->set.series;
        source_require_sample(given, file, part, 0);
        if (whole.count == 0) {
            whole.name = part->name;
            whole.column = part->column;
        }
        move_values(&whole.values, whole.count, &part->values, part->count);
        move_values(&whole.weights, whole.count, &part->weights, part->count);
        whole.count += part->count;
        whole.skipped += part->skipped;
    }
    return whole;
}

static int sum_over_ranks(size_t n, double *values, void *user)
{
    traffic *sent = user;
    sent->calls++;
    sent->values += n;
    sent->largest = n > sent->largest ? n : sent->largest;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): MPI's own constant
    return MPI_Allreduce(MPI_IN_PLACE, values, (int)n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

/* A failure reaches every rank, but only the one that met it knows the cause. */
static void require_fitted(const job *done)
{
    static const char elsewhere[] = "another part of the series failed";
    if (*done->error && strncmp(done->error, elsewhere, strlen(elsewhere)) != 0)
        fail(EXIT_FAILURE, "%s", done->error);
    ranks_agree();
    if (*done->error)
        fail(EXIT_FAILURE, "%s", done->error);
}

static void take_whole(const job *done, const void *tag, void *user)
{
    (void)tag;
    require_fitted(done);
    if (rank == 0)
        report_add(user, done, NULL);
}

typedef struct {
    char file[MESSAGE_SIZE], column[SERIES_NAME_SIZE];
} whole_names;

/* The column is named by the first rank that has values. */
static subject describe_whole(const options *given, const holding *held, const series *part,
                              whole_names *names)
{
    const uint64_t own[] = {part->count, part->skipped};
    const int candidate = (int)(part->count ? rank : rank_count - 1);
    uint64_t totals[2], column = part->column + 1;
    int first;
    *names = (whole_names){0};
    snprintf(names->column, sizeof names->column, "%s", part->name ? part->name : "");
    snprintf(names->file, sizeof names->file, given->operand_count > 1 ? "%s and %zu more" : "%s",
             given->operands[0], given->operand_count - 1);
    ranks_agree();
    MPI_Allreduce(own, totals, 2, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(&candidate, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    MPI_Bcast(&column, 1, MPI_UINT64_T, first, MPI_COMM_WORLD);
    MPI_Bcast(names->column, sizeof names->column, MPI_CHAR, first, MPI_COMM_WORLD);
    const bool one_file = given->operand_count == 1 && !held->paths[0];
    return (subject){.file = names->file,
                     .set = one_file ? &held->files->set : NULL,
                     .name = names->column,
                     .column = (size_t)column,
                     .count = (size_t)totals[0],
                     .skipped = (size_t)totals[1]};
}

int run_fit(const options *given)
{
    law_fitter state;
    const model m = law_model(&state, given, ranks_context(given));
    traffic sent = {0};
    state.spread = true;
    require(stable_fitter_set_reduce(state.fitter, sum_over_ranks, &sent));
    holding held = read_holding(given, false);
    const series part = join(given, &held);
    if (given->verbose)
        note("rank %zu holds %zu values", rank, part.count);

    whole_names names;
    const subject of = describe_whole(given, &held, &part, &names);
    report out = report_start(&m, stdout);
    out.rows.single = true;
    queue *jobs = queue_create(&m, 1, 0, take_whole, &out);
    queue_add(jobs, &of, part.count, part.values, part.weights, NULL);
    queue_destroy(jobs);
    if (rank == 0 && given->verbose)
        note("the fit took %llu reductions of %llu bytes in all, the largest of %llu", sent.calls,
             8 * sent.values, 8 * sent.largest);
    free(part.values);
    free(part.weights);
    release(&held);
    law_fitter_free(&state);
    return EXIT_SUCCESS;
}

/* Returns every rank's bytes, in order, on rank 0, and their number in `size`. */
static char *gather(const char *bytes, size_t *size)
{
    int *sizes = allocate(rank_count, sizeof *sizes),
        *starts = allocate(rank_count, sizeof *starts);
    const int own = *size < INT_MAX ? (int)*size : INT_MAX;
    ranks_agree();
    MPI_Gather(&own, 1, MPI_INT, sizes, 1, MPI_INT, 0, MPI_COMM_WORLD);
    *size = 0;
    for (size_t r = 0; r < rank_count; r++) {
        starts[r] = (int)*size;
        *size += (size_t)sizes[r];
        if (*size >= INT_MAX)
            fail(EXIT_FAILURE, "the results pass the limit of 2 GiB; fit fewer series at a time");
    }
    char *all = allocate(*size, 1);
    ranks_agree();
    MPI_Gatherv(bytes, own, MPI_BYTE, all, sizes, starts, MPI_BYTE, 0, MPI_COMM_WORLD);
    free(sizes);
    free(starts);
    return all;
}

/* Each rank writes its own stretch of the report, which needs the table's width and the count of
 * the rows above it. */
static void place_rows(report *out, uint64_t own)
{
    uint64_t above = 0;
    const int width = out->name_width;
    ranks_agree();
    MPI_Allreduce(&width, &out->name_width, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    MPI_Exscan(&own, &above, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    out->rows.count = rank == 0 ? 0 : (size_t)above;
}

int run_fit_each(const options *given)
{
    law_fitter state;
    const model m = law_model(&state, given, ranks_context(given));
    holding held = read_holding(given, true);
    char *own = NULL;
    size_t size = 0;
    report out = report_start(&m, text_open(&own, &size));
    out.show_files = given->operand_count > 1 || held.paths[0];
    const size_t count = report_expect_series(&out, held.files, held.count);
    if (given->verbose)
        note("rank %zu holds %zu series", rank, count);
    place_rows(&out, count);
    study_series(&out, held.files, held.count, count);
    text_close(out.rows.out);

    char *all = gather(own, &size);
    const uint64_t counts[] = {count, out.failures};
    uint64_t totals[2] = {0};
    MPI_Reduce(counts, totals, 2, MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    fwrite(all, 1, size, stdout);
    out.rows.out = stdout;
    out.rows.count = (size_t)totals[0];
    out.failures = (size_t)totals[1];
    free(own);
    free(all);
    release(&held);
    law_fitter_free(&state);
    return rank == 0 ? report_finish(&out) : EXIT_SUCCESS;
}
