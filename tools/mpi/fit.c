/* SPDX-License-Identifier: GPL-3.0-or-later
 * Copyright (C) 2027 stable-cl maintainers */
#include "config.h"

#include "ranks.h"
#include "tools/common/fail.h"
#include "tools/common/fitting.h"

#include <limits.h>
#include <stdlib.h>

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
        if (!own && dealt &&
            (i < share_start(rank, rank_count, total) ||
             i >= share_start(rank + 1, rank_count, total)))
            continue;
        if (!own && !dealt)
            *(by_columns ? &reading.column_share : &reading.value_share) =
                (share){rank, rank_count};
        held.paths[held.count] = own;
        held.files[held.count++] = fitting_read(own ? own : given->operands[i], &reading);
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

/* Moves the values of all the files into one series. */
static series join(holding *held)
{
    series whole = {0};
    for (data_file *file = held->files; file < held->files + held->count; file++) {
        if (file->set.count > 1)
            fail(EXIT_USAGE, "fit takes one column; fit-each takes several");
        series *part = file->set.series;
        if (whole.values && part->count) {
            whole.values = resize(whole.values, whole.count + part->count, sizeof(double));
            memcpy(whole.values + whole.count, part->values, part->count * sizeof(double));
            free(part->values);
            part->values = NULL;
        } else if (part->count) {
            whole.values = part->values;
            part->values = NULL;
        }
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

int run_fit(const options *given)
{
    stable_ctx *ctx = ranks_context(given);
    stable_fitter *fitter = fitting_create(given, ctx);
    traffic sent = {0};
    require(stable_fitter_set_reduce(fitter, sum_over_ranks, &sent));
    holding held = read_holding(given, false);
    const series part = join(&held);
    if (given->verbose)
        note("rank %zu holds %zu values", rank, part.count);

    const uint64_t own[] = {part.count, part.skipped};
    uint64_t totals[2];
    ranks_agree();
    MPI_Allreduce(own, totals, 2, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    char name[MESSAGE_SIZE];
    snprintf(name, sizeof name, given->operand_count > 1 ? "%s and %zu more" : "%s",
             given->operands[0], given->operand_count - 1);
    fit_result result = {.file = name,
                         .name = held.files->set.series->name,
                         .column = held.files->set.series->column + 1,
                         .count = (size_t)totals[0],
                         .skipped = (size_t)totals[1]};

    require(stable_fitter_run(fitter, part.count, part.values, &result.fit.estimate));
    ranks_agree();

    if (rank == 0 && given->verbose)
        note("%d steps took %llu reductions of %llu bytes in all, the largest of %llu",
             (int)result.fit.estimate.steps, sent.calls, 8 * sent.values, 8 * sent.largest);
    if (rank == 0)
        report_add(&(report){.given = given, .single = true}, &result);
    free(part.values);
    release(&held);
    stable_fitter_destroy(fitter);
    stable_ctx_destroy(ctx);
    return EXIT_SUCCESS;
}

/* Results travel as a fit_result followed by its two strings. */
static void pack(const fit_result *result, void *user)
{
    fwrite(result, sizeof *result, 1, user);
    fprintf(user, "%s%c%s%c", result->file, '\0', result->name, '\0');
}

static const char *unpack(const char *bytes, fit_result *result)
{
    memcpy(result, bytes, sizeof *result);
    result->file = bytes + sizeof *result;
    result->name = strchr(result->file, '\0') + 1;
    return strchr(result->name, '\0') + 1;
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

int run_fit_each(const options *given)
{
    stable_ctx *ctx = ranks_context(given);
    stable_fitter *fitter = fitting_create(given, ctx);
    holding held = read_holding(given, true);
    size_t size = 0, series_count = 0;
    for (size_t i = 0; i < held.count; i++)
        series_count += held.files[i].set.count;
    if (given->verbose)
        note("rank %zu holds %zu series", rank, series_count);
    ranks_agree();

    char *own = NULL;
    FILE *packed = open_memstream(&own, &size);
    if (packed)
        fitting_run(given, fitter, held.files, held.count, pack, packed);
    if (!packed || ferror(packed) || fclose(packed) != 0)
        fail(EXIT_FAILURE, "out of memory");
    char *all = gather(own, &size);

    report out = {.given = given, .show_files = given->operand_count > 1 || held.paths[0]};
    fit_result result;
    for (const char *next = all; next < all + size; report_expect(&out, &result))
        next = unpack(next, &result);
    for (const char *next = all; next < all + size; report_add(&out, &result))
        next = unpack(next, &result);
    free(own);
    free(all);
    release(&held);
    stable_fitter_destroy(fitter);
    stable_ctx_destroy(ctx);
    return rank == 0 ? report_finish(&out) : EXIT_SUCCESS;
}
